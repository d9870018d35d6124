#include "model/analysis/profile/keys.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/modules.h"
#include "model/analysis/profile/numbered.h"

/* A longer list would be no use in the filter's entry. */
#define MAX_LISTED_MODULES 16

guint32
ls_profile_count_keys (const LsProfile *self)
{
  const LsCapture *capture = self->scope.capture;

  return MAX (MAX (ls_interner_get_count (capture->strings), capture->labels->len),
              capture->lanes->len)
         + LS_N_CODE_KINDS + 1;
}

static gboolean
has_samples (const LsProfile *self)
{
  return self->options.source == LS_SOURCE_SAMPLES;
}

GStrv
ls_modules_dup_programs (const GArray *modules)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < modules->len; i++)
    if (g_array_index (modules, LsModule, i).is_program)
      g_strv_builder_add (names, g_array_index (modules, LsModule, i).name);
  return g_strv_builder_end (names);
}

LsCodeKind
ls_profile_classify_module (const LsProfile *self, const char *module)
{
  if (ls_profile_options_own (&self->options, module))
    return LS_CODE_OWN;
  if (ls_module_is_kernel (module))
    return LS_CODE_KERNEL;
  return *module != '\0' ? LS_CODE_LIBRARY : LS_CODE_UNKNOWN;
}

guint32 *
ls_profile_dup_lane_groups (const LsProfile *self)
{
  const LsCapture *capture = self->scope.capture;
  guint32 *groups = g_new0 (guint32, capture->lanes->len + 1);
  g_autoptr (GHashTable) first_of_api = g_hash_table_new (g_str_hash, g_str_equal);
  const LsLane *first_of_group = NULL;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      const char *api = lane->api ? lane->api : "";

      if (first_of_group == NULL || first_of_group->group != lane->group)
        first_of_group = lane;
      if (self->options.grouping == LS_BY_THREAD)
        groups[i] = i - (lane->kind == LS_LANE_API && i > 0);
      else if (lane->kind != LS_LANE_API)
        groups[i] = first_of_group->index;
      else
        {
          if (!g_hash_table_contains (first_of_api, api))
            g_hash_table_insert (first_of_api, (gpointer) api, (gpointer) lane);
          groups[i] = ((const LsLane *) g_hash_table_lookup (first_of_api, api))->index;
        }
    }
  return groups;
}

/* NULL unless the function stands for all names with that stem. */
static char *
dup_stem (const LsProfile *self, guint32 key)
{
  const char *name = !has_samples (self) && self->options.merges_numbered
                         ? ls_interner_get (self->scope.capture->strings, key)
                         : "";

  return ls_name_measure_stem (name) > 0 ? g_strndup (name, ls_name_measure_stem (name)) : NULL;
}

static const char *
get_slice_name (const LsProfile *self, guint32 key)
{
  g_autofree char *stem = dup_stem (self, key);
  g_autofree char *merged = stem ? g_strconcat (stem, "N", NULL) : NULL;

  return merged ? g_intern_string (merged) : ls_interner_get (self->scope.capture->strings, key);
}

const char *
ls_profile_get_function_name (const LsProfile *self, guint32 key)
{
  if (key == ls_profile_get_foreign_key (self))
    return _ ("[outside my code]");
  if (!has_samples (self))
    return get_slice_name (self, key);
  return key != 0 ? ls_capture_get_name (self->scope.capture, key) : "[unknown]";
}

guint32
ls_profile_get_function_label (const LsProfile *self, guint32 key)
{
  return has_samples (self) && key != ls_profile_get_foreign_key (self) ? key : 0;
}

const char *
ls_profile_get_function_module (const LsProfile *self, guint32 key)
{
  return has_samples (self) ? ls_capture_get_category (self->scope.capture,
                                                       ls_profile_get_function_label (self, key))
                            : NULL;
}

static char *
dup_thread_name (const LsLane *lane)
{
  g_autofree char *title = ls_lane_dup_title (lane);
  g_autofree char *group = ls_group_dup_title (lane->group);

  if (lane->id == NULL || strstr (title, lane->id) != NULL)
    return g_strdup_printf ("%s · %s", title, group);
  return g_strdup_printf ("%s (%s) · %s", title, lane->id, group);
}

static char *
dup_lane_module (const LsLane *lane)
{
  if (lane->kind != LS_LANE_API)
    return ls_group_dup_title (lane->group);
  return lane->api ? g_strdup (lane->api) : ls_lane_dup_title (lane);
}

