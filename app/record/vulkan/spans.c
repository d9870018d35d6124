#include "app/record/vulkan/spans.h"

#include <stdio.h>

#include "app/record/vulkan/sheets.h"

#define MAX_PASS_TITLE_BYTES 32

/* @room has MAX_PASS_TITLE_BYTES. */
static const char *
get_title (const LsVkMark *mark, char *room)
{
  if (mark->name != NULL)
    return mark->name->text;
  if (mark->kind != LS_VK_MARK_PASS_BEGIN)
    return "";
  snprintf (room, MAX_PASS_TITLE_BYTES, "Render pass %u×%u", mark->width, mark->height);
  return room;
}

static void
write_span (const LsVkSpans *self, LsSpanKind kind, const LsVkOpenSpan *start, const LsVkStamp *end,
            uint64_t correlation)
{
  const uint64_t fields[LS_N_SPAN_FIELDS] = {
    [LS_SPAN_FIELD_KIND] = kind,
    [LS_SPAN_FIELD_QUEUE] = self->queue_key,
    [LS_SPAN_FIELD_START_TICKS] = start->stamp.ticks,
    [LS_SPAN_FIELD_END_TICKS] = end->ticks,
    [LS_SPAN_FIELD_SUBMITTED] = (uint64_t) start->submitted_ns,
    [LS_SPAN_FIELD_CORRELATION] = correlation,
  };
  char room[MAX_PASS_TITLE_BYTES];
  const char *text = get_title (&start->stamp.mark, room);

  if (!start->stamp.has_ticks || !end->has_ticks)
    {
      ls_inject_drop (1);
      return;
    }
  ls_inject_write (LS_ENTRY_GPU_SPAN, self->over_ns, fields, LS_N_SPAN_FIELDS, text, strlen (text));
}

void
ls_vk_spans_add_job (LsVkSpans *self, const LsVkStamp *start, const LsVkStamp *end,
                     int64_t submitted_ns, uint64_t correlation)
{
  self->start_ticks = start->ticks;
  self->end_ticks = end->ticks;
  self->submitted_ns = submitted_ns;
  self->over_ns = ls_inject_now ();
  write_span (self, LS_SPAN_JOB, &(LsVkOpenSpan){ *start, submitted_ns }, end, correlation);
}

static void
set_open (LsVkOpenSpan *span, const LsVkStamp *stamp, int64_t submitted_ns)
{
  ls_vk_name_unref (span->stamp.mark.name);
  *span = (LsVkOpenSpan){ *stamp, submitted_ns };
  ls_vk_name_ref (span->stamp.mark.name);
}

static void
close_span (LsVkOpenSpan *span)
{
  set_open (span, &(LsVkStamp){ 0 }, 0);
}

/* Ticks from outside the job are those of another run of the same commands. */
static bool
is_in_job (const LsVkSpans *self, uint64_t ticks)
{
  return ((ticks - self->start_ticks) & self->mask)
         <= ((self->end_ticks - self->start_ticks) & self->mask);
}

/* Returns how many @values there are. */
static uint32_t
read_counters (LsVkSpans *self, const LsVkSheet *sheet, uint32_t slot, uint64_t *values)
{
  uint32_t count;

  if (sheet->draws[slot].gaps[LS_DRAW_PART_COUNTERS] != LS_VK_NO_GAP)
    return 0;
  if (!self->has_described_counters)
    ls_vk_counters_describe (sheet->timer->counters, self->queue_key);
  self->has_described_counters = true;
  count = ls_vk_counters_read (sheet->timer, ls_vk_sheet_get_counter_query (sheet, slot), values);
  if (count == 0)
    ls_steering_report_gap (LS_DRAW_PART_COUNTERS, LS_DRAW_GAP_DRIVER_REFUSES);
  return count;
}

static const char *
get_innermost_label (const LsVkSpans *self)
{
  uint32_t depth = self->n_labels < LS_VK_MAX_LABEL_DEPTH ? self->n_labels : LS_VK_MAX_LABEL_DEPTH;
  const LsVkName *name = depth > 0 ? self->labels[depth - 1].stamp.mark.name : NULL;

  return name != NULL ? name->text : NULL;
}

