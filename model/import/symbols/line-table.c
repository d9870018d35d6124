#include "model/import/symbols/line-table.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>

#include "model/base/id-table.h"
#include "model/base/regular-file.h"
#include "model/import/symbols/functions.h"

#define MAX_SCOPE_DEPTH 64

/* In the tables of ranges, the rank is an index into the array beside it. */
typedef struct
{
  Dwarf_Die die;
  LsFunctions *inlined_ranges; /* NULL until it is read */
  GArray *inlined_calls;       /* Dwarf_Die */
} Unit;

typedef struct
{
  LsIdKey key;
  guint32 line;
  gboolean is_known;
} Answer;

struct _LsLineTable
{
  LsBuilder *builder;
  LsFunctions *unit_ranges;
  GArray *units;
  GHashTable *answers; /* by address */
};

static void
clear_unit (gpointer data)
{
  Unit *unit = data;

  g_clear_pointer (&unit->inlined_ranges, ls_functions_free);
  g_clear_pointer (&unit->inlined_calls, g_array_unref);
}

static void
add_ranges (LsFunctions *ranges, Dwarf_Die *die, guint32 index)
{
  Dwarf_Addr base, start, end;

  /* The linker leaves code that it has dropped at address 0. */
  for (ptrdiff_t next = 0; (next = dwarf_ranges (die, next, &base, &start, &end)) > 0;)
    if (start != 0 && start < end)
      ls_functions_add (ranges, start, end - start, NULL, index);
}

/* libdw opens the files that debug information names by itself, and would wait for ever at a pipe.
 * It follows only absolute paths, since it is not told where a module lies. */
static gboolean
has_harmless_shared_file (Dwarf *dwarf)
{
  const char *path;
  const void *build_id;

  return dwelf_dwarf_gnu_debugaltlink (dwarf, &path, &build_id) <= 0 || ls_path_is_harmless (path);
}

static gboolean
has_harmless_split_file (Dwarf_Die *unit)
{
  Dwarf_Attribute attribute;
  const char *folder = dwarf_formstring (dwarf_attr (unit, DW_AT_comp_dir, &attribute));
  const char *name = dwarf_formstring (
      dwarf_attr (unit, dwarf_hasattr (unit, DW_AT_dwo_name) ? DW_AT_dwo_name : DW_AT_GNU_dwo_name,
                  &attribute));
  g_autofree char *path = folder && name ? g_build_filename (folder, name, NULL) : NULL;

  return name != NULL && ls_path_is_harmless (name) && (path == NULL || ls_path_is_harmless (path));
}

/* libdw's own search needs .debug_aranges, which clang does not write. */
LsLineTable *
ls_line_table_new (Dwarf *dwarf, LsBuilder *builder)
{
  LsLineTable *self = g_new (LsLineTable, 1);
  Unit unit = { 0 };
  guint8 type;

  *self = (LsLineTable){ builder, ls_functions_new (), g_array_new (FALSE, FALSE, sizeof (Unit)),
                         ls_id_table_new (g_free) };
  g_array_set_clear_func (self->units, clear_unit);
  if (!has_harmless_shared_file (dwarf))
    dwarf = NULL; /* which has no units */
  for (Dwarf_CU *at = NULL; dwarf_get_units (dwarf, at, &at, NULL, &type, &unit.die, NULL) == 0;)
    if (type == DW_UT_compile || type == DW_UT_skeleton)
      {
        add_ranges (self->unit_ranges, &unit.die, self->units->len);
        g_array_append_val (self->units, unit);
      }
  ls_functions_sort (self->unit_ranges);
  return self;
}

void
ls_line_table_free (LsLineTable *self)
{
  ls_functions_free (self->unit_ranges);
  g_array_unref (self->units);
  g_hash_table_unref (self->answers);
  g_free (self);
}

/* Functions lie in namespaces, types and other functions. What is inlined in turn is passed over.
 */
