#include "app/record/vulkan/spans.h"

#include <stdio.h>

#define MAX_PASS_TITLE_BYTES 32

static void
write_span (const LsVkSpans *self, LsSpanKind kind, const LsVkOpenSpan *start, const LsVkStamp *end,
            uint64_t correlation)
{
  const LsVkMark *mark = &start->stamp.mark;
  const uint64_t fields[LS_N_SPAN_FIELDS] = {
    [LS_SPAN_FIELD_KIND] = kind,
    [LS_SPAN_FIELD_QUEUE] = self->queue_key,
    [LS_SPAN_FIELD_START_TICKS] = start->stamp.ticks,
    [LS_SPAN_FIELD_END_TICKS] = end->ticks,
    [LS_SPAN_FIELD_SUBMITTED] = (uint64_t) start->submitted_ns,
    [LS_SPAN_FIELD_CORRELATION] = correlation,
  };
  char title[MAX_PASS_TITLE_BYTES] = "";
  const char *text = mark->name != NULL ? mark->name->text : title;

  if (!start->stamp.has_ticks || !end->has_ticks)
    {
      ls_inject_drop (1);
      return;
    }
  if (mark->name == NULL && kind == LS_SPAN_PASS)
    snprintf (title, sizeof title, "Render pass %u×%u", mark->width, mark->height);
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

void
ls_vk_spans_add_stamp (LsVkSpans *self, const LsVkStamp *stamp)
{
  LsVkStamp checked = *stamp;

  checked.has_ticks = stamp->has_ticks && is_in_job (self, stamp->ticks);
  if (stamp->mark.kind == LS_VK_MARK_PASS_BEGIN)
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
