#include "model/analysis/source/listing.h"

#include <glib/gi18n.h>

#include "model/analysis/source/listing-table.h"
#include "model/base/text.h"

#define MAX_NAME_CHARACTERS 80

void
ls_listing_query_free (LsListingQuery *self)
{
  ls_scope_clear (&self->scope);
  g_clear_pointer (&self->known_text, ls_source_text_unref);
  g_free (self->folder);
  g_free (self);
}

void
ls_listing_free (LsListing *self)
{
  g_array_unref (self->offers);
  g_clear_pointer (&self->text, ls_source_text_unref);
  g_clear_pointer (&self->table, ls_table_unref);
  g_free (self->warning);
  g_free (self);
}

static gboolean
is_wanted (const LsListingQuery *query, const LsPlace *place)
{
  return query->function != 0
         && ls_labels_name_one_function (query->scope.capture, place->function, query->function)
         && (query->file == 0 || query->file == place->file);
}

/* FALSE if the function that was asked for is not among them. */
static gboolean
list_offers (LsListing *self, const LsListingQuery *query, const GArray *places)
{
  gboolean is_found = FALSE;

  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);

      if (place->file == 0)
        continue;
      if (!is_found && is_wanted (query, place))
        {
          is_found = TRUE;
          self->shown = self->offers->len;
        }
      else if (self->offers->len >= LS_LISTING_MAX_OFFERS)
        continue;
      g_array_append_vals (self->offers, place, 1);
    }
  return is_found || query->function == 0;
}

/* Of the samples in @function that have no line; NULL if all have one. */
static const LsPlace *
find_without_line (const LsCapture *capture, const GArray *places, guint32 function)
{
  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);

      if (place->file == 0 && ls_labels_name_one_function (capture, place->function, function))
        return place;
    }
  return NULL;
}

static char *
explain_stand_in (const LsListingQuery *query, const GArray *places)
{
  const LsCapture *capture = query->scope.capture;
  g_autofree char *name =
      ls_text_dup_line (ls_capture_get_name (capture, query->function), MAX_NAME_CHARACTERS);

  return g_strdup_printf (
      find_without_line (capture, places, query->function)
          ? _ ("“%s” has no debug information, so the hottest function with lines is shown. Build "
               "it with -g, or add its debug file to the symbol path.")
          : _ ("“%s” has no samples here, so the hottest function with lines is shown."),
      name);
}

/* Where a function mostly calls others, its hottest line is the costliest call. */
static guint32
choose_line (const LsListingQuery *query, const LsPlace *function, const GArray *places)
{
  gboolean mostly_calls = function->self.weight < function->total.weight / 2;
  const LsPlace *best = NULL;

  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);

      if (place->file != function->file
          || !ls_labels_name_one_function (query->scope.capture, place->function,
                                           function->function))
        continue;
      if (place->number == query->number && is_wanted (query, place))
        return place->number;
      if (best == NULL || (mostly_calls && place->total.weight > best->total.weight))
        best = place;
    }
  return best ? best->number : 1;
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  const LsPlace *a = first, *b = second;

  return (a->number > b->number) - (a->number < b->number);
}

/* @function is 0 for places that are not counted by function. */
static GArray *
list_lines (const LsCapture *capture, const GArray *places, guint32 file, guint32 function)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (LsPlace));

  for (guint i = 0; i < places->len; i++)
    if (g_array_index (places, LsPlace, i).file == file
        && ls_labels_name_one_function (capture, g_array_index (places, LsPlace, i).function,
                                        function))
      g_array_append_val (lines, g_array_index (places, LsPlace, i));
  g_array_sort (lines, compare_numbers);
  return lines;
}

/* Several functions may share a line, which still counts once in a sample. */
static gboolean
fill_table (LsListing *self, const LsListingQuery *query, const LsStackSum *sums,
            GCancellable *cancellable)
{
  const LsCapture *capture = query->scope.capture;
  const LsPlace *shown = &g_array_index (self->offers, LsPlace, self->shown);
  LsSourceSearch search = { ls_interner_get (capture->strings, shown->file), query->folder,
                            query->prefers_folder };
  g_autoptr (GArray) by_function =
      ls_places_count (capture, sums, LS_PLACE_FUNCTION | LS_PLACE_LINE, cancellable);
  g_autoptr (GArray) by_line = ls_places_count (capture, sums, LS_PLACE_LINE, cancellable);
  g_autoptr (GArray) lines = NULL;

  if (by_function == NULL || by_line == NULL)
    return FALSE;

  if (query->known_text != NULL && query->known_file == shown->file
      && ls_source_text_is_current (query->known_text))
    self->text = ls_source_text_ref (query->known_text);
  else
    self->text = ls_source_text_load (&search, cancellable);
  /* Without the text, nothing would show where the function ends. */
  lines = self->text->lines->len > 0
              ? list_lines (capture, by_line, shown->file, 0)
              : list_lines (capture, by_function, shown->file, shown->function);
  self->table = ls_listing_table_new (self->text, search.recorded_path, lines,
                                      choose_line (query, shown, by_function), &self->best_row);
  self->warning =
      ls_source_text_dup_warning (self->text, &search, capture->source_time_s,
                                  g_array_index (lines, LsPlace, lines->len - 1).number);
  return !g_cancellable_is_cancelled (cancellable);
}

LsListing *
ls_listing_new (const LsListingQuery *query, GCancellable *cancellable)
{
  const LsCapture *capture = query->scope.capture;
  g_autofree LsStackSum *sums = ls_stack_sums_scan (&query->scope, query->event, cancellable);
  g_autoptr (GArray) places =
      sums ? ls_places_count (capture, sums, LS_PLACE_FUNCTION | LS_PLACE_FILE, cancellable) : NULL;
  g_autoptr (LsListing) self = NULL;
  const LsPlace *without_line;
  gboolean is_as_asked;

  if (places == NULL)
    return NULL;
  self = g_new (LsListing, 1);
  *self = (LsListing){ places->len > 0, g_array_new (FALSE, FALSE, sizeof (LsPlace)) };
  is_as_asked = list_offers (self, query, places);
  if (self->offers->len == 0)
    return g_steal_pointer (&self);
  if (!fill_table (self, query, sums, cancellable))
    return NULL;
  without_line = find_without_line (capture, places,
                                    g_array_index (self->offers, LsPlace, self->shown).function);
  self->n_without_line = without_line ? without_line->self.count : 0;
  if (!is_as_asked)
    {
      g_autofree char *about_file = self->warning;
      g_autofree char *reason = explain_stand_in (query, places);

      self->warning = g_strjoin ("\n", reason, about_file, NULL);
    }
  return g_steal_pointer (&self);
}
