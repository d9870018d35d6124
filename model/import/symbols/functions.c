#include "model/import/symbols/functions.h"

#include <string.h>

#define NAME_CHUNK_BYTES 16384
#define MAX_LINE_BYTES 4096
/* Assembly has entry points inside functions; this many are looked past for the outer one. */
#define MAX_INNER_FUNCTIONS 4

struct _LsFunctions
{
  GArray *all;
  GStringChunk *names;
};

LsFunctions *
ls_functions_new (void)
{
  LsFunctions *self = g_new (LsFunctions, 1);

  self->all = g_array_new (FALSE, FALSE, sizeof (LsFunction));
  self->names = g_string_chunk_new (NAME_CHUNK_BYTES);
  return self;
}

void
ls_functions_free (LsFunctions *self)
{
  g_array_unref (self->all);
  g_string_chunk_free (self->names);
  g_free (self);
}

void
ls_functions_add (LsFunctions *self, guint64 start, guint64 size, const char *name, guint32 rank)
{
  LsFunction function = { start, start + size, NULL, rank };

  if (function.end < start)
    return;
  if (name != NULL)
    function.name = g_string_chunk_insert (self->names, name);
  g_array_append_val (self->all, function);
}

/* Drops what does not fit in @line. */
static gboolean
read_line (FILE *file, char line[MAX_LINE_BYTES])
{
  gsize length = 0;
  int c;

  while ((c = getc_unlocked (file)) != EOF && c != '\n')
    if (length < MAX_LINE_BYTES - 1)
      line[length++] = (char) c;
  line[length] = '\0';
  return c != EOF || length > 0;
}

void
ls_functions_add_jit_map (LsFunctions *self, FILE *file)
{
  char line[MAX_LINE_BYTES];

  /* Code is replaced as the program runs, so a later line outranks an earlier one. */
  for (guint32 number = 0; read_line (file, line); number++)
    {
      char *rest;
      guint64 start = g_ascii_strtoull (line, &rest, 16);
      guint64 size = g_ascii_strtoull (rest, &rest, 16);

      if (size > 0 && *g_strstrip (rest) != '\0')
        ls_functions_add (self, start, size, rest, number);
    }
}

guint64
ls_functions_add_kallsyms (LsFunctions *self, FILE *file, const char *module, const char *anchor)
{
  g_autofree char *wanted_tag = module ? g_strdup_printf ("[%s]", module) : NULL;
  char line[MAX_LINE_BYTES];
  guint64 found = 0;

  while (read_line (file, line))
    {
      char *rest;
      guint64 address = g_ascii_strtoull (line, &rest, 16);
      const char *type = strtok_r (rest, " \t", &rest);
      const char *name = type ? strtok_r (NULL, " \t", &rest) : NULL;

      /* Addresses read as 0 where the user may not see them. */
      if (address == 0 || name == NULL || strchr ("tTwW", *type) == NULL || *name == '$'
          || g_strcmp0 (strtok_r (NULL, " \t", &rest), wanted_tag) != 0)
        continue;
      if (anchor ? g_str_equal (name, anchor) : found == 0 || address < found)
        found = address;
      ls_functions_add (self, address, 0, name, *type == 'T' ? 2 : *type == 't');
    }
  return found;
}

/* Among aliases of one rank, the public name tends to have fewer underscores and more letters. */
static int
compare_functions (gconstpointer first, gconstpointer second)
{
  const LsFunction *a = first, *b = second;

  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->rank != b->rank)
    return a->rank > b->rank ? -1 : 1;
  if (a->name == NULL || b->name == NULL)
    return (a->name == NULL) - (b->name == NULL);
  if (strspn (a->name, "_") != strspn (b->name, "_"))
    return strspn (a->name, "_") < strspn (b->name, "_") ? -1 : 1;
  return (strlen (a->name) < strlen (b->name)) - (strlen (a->name) > strlen (b->name));
}

void
ls_functions_sort (LsFunctions *self)
{
  const guint64 last_function_bytes = 4096;
  LsFunction *all = (LsFunction *) self->all->data;
  guint kept = 0;

  g_array_sort (self->all, compare_functions);
  for (guint i = 0; i < self->all->len; i++)
    if (kept == 0 || all[i].start != all[kept - 1].start)
      all[kept++] = all[i];
  g_array_set_size (self->all, kept);
  for (guint i = 0; i < kept; i++)
    if (all[i].end == all[i].start)
      all[i].end = i + 1 < kept ? all[i + 1].start : all[i].start + last_function_bytes;
}

LsFunction *
ls_functions_find (LsFunctions *self, guint64 address)
{
  LsFunction *all = (LsFunction *) self->all->data;
  guint low = 0, high = self->all->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (all[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  for (guint back = 1; back <= MIN (low, MAX_INNER_FUNCTIONS + 1); back++)
    if (address < all[low - back].end)
      return &all[low - back];
  return NULL;
}