static gboolean
groups_by_lane (const LsProfile *self)
{
  return self->options.grouping == LS_BY_THREAD
         || (self->options.grouping == LS_BY_MODULE && !has_samples (self));
}

char *
ls_profile_dup_group_name (const LsProfile *self, guint32 key)
{
  static const char *const kinds[LS_N_CODE_KINDS] = { N_ ("My code"), N_ ("Libraries"),
                                                      N_ ("Kernel"), N_ ("Unknown code") };
  const LsCapture *capture = self->scope.capture;

  if (key == ls_profile_get_foreign_key (self))
    return g_strdup (ls_profile_get_function_name (self, key));
  if (groups_by_lane (self))
    return (self->options.grouping == LS_BY_THREAD ? dup_thread_name : dup_lane_module) (
        ls_capture_get_lane (capture, key));
  if (has_samples (self) && self->options.grouping == LS_BY_CATEGORY)
    return g_strdup (_ (kinds[key]));
  if (key == 0)
    return g_strdup (has_samples (self) ? "[unknown]" : _ ("[no category]"));
  return g_strdup (ls_interner_get (capture->strings, key));
}

char *
ls_profile_dup_function_term (const LsProfile *self, guint32 key)
{
  g_autofree char *stem = NULL;

  if (key == ls_profile_get_foreign_key (self) || (has_samples (self) && key == 0))
    return NULL;
  stem = dup_stem (self, key);
  if (stem != NULL)
    {
      g_autofree char *escaped = g_regex_escape_string (stem, -1);
      g_autoptr (GString) pattern = g_string_new (escaped);

      g_string_replace (pattern, "/", "\\/", 0);
      return g_strdup_printf ("/^%s\\d+$/", pattern->str);
    }
  /* Every module has its own "[unknown]". */
  if (has_samples (self) && *ls_profile_get_function_name (self, key) == '[')
    {
      g_autofree char *name = ls_filter_dup_term ("name", ls_profile_get_function_name (self, key));
      g_autofree char *module =
          ls_filter_dup_term ("module", ls_profile_get_function_module (self, key));

      return g_strjoin (" ", name, module, NULL);
    }
  return ls_filter_dup_term ("name", ls_profile_get_function_name (self, key));
}

static char *
dup_lane_module_term (const LsLane *lane)
{
  const char *process = lane->group->id ? lane->group->id : lane->group->name;
  g_autofree char *term = NULL;

  if (lane->kind == LS_LANE_API)
    return lane->api ? ls_filter_dup_term ("module", lane->api) : g_strdup ("lane=api");
  if (process == NULL)
    return NULL;
  term = ls_filter_dup_term ("process", process);
  return g_strconcat (term, lane->group->kind == LS_GROUP_GPU ? " lane=gpu" : " lane=thread", NULL);
}

static char *
dup_code_kind_term (const LsProfile *self, LsCodeKind kind)
{
  const LsCapture *capture = self->scope.capture;
  g_autofree guint8 *is_seen = g_new0 (guint8, ls_interner_get_count (capture->strings));
  g_autoptr (GPtrArray) terms = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint32 i = 0; i < capture->labels->len && terms->len <= MAX_LISTED_MODULES; i++)
    {
      const LsLabel *label = ls_capture_get_label (capture, i);

      if (label->kind != LS_LABEL_FUNCTION || is_seen[label->category])
        continue;
      is_seen[label->category] = TRUE;
      if (ls_profile_classify_module (self, ls_capture_get_category (capture, i)) == kind)
        g_ptr_array_add (terms,
                         ls_filter_dup_term ("module", ls_capture_get_category (capture, i)));
    }
  return terms->len > 0 && terms->len <= MAX_LISTED_MODULES
             ? g_strjoinv (" or ", (char **) terms->pdata)
             : NULL;
}

char *
ls_profile_dup_group_term (const LsProfile *self, guint32 key)
{
  const LsCapture *capture = self->scope.capture;

  if (key == ls_profile_get_foreign_key (self))
    return NULL;
  if (groups_by_lane (self))
    return (self->options.grouping == LS_BY_THREAD
                ? ls_filter_dup_lane_term
                : dup_lane_module_term) (ls_capture_get_lane (capture, key));
  if (has_samples (self) && self->options.grouping == LS_BY_CATEGORY)
    return dup_code_kind_term (self, key);
  return ls_filter_dup_term (has_samples (self) ? "module" : "cat",
                             ls_interner_get (capture->strings, key));
}
