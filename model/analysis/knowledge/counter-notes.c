/* Names are matched whole, so that a program's own "Texture count" is not taken for a GPU's. */
#include "model/analysis/knowledge/counter-notes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/knowledge/counter-names.h"

#define MAX_NAME_LENGTH 120

static const struct
{
  const char *unit;
  double scale;
} rates[] = {
  { "gib/s", 1 << 30 }, { "mib/s", 1 << 20 }, { "kib/s", 1 << 10 },  { "gb/s", 1e9 },
  { "mb/s", 1e6 },      { "kb/s", 1e3 },      { "bytes/second", 1 }, { "bytes/sec", 1 },
  { "bytes/s", 1 },     { "b/s", 1 },
};

/* @folded gets a space at either end. */
static void
fold (const char *lower, char *folded)
{
  gsize length = 0;
  int depth = 0;

  folded[length++] = ' ';
  for (const char *c = lower; *c != '\0'; c++)
    {
      depth += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
      if (depth == 0 && g_ascii_isalpha (*c))
        folded[length++] = *c;
    }
  folded[length++] = ' ';
  folded[length] = '\0';
}

static const LsCounterNames *
find (const char *lower)
{
  char folded[MAX_NAME_LENGTH + 3];

  fold (lower, folded);
  for (const LsCounterNames *entry = ls_counter_names; entry->names != NULL; entry++)
    if (strstr (entry->names, folded) != NULL)
      return entry;
  return NULL;
}

/* Blanks the unit in @lower. */
static double
take_rate (char *lower)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      char *unit = strstr (lower, rates[i].unit);

      if (unit != NULL)
        {
          memset (unit, ' ', strlen (rates[i].unit));
          return rates[i].scale;
        }
    }
  return 0;
}

/* A counter event with several values gives lanes such as "GPU Sampler Busy" or "Sampler Busy
 * value". */
static const LsCounterNames *
find_loosely (char *lower)
{
  const LsCounterNames *entry = find (lower);

  if (entry == NULL && g_str_has_suffix (lower, " value"))
    {
      lower[strlen (lower) - strlen (" value")] = '\0';
      entry = find (lower);
    }
  if (entry == NULL && g_str_has_prefix (lower, "gpu"))
    {
      entry = find (lower + strlen ("gpu"));
      return entry != NULL && ls_counter_class_is_of_gpu (entry->class) ? entry : NULL;
    }
  return entry;
}

LsCounterNote
ls_counter_note_of_name (const char *name)
{
  g_autofree char *lower = NULL;
  const LsCounterNames *entry;
  LsCounterNote note;
  double scale;
  gboolean is_share;

  if (name == NULL || strlen (name) > MAX_NAME_LENGTH)
    return (LsCounterNote){ 0 };
  lower = g_ascii_strdown (name, -1);
  is_share = strchr (lower, '%') != NULL;
  scale = take_rate (lower);
  entry = find_loosely (lower);
  if (entry == NULL)
    return (LsCounterNote){ 0 };
  note = (LsCounterNote){ entry->class, _ (entry->definition) };
  if (note.class == LS_COUNTER_BANDWIDTH && is_share)
    note.class = LS_COUNTER_BANDWIDTH_SHARE;
  else if (note.class == LS_COUNTER_GPU_BANDWIDTH && is_share)
    note.class = LS_COUNTER_GPU_BANDWIDTH_SHARE;
  else if (note.class == LS_COUNTER_BANDWIDTH || note.class == LS_COUNTER_GPU_BANDWIDTH)
    note.scale = scale;
  return note;
}
