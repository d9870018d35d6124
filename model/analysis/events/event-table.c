#include "model/analysis/events/event-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/events/braid.h"
#include "model/base/wordings.h"

/* One for the rows in view, and one for a sort or an export. */
#define N_KEPT_BRAIDS 2
#define EVENTS_PER_CHECK 4096

enum
{
  NAME,
  START,
  DURATION,
  LANE,
  GROUP,
  CATEGORY,
  KIND,
  N_COLUMNS
};

static const LsColumn columns[N_COLUMNS] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT, N_ ("For a sample, the function that was running") },
  { "start_ns", N_ ("Start"), LS_COLUMN_TIME, N_ ("From the start of the capture"),
    .is_presorted = TRUE },
  { "duration_ns", N_ ("Duration"), LS_COLUMN_DURATION,
    N_ ("The whole of it, also outside the selection. Instants and samples have none.") },
  { "lane", N_ ("Lane"), LS_COLUMN_TEXT, .spare_rank = 1 },
  { "group", N_ ("Group"), LS_COLUMN_TEXT, N_ ("The process or device of the lane"),
    .spare_rank = 3 },
  { "category", N_ ("Category"), LS_COLUMN_TEXT, N_ ("For a sample, the module of its function"),
    .spare_rank = 2 },
  { "kind", NULL, LS_COLUMN_TEXT },
};

/* Speeds up reading, and changes no result. */
typedef struct
{
  GMutex lock;
  LsBraid *braids[N_KEPT_BRAIDS]; /* that nobody is reading, the latest first */
  guint32 *sources; /* for each index, where the event is with the strands laid end to end */
} Shortcuts;

typedef struct
{
  LsCapture *capture;
  LsColumn columns[N_COLUMNS];
  GArray *strands; /* LsStrand, in the order of the lanes */
  GArray *offsets; /* guint64: the events in the strands before each */
  guint64 count;
  GPtrArray *lane_titles; /* by index; NULL where no event is listed */
  GPtrArray *group_titles;
  Shortcuts *shortcuts;
} List;

gboolean
ls_row_role_is_listed (LsRowRole role)
{
  return ls_row_role_has_slices (role) || ls_row_role_has_moments (role) || role == LS_ROW_FRAMES;
}

static const LsStrand *
get_strand (const List *self, guint number)
{
  return &g_array_index (self->strands, LsStrand, number);
}

static LsListedEvent
read_source (const List *self, guint32 source)
{
  LsListedEvent event;
  guint low = 0;

  for (guint high = self->strands->len; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (self->offsets, guint64, middle) <= source)
        low = middle;
      else
        high = middle;
    }
  ls_strand_read (get_strand (self, low),
                  (guint32) (source - g_array_index (self->offsets, guint64, low)), &event, 1);
  return event;
}

static LsBraid *
take_braid (Shortcuts *shortcuts, guint64 index, const guint32 **sources)
{
  LsBraid *braid = NULL;

  g_mutex_lock (&shortcuts->lock);
  for (guint i = 0; i < N_KEPT_BRAIDS && braid == NULL; i++)
    if (shortcuts->braids[i] != NULL && ls_braid_is_near (shortcuts->braids[i], index))
      braid = g_steal_pointer (&shortcuts->braids[i]);
  *sources = shortcuts->sources;
  g_mutex_unlock (&shortcuts->lock);
  return braid;
}

static void
keep_braid (Shortcuts *shortcuts, LsBraid *braid)
{
  g_mutex_lock (&shortcuts->lock);
  for (guint i = 0; i < N_KEPT_BRAIDS && braid != NULL; i++)
    {
      LsBraid *older = shortcuts->braids[i];

      shortcuts->braids[i] = braid;
      braid = older;
    }
  g_mutex_unlock (&shortcuts->lock);
  g_clear_pointer (&braid, ls_braid_free);
}

static LsListedEvent
read_event (const List *self, guint64 index)
{
  const guint32 *sources;
  LsBraid *braid = take_braid (self->shortcuts, index, &sources);
  LsListedEvent event;

  /* Whoever asks for the first event probably goes on in order, which a braid does faster. */
  if (braid == NULL && sources != NULL && index > 0)
    return read_source (self, sources[index]);
  if (braid == NULL)
    braid = ls_braid_new (self->strands, index);
  event = ls_braid_read (braid, index, NULL, NULL);
  keep_braid (self->shortcuts, braid);
  return event;
}