/* The pass and the label are known only now, as other command buffers may have begun them. */
static void
write_draw (LsVkSpans *self, const LsVkStamp *stamp, uint32_t slot)
{
  const LsVkSheet *sheet = stamp->mark.sheet;
  const LsVkDraw *draw = &sheet->draws[slot];
  const LsVkMark *pass = &self->pass.stamp.mark;
  bool is_in_pass = pass->kind == LS_VK_MARK_PASS_BEGIN;
  uint64_t fields[LS_N_DRAW_FIELDS + LS_MAX_DRAW_COUNTERS] = {
    [LS_DRAW_FIELD_QUEUE] = self->queue_key,
    [LS_DRAW_FIELD_SUBMITTED] = (uint64_t) self->submitted_ns,
    [LS_DRAW_FIELD_CORRELATION] = draw->correlation,
    [LS_DRAW_FIELD_FRAME] = stamp->frame,
    [LS_DRAW_FIELD_IS_DISPATCH] = draw->kind >= LS_VK_DRAW_DISPATCH,
    [LS_DRAW_FIELD_SHADER] = draw->pipeline,
    [LS_DRAW_FIELD_SHADER_SPACE] = LS_VK_NAME_SPACE,
    [LS_DRAW_FIELD_TARGET_WIDTH] = is_in_pass ? pass->width : LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_TARGET_HEIGHT] = is_in_pass ? pass->height : LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_VERTICES] = LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_PRIMITIVES] = LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_FRAGMENTS] = LS_DRAW_NOT_MEASURED,
    [LS_DRAW_FIELD_INVOCATIONS] = LS_DRAW_NOT_MEASURED,
  };
  char room[MAX_PASS_TITLE_BYTES];

  if (stamp->run != sheet->run || !ls_vk_sheet_read_draw (sheet, slot, fields)
      || !is_in_job (self, fields[LS_DRAW_FIELD_START_TICKS])
      || !is_in_job (self, fields[LS_DRAW_FIELD_END_TICKS]))
    {
      ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_NOT_ALLOWED);
      return;
    }
  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    if (draw->gaps[part] != LS_VK_NO_GAP)
      ls_steering_report_gap (part, draw->gaps[part]);
  ls_vk_write_with_texts (
      LS_ENTRY_DRAW, self->over_ns, fields,
      LS_N_DRAW_FIELDS + read_counters (self, sheet, slot, fields + LS_N_DRAW_FIELDS),
      (LsVkTexts){ draw->command, get_title (pass, room), get_innermost_label (self) });
}

void
ls_vk_spans_add_stamp (LsVkSpans *self, const LsVkStamp *stamp)
{
  LsVkStamp checked = *stamp;

  checked.has_ticks = stamp->has_ticks && is_in_job (self, stamp->ticks);
  if (stamp->mark.kind == LS_VK_MARK_DRAWS)
    for (uint32_t slot = stamp->mark.query; slot < stamp->mark.end_slot;
         slot += stamp->mark.sheet->draws[slot].n_views)
      write_draw (self, stamp, slot);
  else if (stamp->mark.kind == LS_VK_MARK_PASS_BEGIN)
    set_open (&self->pass, &checked, self->submitted_ns);
  else if (stamp->mark.kind == LS_VK_MARK_PASS_END)
    {
      write_span (self, LS_SPAN_PASS, &self->pass, &checked, 0);
      close_span (&self->pass);
    }
  else if (stamp->mark.kind == LS_VK_MARK_LABEL_BEGIN)
    {
      if (self->n_labels < LS_VK_MAX_LABEL_DEPTH)
        set_open (&self->labels[self->n_labels], &checked, self->submitted_ns);
      else
        ls_inject_drop (1);
      self->n_labels++;
    }
  else if (self->n_labels > 0 && --self->n_labels < LS_VK_MAX_LABEL_DEPTH)
    {
      write_span (self, LS_SPAN_LABEL, &self->labels[self->n_labels], &checked, 0);
      close_span (&self->labels[self->n_labels]);
    }
}

void
ls_vk_spans_forget (LsVkSpans *self)
{
  close_span (&self->pass);
  for (uint32_t i = 0; i < LS_VK_MAX_LABEL_DEPTH; i++)
    close_span (&self->labels[i]);
  self->n_labels = 0;
}
