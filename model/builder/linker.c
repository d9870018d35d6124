/* Joins flow points and correlation ids into links. Every step is a sort and a pass, so the number
 * of links is not bounded by memory. */
#include "model/builder/builder-private.h"
#include "model/builder/flow-binding.h"

/* How a link came about. A shared correlation id is the surer evidence, so it sorts first. */
typedef enum
{
  BY_CORRELATION,
  BY_FLOW
} Evidence;

typedef struct
{
  LsBuilder *builder;
  LsSorter *by_target; /* key: target; subkey: evidence; value: source */
  LsSorter *by_source; /* key: source; subkey: target; flags: kind */
} Linker;

static const LsRow *
get_row (const Linker *self, LsEventId id)
{
  return ls_capture_get_row (self->builder->capture, ls_event_id_get_row (id));
}

static gboolean
is_on_thread (const Linker *self, LsEventId id)
{
  return get_row (self, id)->lane->kind == LS_LANE_THREAD
         || get_row (self, id)->lane->kind == LS_LANE_API;
}

static void
bind_flow_points (LsBuilder *builder)
{
  g_autoptr (GHashTable) tournaments = ls_flow_tournaments_new ();
  LsRecord record;

  for (guint64 step = 0;
       !ls_builder_should_stop (builder, step) && ls_sorter_next (builder->flow_points, &record);
       step++)
    {
      LsFlowPoint point = { .role = record.rank,
                            .time_ns = record.subkey - builder->capture->origin_ns,
                            .joins_next = record.flags,
                            .label = record.label };
      LsRecord end = { .key = (gint64) record.value,
                       .subkey = point.time_ns,
                       .offset = record.offset,
                       .rank = record.rank };

      if (ls_track_bind_flow_point (ls_builder_get_track (builder, (guint32) record.key), &point,
                                    tournaments, &end.value))
        ls_sorter_push (builder->link_ends, &end);
      else
        ls_builder_complain (builder, LS_PROBLEM_LOOSE_FLOW, &record);
    }
}

static void
propose (Linker *self, const LsRecord *source, const LsRecord *target, Evidence evidence)
{
  LsRecord link = { .key = (gint64) target->value, .subkey = evidence, .value = source->value };

  if (source->value != target->value)
    ls_sorter_push (self->by_target, &link);
}

/* API calls are preferred as submitters; without any, other thread slices stand in. */
static LsLaneKind
choose_submitter_kind (const Linker *self, const LsRecord *ends, guint count)
{
  for (guint i = 0; i < count; i++)
    if (get_row (self, ends[i].value)->lane->kind == LS_LANE_API)
      return LS_LANE_API;
  return LS_LANE_THREAD;
}

/* An id may be used again, so GPU work goes to the latest call before it. Where clocks disagree and
 * there is none before, it goes to the first. */
static void
join_correlated (Linker *self, const LsRecord *ends, guint count)
{
  LsLaneKind submitter_kind = choose_submitter_kind (self, ends, count);
  const LsRecord *submitter = NULL;

  for (guint i = 0; i < count && submitter == NULL; i++)
    if (get_row (self, ends[i].value)->lane->kind == submitter_kind)
      submitter = &ends[i];
  for (guint i = 0; i < count && submitter != NULL; i++)
    {
      LsLaneKind kind = get_row (self, ends[i].value)->lane->kind;

      if (kind == submitter_kind)
        submitter = &ends[i];
      else if (kind == LS_LANE_GPU)
        propose (self, submitter, &ends[i], BY_CORRELATION);
    }
}

static guint
count_starts (const LsRecord *ends, guint count, const LsRecord **last_start)
{
  guint n_starts = 0;

  for (guint i = 0; i < count; i++)
    if (ends[i].rank == LS_FLOW_START)
      {
        *last_start = &ends[i];
        n_starts++;
      }
  return n_starts;
}

/* Kineto writes half a flow for every call and kernel, whether it has another end or not. Such a
 * half says nothing that the correlation id does not. */
static gboolean
is_routinely_loose (const Linker *self, const LsRecord *end)
{
  LsLaneKind kind = get_row (self, end->value)->lane->kind;

  return kind == LS_LANE_API || kind == LS_LANE_GPU;
}

