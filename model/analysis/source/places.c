#include "model/analysis/source/places.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/advice.h"

#define STACKS_BETWEEN_CHECKS 65536

static guint32
intern_place (const LsCapture *capture, const LsStack *stack, LsPlaceParts parts, LsInterner *keys,
              GArray *places)
{
  const LsSourceLine *line = ls_capture_get_source_line (capture, stack->line);
  LsPlace place = { parts & LS_PLACE_FUNCTION ? stack->function : 0,
                    parts & LS_PLACE_FILE ? line->file : 0,
                    parts & LS_PLACE_NUMBER ? line->number : 0 };
  const LsLabel *label = ls_capture_get_label (capture, place.function);
  const guint32 key[] = { label->name, label->category, place.file, place.number };
  guint32 index = ls_interner_add (keys, key, sizeof key);

  if (index == places->len)
    g_array_append_val (places, place);
  return index;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const LsPlace *a = first, *b = second;

  if (a->self.weight != b->self.weight)
    return a->self.weight < b->self.weight ? 1 : -1;
  return (a->total.weight < b->total.weight) - (a->total.weight > b->total.weight);
}

GArray *
ls_places_count (const LsCapture *capture, const LsStackSum *sums, LsPlaceParts parts,
                 GCancellable *cancellable)
{
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (LsPlace));
  g_autoptr (LsInterner) interner = ls_interner_new ();
  g_autofree guint32 *keys = g_new (guint32, capture->stacks->len);
  g_autofree LsStackSum *totals = NULL;
  guint n_kept = 0;

  for (guint32 id = 1; id < capture->stacks->len; id++)
    {
      if (id % STACKS_BETWEEN_CHECKS == 1 && g_cancellable_is_cancelled (cancellable))
        return NULL;
      keys[id] =
          intern_place (capture, ls_capture_get_stack (capture, id), parts, interner, places);
      ls_stack_sum_add (&g_array_index (places, LsPlace, keys[id]).self, sums[id]);
    }
  totals = ls_stack_sums_total_by_key (capture, sums, keys, places->len);
  for (guint i = 0; i < places->len; i++)
    if (totals[i].count > 0)
      {
        g_array_index (places, LsPlace, i).total = totals[i];
        g_array_index (places, LsPlace, n_kept++) = g_array_index (places, LsPlace, i);
      }
  g_array_sort (g_array_set_size (places, n_kept), compare_places);
  return g_steal_pointer (&places);
}

gboolean
ls_labels_name_one_function (const LsCapture *capture, guint32 first, guint32 second)
{
  const LsLabel *a = ls_capture_get_label (capture, first);
  const LsLabel *b = ls_capture_get_label (capture, second);

  return a->name == b->name && a->category == b->category;
}

const char *
ls_places_explain_absence (const LsCapture *capture)
{
  if (strstr (capture->format, "perf-data") != NULL)
    return capture->is_native
               ? _ ("No debug information was found when this capture was saved, so it has no "
                    "source lines. Build with -g, record with “perf record -g”, and open the "
                    "perf.data file.")
               : _ ("The sampled programs have no debug information here, so there are no source "
                    "lines. Build with -g and record again, or add the folder with the unstripped "
                    "programs to the symbol path and open the capture again.");
  if (strstr (capture->format, "perf-script") != NULL)
    return _ ("This text has no source lines. Build with -g, then open the perf.data file itself, "
              "or print it with “perf script -F +srcline --full-source-path”.");
  return ls_advise_after (
      _ ("This capture has no source lines."), capture, LS_LACKS_SOURCE_LINES,
      _ ("Build with -g, record with “perf record -g”, and open the perf.data file."));
}