static void
add_inlined_calls (Unit *unit, Dwarf_Die *scope, guint depth)
{
  Dwarf_Die child;

  if (depth > MAX_SCOPE_DEPTH || dwarf_child (scope, &child) != 0)
    return;
  do
    if (dwarf_tag (&child) == DW_TAG_inlined_subroutine)
      {
        add_ranges (unit->inlined_ranges, &child, unit->inlined_calls->len);
        g_array_append_val (unit->inlined_calls, child);
      }
    else
      add_inlined_calls (unit, &child, depth + 1);
  while (dwarf_siblingof (&child, &child) == 0);
}

static void
read_unit (Unit *unit)
{
  Dwarf_Die split = { 0 };

  unit->inlined_ranges = ls_functions_new ();
  unit->inlined_calls = g_array_new (FALSE, FALSE, sizeof (Dwarf_Die));
  if (has_harmless_split_file (&unit->die))
    dwarf_cu_info (unit->die.cu, NULL, NULL, NULL, &split, NULL, NULL, NULL);
  add_inlined_calls (unit, split.addr ? &split : &unit->die, 0);
  ls_functions_sort (unit->inlined_ranges);
}

static guint64
read_number (Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word number;

  return dwarf_formudata (dwarf_attr (die, name, &attribute), &number) == 0 ? number : 0;
}

/* "src/../a.h" and "a.h" must be one file. A relative path stays relative. */
static char *
dup_plain_path (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (char **part = parts; *part != NULL; part++)
    {
      const char *last = kept->len > 0 ? g_ptr_array_index (kept, kept->len - 1) : "";

      if (g_str_equal (*part, "..") && *last != '\0' && !g_str_equal (last, ".."))
        g_ptr_array_remove_index (kept, kept->len - 1);
      else if (!g_str_equal (*part, ".") && (**part != '\0' || part == parts))
        g_ptr_array_add (kept, *part);
    }
  g_ptr_array_add (kept, NULL);
  return g_strjoinv ("/", (char **) kept->pdata);
}

static guint32
intern_line (LsLineTable *self, Unit *unit, const char *path, guint64 number)
{
  Dwarf_Attribute attribute;
  const char *folder = dwarf_formstring (dwarf_attr (&unit->die, DW_AT_comp_dir, &attribute));
  g_autofree char *whole = NULL;
  g_autofree char *plain = NULL;

  if (path == NULL)
    return 0;
  if (folder != NULL && g_path_is_absolute (folder) && !g_path_is_absolute (path))
    whole = g_build_filename (folder, path, NULL);
  plain = dup_plain_path (whole ? whole : path);
  return ls_builder_intern_line (self->builder, plain, number);
}

static guint32
find_call (LsLineTable *self, Unit *unit, Dwarf_Die *call)
{
  Dwarf_Files *files;

  if (dwarf_getsrcfiles (&unit->die, &files, NULL) != 0)
    return 0;
  return intern_line (self, unit,
                      dwarf_filesrc (files, read_number (call, DW_AT_call_file), NULL, NULL),
                      read_number (call, DW_AT_call_line));
}

static guint32
find_in_unit (LsLineTable *self, Unit *unit, guint64 address)
{
  const LsFunction *range;
  Dwarf_Line *line;
  int number;

  if (unit->inlined_ranges == NULL)
    read_unit (unit);
  range = ls_functions_find (unit->inlined_ranges, address);
  if (range != NULL)
    return find_call (self, unit, &g_array_index (unit->inlined_calls, Dwarf_Die, range->rank));
  line = dwarf_getsrc_die (&unit->die, address);
  if (line == NULL || dwarf_lineno (line, &number) != 0)
    return 0;
  return intern_line (self, unit, dwarf_linesrc (line, NULL, NULL), (guint64) number);
}

guint32
ls_line_table_find (LsLineTable *self, guint64 address)
{
  Answer *answer = ls_id_table_ensure (self->answers, 0, address, sizeof (Answer));

  if (!answer->is_known)
    {
      const LsFunction *range = ls_functions_find (self->unit_ranges, address);

      if (range != NULL)
        answer->line =
            find_in_unit (self, &g_array_index (self->units, Unit, range->rank), address);
      answer->is_known = TRUE;
    }
  return answer->line;
}
