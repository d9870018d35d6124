/* Code runs from executables, from libraries and from memory, and libraries are known by their
 * names. That is surer than comparing with the process's name, which is cut at 15 bytes, may be a
 * link's or a script's, and is changed at will. */
#include "model/analysis/modules.h"

#include <string.h>

#include "model/analysis/module-names.h"
#include "model/analysis/stack-sums.h"

gboolean
ls_module_is_kernel (const char *name)
{
  return ls_module_name_classify (name) == LS_MODULE_NAME_KERNEL;
}

gboolean
ls_function_has_name (const char *name)
{
  return *name != '\0' && *name != '[' && !g_str_has_prefix (name, "0x")
         && strstr (name, "+0x") == NULL;
}

/* The libraries that are programs: "game.dll" beside the launcher "game.exe", and an executable
 * that is named like a library. In lower case. */
static GHashTable *
list_namesakes (const LsCapture *capture)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (capture->groups, i);
      const char *slash = group->name ? strrchr (group->name, '/') : NULL;
      char *name;

      if (group->kind != LS_GROUP_PROCESS || group->name == NULL)
        continue;
      name = g_ascii_strdown (slash ? slash + 1 : group->name, -1);
      if (g_str_has_suffix (name, ".exe"))
        memcpy (strrchr (name, '.'), ".dll", sizeof ".dll");
      g_hash_table_add (names, name);
    }
  return names;
}

/* For each string, whether it is a module in which some function is known by name. */
static gboolean *
find_named_modules (const LsCapture *capture)
{
  gboolean *is_named = g_new0 (gboolean, ls_interner_get_count (capture->strings));

  for (guint32 id = 1; id < capture->labels->len; id++)
    {
      const LsLabel *label = ls_capture_get_label (capture, id);
      const char *name = ls_capture_get_name (capture, id);

      if (label->kind == LS_LABEL_FUNCTION && ls_function_has_name (name))
        is_named[label->category] = TRUE;
    }
  return is_named;
}

static gboolean *
find_recorded_programs (const LsCapture *capture)
{
  gboolean *is_recorded = g_new0 (gboolean, ls_interner_get_count (capture->strings));

  for (guint i = 0; i < capture->program_modules->len; i++)
    is_recorded[g_array_index (capture->program_modules, guint32, i)] = TRUE;
  return is_recorded;
}

static gboolean
is_program (const char *name, gboolean has_named_functions, GHashTable *namesakes)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  switch (ls_module_name_classify (name))
    {
    case LS_MODULE_NAME_EXECUTABLE:
    case LS_MODULE_NAME_APP:
      return TRUE;
    case LS_MODULE_NAME_LIBRARY:
      return g_hash_table_contains (namesakes, lower);
    /* A virtual machine names the program's methods; a driver does not name its shaders. */
    case LS_MODULE_NAME_GENERATED:
      return has_named_functions;
    default:
      return FALSE;
    }
}

/* Where stacks name no modules but the kernel, all the rest is the program. */
static void
claim_unnamed (GArray *modules)
{
  LsModule *unnamed = NULL;

  for (guint i = 0; i < modules->len; i++)
    {
      LsModule *module = &g_array_index (modules, LsModule, i);

      if (*module->name == '\0')
        unnamed = module;
      else if (!module->is_kernel)
        return;
    }
  if (unnamed != NULL)
    unnamed->is_program = TRUE;
}

/* By the module's string. */
static LsStackSum *
count_samples (const LsCapture *capture)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  g_autofree LsStackSum *sums = ls_stack_sums_scan (&scope, LS_ANY_SAMPLED_EVENT, NULL);
  g_autofree guint32 *keys = g_new (guint32, capture->stacks->len);

  for (guint32 id = 0; id < capture->stacks->len; id++)
    keys[id] =
        ls_capture_get_label (capture, ls_capture_get_stack (capture, id)->function)->category;
  return ls_stack_sums_total_by_key (capture, sums, keys, ls_interner_get_count (capture->strings));
}

static int
compare_modules (gconstpointer first, gconstpointer second)
{
  const LsModule *a = first, *b = second;

  return a->n_samples != b->n_samples ? (a->n_samples < b->n_samples ? 1 : -1)
                                      : strcmp (a->name, b->name);
}

GArray *
ls_modules_list (const LsCapture *capture)
{
  GArray *modules = g_array_new (FALSE, FALSE, sizeof (LsModule));
  g_autofree LsStackSum *totals = count_samples (capture);
  g_autofree gboolean *is_named = find_named_modules (capture);
  g_autoptr (GHashTable) namesakes = list_namesakes (capture);
  g_autofree gboolean *is_recorded = find_recorded_programs (capture);

  for (guint32 id = 0; id < ls_interner_get_count (capture->strings); id++)
    if (totals[id].count > 0)
      {
        const char *name = ls_interner_get (capture->strings, id);
        LsModule module = { name, is_recorded[id] || is_program (name, is_named[id], namesakes),
                            ls_module_is_kernel (name), totals[id].count };

        g_array_append_val (modules, module);
      }
  claim_unnamed (modules);
  g_array_sort (modules, compare_modules);
  return modules;
}
