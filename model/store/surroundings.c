#include "model/store/surroundings.h"

#define N_FIELDS(type) (sizeof (type) / sizeof (gint64))

static const guint n_fields[LS_N_FACT_KINDS] = { N_FIELDS (LsWholeFacts), N_FIELDS (LsLaneFacts),
                                                 N_FIELDS (LsStreamFacts),
                                                 N_FIELDS (LsFrameFacts) };

LsSurroundings *
ls_surroundings_new (void)
{
  LsSurroundings *self = g_new (LsSurroundings, 1);

  for (guint kind = 0; kind < LS_N_FACT_KINDS; kind++)
    self->facts[kind] = g_array_new (FALSE, TRUE, n_fields[kind] * sizeof (gint64));
  self->stream_names = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
ls_surroundings_free (LsSurroundings *self)
{
  for (guint kind = 0; kind < LS_N_FACT_KINDS; kind++)
    g_array_unref (self->facts[kind]);
  g_ptr_array_unref (self->stream_names);
  g_free (self);
}

static gpointer
get_facts (const LsCapture *capture, LsFactKind kind, guint index)
{
  const GArray *facts = capture->surroundings ? capture->surroundings->facts[kind] : NULL;

  return facts != NULL && index < facts->len
             ? &g_array_index (facts, gint64, (gsize) index * n_fields[kind])
             : NULL;
}

const LsWholeFacts *
ls_capture_get_whole_facts (const LsCapture *capture)
{
  return get_facts (capture, LS_FACTS_OF_WHOLE, 0);
}

const LsLaneFacts *
ls_capture_get_lane_facts (const LsCapture *capture, const LsLane *lane)
{
  return get_facts (capture, LS_FACTS_OF_LANES, lane->index);
}

const LsLane *
ls_capture_get_named_lane (const LsCapture *capture, gint64 field)
{
  return field > 0 && field <= capture->lanes->len
             ? ls_capture_get_lane (capture, (guint) field - 1)
             : NULL;
}

static guint
count_records (const LsCapture *capture)
{
  guint count = 0;

  for (guint kind = 0; capture->surroundings != NULL && kind < LS_N_FACT_KINDS; kind++)
    count += capture->surroundings->facts[kind]->len;
  return count;
}

static void
write_record (const LsCapture *capture, guint index, GByteArray *out)
{
  LsFactKind kind = 0;
  const gint64 *fields;

  while (index >= capture->surroundings->facts[kind]->len)
    index -= capture->surroundings->facts[kind++]->len;
  fields = get_facts (capture, kind, index);
  ls_write_varint (out, kind);
  for (guint i = 0; i < n_fields[kind]; i++)
    ls_write_varint (out, (guint64) fields[i] + 1);
}

static gboolean
is_frame_sound (const LsCapture *capture, const LsFrameFacts *frame, guint index)
{
  const LsFrameFacts *previous = index > 0 ? frame - 1 : &(LsFrameFacts){ 0 };

  return frame->stream < capture->surroundings->facts[LS_FACTS_OF_STREAMS]->len
         && frame->start_ns >= 0 && frame->length_ns >= 0
         && frame->start_ns + frame->length_ns <= capture->duration_ns
         && (frame->stream > previous->stream
             || (frame->stream == previous->stream
                 && frame->start_ns >= previous->start_ns + previous->length_ns));
}

static gboolean
is_lane_sound (const LsCapture *capture, const LsLaneFacts *lane)
{
  return lane->waker >= 0 && lane->waker < capture->labels->len && lane->gpu_start_ns >= 0
         && lane->gpu_end_ns >= lane->gpu_start_ns && lane->gpu_end_ns <= capture->duration_ns;
}

/* What only an analysis can check is checked there. */
static void
read_record (LsCapture *capture, LsReader *record)
{
  guint64 kind = ls_read_varint (record);
  gpointer fields;
  guint index;

  if (kind >= LS_N_FACT_KINDS)
    return;
  if (capture->surroundings == NULL)
    capture->surroundings = ls_surroundings_new ();
  index = capture->surroundings->facts[kind]->len;
  g_array_set_size (capture->surroundings->facts[kind], index + 1);
  fields = get_facts (capture, kind, index);
  for (guint i = 0; i < n_fields[kind]; i++)
    ((gint64 *) fields)[i] = (gint64) ls_read_bounded (record, LS_DURATION_MAX + 1) - 1;
  if (kind == LS_FACTS_OF_FRAMES)
    record->failed |= !is_frame_sound (capture, fields, index);
  else if (kind == LS_FACTS_OF_LANES)
    record->failed |= !is_lane_sound (capture, fields);
  else if (kind == LS_FACTS_OF_STREAMS)
    record->failed |=
        (guint64) ((LsStreamFacts *) fields)->name >= ls_interner_get_count (capture->strings);
}

const LsSection ls_section_surroundings = { "WHOL", count_records, write_record, read_record };