static void
join_flow (Linker *self, const LsRecord *ends, guint count)
{
  const LsRecord *start = NULL;
  /* A sole start comes first whatever its time says: GPU clocks are often a little off. */
  gboolean has_sole_start = count_starts (ends, count, &start) == 1;
  const LsRecord *previous = has_sole_start ? start : NULL;

  for (const LsRecord *end = ends; end < ends + count; end++)
    {
      if (end->rank == LS_FLOW_START && has_sole_start && count > 1)
        continue;
      if (end->rank != LS_FLOW_START && previous != NULL)
        propose (self, previous, end, BY_FLOW);
      else if ((end->rank == LS_FLOW_FINISH || count == 1) && !is_routinely_loose (self, end))
        ls_builder_complain (self->builder, LS_PROBLEM_LOOSE_FLOW, end);
      /* After a finish the source stays, as one launch may finish in many kernels. */
      if (end->rank != LS_FLOW_FINISH)
        previous = end;
    }
}

static void
join_group (Linker *self, GArray *group)
{
  const LsRecord *ends = (const LsRecord *) (gconstpointer) group->data;

  if (group->len > 0 && ends[0].rank == LS_LINK_END_CORRELATED)
    join_correlated (self, ends, group->len);
  else if (group->len > 0)
    join_flow (self, ends, group->len);
  g_array_set_size (group, 0);
}

static void
join_ends (Linker *self)
{
  g_autoptr (GArray) group = g_array_new (FALSE, FALSE, sizeof (LsRecord));
  LsRecord end;

  for (guint64 step = 0; !ls_builder_should_stop (self->builder, step)
                         && ls_sorter_next (self->builder->link_ends, &end);
       step++)
    {
      if (group->len > 0 && g_array_index (group, LsRecord, 0).key != end.key)
        join_group (self, group);
      g_array_append_val (group, end);
    }
  join_group (self, group);
}

/* Keeps one submitter for each job, and drops the flows that only repeat a correlation. */
static void
write_incoming (Linker *self, gboolean *feeds_gpu)
{
  LsBuilder *builder = self->builder;
  LsRecord kept = { .key = -1 };
  gboolean has_submitter = FALSE;
  LsLinkWriter writer;
  LsRecord record;

  ls_link_writer_init (&writer, builder->chunks, builder->capture->link_pages[LS_LINKS_INCOMING]);
  for (guint64 step = 0;
       !ls_builder_should_stop (builder, step) && ls_sorter_next (self->by_target, &record); step++)
    {
      LsLink link = { .own = (LsEventId) record.key, .other = record.value };
      gboolean is_from_thread = is_on_thread (self, link.other);

      if (record.key != kept.key)
        has_submitter = FALSE;
      else if (record.value == kept.value || (kept.subkey == BY_CORRELATION && is_from_thread))
        continue;
      if (!has_submitter && is_from_thread && get_row (self, link.own)->role == LS_ROW_JOBS)
        {
          link.kind = LS_LINK_SUBMISSION;
          has_submitter = TRUE;
          feeds_gpu[get_row (self, link.other)->lane->index] = TRUE;
        }
      kept = record;
      ls_link_writer_add (&writer, &link);
      ls_sorter_push (
          self->by_source,
          &(LsRecord){ .key = (gint64) link.other, .subkey = record.key, .flags = link.kind });
    }
  ls_link_writer_finish (&writer);
}

static void
write_outgoing (Linker *self)
{
  LsBuilder *builder = self->builder;
  LsLinkWriter writer;
  LsRecord record;

  ls_link_writer_init (&writer, builder->chunks, builder->capture->link_pages[LS_LINKS_OUTGOING]);
  for (guint64 step = 0;
       !ls_builder_should_stop (builder, step) && ls_sorter_next (self->by_source, &record); step++)
    ls_link_writer_add (
        &writer, &(LsLink){ (LsEventId) record.key, (LsEventId) record.subkey, record.flags });
  ls_link_writer_finish (&writer);
}

void
ls_builder_write_links (LsBuilder *self, gboolean *feeds_gpu)
{
  Linker linker = { self, ls_sorter_new (self->pool), ls_sorter_new (self->pool) };

  bind_flow_points (self);
  join_ends (&linker);
  write_incoming (&linker, feeds_gpu);
  write_outgoing (&linker);
}
