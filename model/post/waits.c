/* The longest waits of a summary. */
#include "model/analysis/waits/waits.h"

#include <glib/gi18n.h>

#include "model/base/units.h"
#include "model/post/sections.h"

#define TOP_WAITS 3

/* The waits of a thread in one call from one function, whatever called that. */
typedef struct
{
  const LsLane *thread;
  const char *call;
  const char *caller;
  gint64 wait_ns;
  gint64 longest_ns;
  guint64 count;
} Sum;

static guint
hash_sum (gconstpointer data)
{
  const Sum *sum = data;

  return sum->thread->index + 31 * (g_str_hash (sum->call) + 31 * g_str_hash (sum->caller));
}

static gboolean
are_one_sum (gconstpointer one, gconstpointer other)
{
  const Sum *a = one, *b = other;

  return a->thread == b->thread && g_str_equal (a->call, b->call)
         && g_str_equal (a->caller, b->caller);
}

static int
compare_sums (gconstpointer one, gconstpointer other)
{
  const Sum *a = *(const Sum *const *) one, *b = *(const Sum *const *) other;

  return (a->wait_ns < b->wait_ns) - (a->wait_ns > b->wait_ns);
}

/* The most time first, and without idling. */
static GPtrArray *
list_sums (const LsWaits *waits)
{
  const LsPlaces *places = waits->places;
  g_autoptr (GHashTable) known = g_hash_table_new (hash_sum, are_one_sum);
  GPtrArray *sums = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);
      guint32 caller = ls_places_get (places, ls_places_get (places, row->place)->call)->caller;
      Sum key = { row->thread, row->call ? row->call : "",
                  caller != 0 ? ls_places_get (places, caller)->name : "" };
      Sum *sum = g_hash_table_lookup (known, &key);

      if (row->is_idle)
        continue;
      if (sum == NULL)
        {
          sum = g_memdup2 (&key, sizeof key);
          g_ptr_array_add (sums, sum);
          g_hash_table_add (known, sum);
        }
      sum->wait_ns = ls_add_durations (sum->wait_ns, (guint64) row->wait_ns);
      sum->longest_ns = MAX (sum->longest_ns, row->longest.wait_ns);
      sum->count += row->count;
    }
  g_ptr_array_sort (sums, compare_sums);
  return sums;
}

static void
add_sums (LsDocument *document, const GPtrArray *sums)
{
  static const LsPartColumn columns[] = { { N_ ("Time") },
                                          { N_ ("Count") },
                                          { N_ ("Longest") },
                                          { N_ ("Thread"), LS_CELLS_NAMES },
                                          { N_ ("Blocked in"), LS_CELLS_NAMES },
                                          { N_ ("Called from"), LS_CELLS_NAMES } };
  gboolean has_callers = FALSE;

  for (guint i = 0; i < MIN (sums->len, TOP_WAITS); i++)
    has_callers |= *((const Sum *) sums->pdata[i])->caller != '\0';
  ls_document_add_table (document, columns, G_N_ELEMENTS (columns) - !has_callers);
  for (guint i = 0; i < MIN (sums->len, TOP_WAITS); i++)
    {
      const Sum *sum = g_ptr_array_index (sums, i);

      ls_document_take_row (
          document,
          (char *[]){ ls_format_duration (sum->wait_ns), ls_format_count (sum->count),
                      ls_format_duration (sum->longest_ns), ls_lane_dup_title (sum->thread),
                      g_strdup (*sum->call ? sum->call : _ ("call not recorded")),
                      has_callers ? g_strdup (sum->caller) : NULL });
    }
}

const char *
ls_post_add_waits (LsDocument *document, const LsScope *scope, LsInquiry *inquiry)
{
  gboolean is_narrowed = scope->matcher != NULL || scope->lanes != NULL;
  g_autoptr (LsWaits) narrowed = is_narrowed ? ls_waits_new (scope, inquiry->cancellable) : NULL;
  const LsWaits *waits = is_narrowed ? narrowed : ls_inquiry_get (inquiry, &ls_waits_analysis);
  g_autoptr (GPtrArray) sums = waits ? list_sums (waits) : NULL;

  if (waits == NULL || waits->source == LS_WAITS_NOT_MEASURED)
    return waits ? ls_waits_explain_source (waits) : NULL;
  ls_document_add_own (document, LS_PART_HEADING, _ ("Waits"));
  if (sums->len > 0)
    add_sums (document, sums);
  else
    ls_document_add_own (document, LS_PART_PARAGRAPH,
                         waits->rows->len > 0 ? _ ("None that can be told from idling.")
                                              : ls_post_explain_none (scope));
  if (ls_waits_explain_source (waits) != NULL)
    ls_document_add_own (document, LS_PART_PARAGRAPH, ls_waits_explain_source (waits));
  return NULL;
}