static gboolean
prepare_any_order (gconstpointer data, GCancellable *cancellable)
{
  const List *self = data;
  g_autoptr (LsBraid) braid = NULL;
  g_autofree guint32 *sources = NULL;

  if (self->count == 0 || self->count > G_MAXUINT32
      || g_atomic_pointer_get (&self->shortcuts->sources) != NULL)
    return TRUE;
  braid = ls_braid_new (self->strands, 0);
  sources = g_new (guint32, self->count);
  for (guint64 i = 0; i < self->count; i++)
    {
      guint strand;

      if (i % EVENTS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        return FALSE;
      ls_braid_read (braid, i, &strand, &sources[i]);
      sources[i] += (guint32) g_array_index (self->offsets, guint64, strand);
    }
  g_mutex_lock (&self->shortcuts->lock);
  if (self->shortcuts->sources == NULL)
    g_atomic_pointer_set (&self->shortcuts->sources, g_steal_pointer (&sources));
  g_mutex_unlock (&self->shortcuts->lock);
  return TRUE;
}

static const char *
get_kind (const LsRow *row)
{
  static const char *const kinds[LS_N_ROW_ROLES] = {
    [LS_ROW_JOBS] = "gpu_job",     [LS_ROW_ANNOTATIONS] = "annotation", [LS_ROW_ASYNC] = "async",
    [LS_ROW_INSTANTS] = "instant", [LS_ROW_SAMPLES] = "sample",         [LS_ROW_FRAMES] = "frame",
    [LS_ROW_VSYNCS] = "vsync",
  };

  if (kinds[row->role] != NULL)
    return kinds[row->role];
  return row->lane->kind == LS_LANE_API ? "api_call" : "slice";
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const List *self = data;
  LsListedEvent event = read_event (self, index);
  const LsRow *row = ls_capture_get_row (self->capture, ls_event_id_get_row (event.id));
  const char *name = ls_capture_get_name (self->capture, event.label);

  cells[NAME] = (LsTableCell){ *name ? name : _ ("(no name)"), .is_muted = *name == '\0' };
  if (event.is_damaged)
    cells[NAME].text = _ ("(in a damaged part of the file)");
  cells[START] = (LsTableCell){ .number = event.start_ns,
                                .is_unmeasured =
                                    event.is_damaged || !ls_capture_has_time_axis (self->capture) };
  cells[DURATION] = (LsTableCell){ .number = event.duration_ns,
                                   .is_unmeasured = event.duration_ns == LS_NO_TIME };
  cells[LANE].text = ls_wordings_get (g_ptr_array_index (self->lane_titles, row->lane->index));
  cells[GROUP] = (LsTableCell){ ls_wordings_get (g_ptr_array_index (self->group_titles,
                                                                    row->lane->group->index)),
                                .is_muted = TRUE };
  cells[CATEGORY] =
      (LsTableCell){ ls_capture_get_category (self->capture, event.label), .is_muted = TRUE };
  cells[KIND].text = get_kind (row);
}

static void
free_list (gpointer data)
{
  List *self = data;

  for (guint i = 0; i < N_KEPT_BRAIDS; i++)
    g_clear_pointer (&self->shortcuts->braids[i], ls_braid_free);
  g_mutex_clear (&self->shortcuts->lock);
  g_free (self->shortcuts->sources);
  g_free (self->shortcuts);
  g_array_unref (self->strands);
  g_array_unref (self->offsets);
  g_ptr_array_unref (self->lane_titles);
  g_ptr_array_unref (self->group_titles);
  ls_capture_unref (self->capture);
  g_free (self);
}

static void
add_strand (List *self, LsStrand strand)
{
  const LsLane *lane = strand.row->lane;

  if (strand.count == 0)
    {
      ls_strand_clear (&strand);
      return;
    }
  g_array_append_val (self->strands, strand);
  g_array_append_val (self->offsets, self->count);
  self->count += strand.count;
  if (self->lane_titles->pdata[lane->index] == NULL)
    self->lane_titles->pdata[lane->index] = LS_WORDINGS_OF (ls_lane_dup_full_title (lane));
  if (self->group_titles->pdata[lane->group->index] == NULL)
    self->group_titles->pdata[lane->group->index] =
        LS_WORDINGS_OF (ls_group_dup_title (lane->group));
}

static GPtrArray *
new_titles (guint count)
{
  GPtrArray *titles = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (titles, (int) count);
  return titles;
}

static gboolean
has_only_samples (const List *self)
{
  for (guint i = 0; i < self->strands->len; i++)
    if (get_strand (self, i)->row->role != LS_ROW_SAMPLES)
      return FALSE;
  return TRUE;
}

LsTable *
ls_event_table_new (const LsScope *scope, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_list, .is_slow = TRUE,
                                      .prepare_any_order = prepare_any_order };
  LsCapture *capture = scope->capture;
  List *self = g_new (List, 1);

  *self = (List){ ls_capture_ref (capture),
                  .strands = g_array_new (FALSE, FALSE, sizeof (LsStrand)),
                  .offsets = g_array_new (FALSE, FALSE, sizeof (guint64)),
                  .lane_titles = new_titles (capture->lanes->len),
                  .group_titles = new_titles (capture->groups->len),
                  .shortcuts = g_new0 (Shortcuts, 1) };
  g_mutex_init (&self->shortcuts->lock);
  g_array_set_clear_func (self->strands, (GDestroyNotify) ls_strand_clear);
  for (guint i = 0; i < capture->lanes->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      for (guint j = 0; j < lane->rows->len; j++)
        if (ls_row_role_is_listed (ls_lane_get_row (lane, j)->role))
          add_strand (self, ls_strand_new (scope, ls_lane_get_row (lane, j), cancellable));
    }
  memcpy (self->columns, columns, sizeof columns);
  if (has_only_samples (self))
    {
      self->columns[CATEGORY].title = N_ ("Module");
      self->columns[DURATION].title = NULL;
    }
  if (!g_cancellable_is_cancelled (cancellable))
    return ls_table_new (&class, self->columns, N_COLUMNS, self->count, self);
  free_list (self);
  return NULL;
}

gboolean
ls_event_table_locate (const LsTable *table, guint64 index, LsLocatedEvent *event)
{
  const List *self = ls_table_get_data (table);

  return ls_capture_locate (self->capture, read_event (self, index).id, event);
}

gboolean
ls_event_table_find (const LsTable *table, const LsLocatedEvent *event, guint64 *index)
{
  const List *self = ls_table_get_data (table);
  guint own = 0;

  while (own < self->strands->len && get_strand (self, own)->row != event->row)
    own++;
  *index = own < self->strands->len
               ? ls_strand_find (get_strand (self, own), ls_event_id_get_index (event->id))
               : LS_NO_POSITION;
  if (*index == LS_NO_POSITION)
    return FALSE;
  for (guint i = 0; i < self->strands->len; i++)
    if (i != own)
      *index += ls_strand_count_started (get_strand (self, i), event->event.start_ns + (i < own));
  return TRUE;
}
