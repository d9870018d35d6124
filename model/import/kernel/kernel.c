/* Hands each event to the rule of its name, and shows the rest as instants. */
#include "model/import/kernel/kernel-private.h"

#include <string.h>

/* Of "common_flags": in a hard or a soft interrupt. */
#define INTERRUPT_FLAGS 0x18

typedef struct
{
  LsIdKey key;
  LsTrack *track;
} NumberedTrack;

static void
add_rules (LsKernel *self, const LsKernelRule *rules)
{
  for (; rules->name != NULL; rules++)
    g_hash_table_insert (self->rules, (gpointer) rules->name, (gpointer) rules);
}

LsKernel *
ls_kernel_new (LsBuilder *builder, LsProcesses *processes)
{
  LsKernel *self = g_new (LsKernel, 1);

  *self = (LsKernel){ .builder = builder,
                      .processes = processes,
                      .jobs = ls_gpu_jobs_new (builder, processes),
                      .rules = g_hash_table_new (g_str_hash, g_str_equal),
                      .numbered_tracks = ls_id_index_make (g_free),
                      .arguments = ls_arguments_new (),
                      .text = g_string_new (NULL) };
  add_rules (self, ls_kernel_gpu_rules);
  add_rules (self, ls_kernel_marker_rules);
  add_rules (self, ls_kernel_system_rules);
  return self;
}

void
ls_kernel_free (LsKernel *self)
{
  ls_gpu_jobs_free (self->jobs);
  g_hash_table_unref (self->rules);
  ls_id_index_clear (&self->numbered_tracks);
  ls_arguments_free (self->arguments);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* Tools print "<...>" or "<1234>" for a name that they do not know. */
static gboolean
is_placeholder (const char *name)
{
  return name[0] == '<' && name[strlen (name) - 1] == '>';
}

LsTrack *
ls_kernel_get_thread (LsKernel *self, gint64 pid, gint64 tid, const char *name)
{
  if (tid <= 0)
    return NULL;
  if (pid <= 0)
    pid = LS_UNKNOWN_ID;
  if (name != NULL && !is_placeholder (name))
    return ls_processes_name_thread (self->processes, pid, tid, name);
  return ls_processes_get_thread (self->processes, pid, tid);
}

LsTrack *
ls_kernel_get_system_track (LsKernel *self, LsLaneKind kind, const char *name_format, ...)
{
  g_autofree char *name = NULL;
  va_list values;

  va_start (values, name_format);
  name = g_strdup_vprintf (name_format, values);
  va_end (values);
  return ls_processes_get_named (
      self->processes, ls_processes_get_group (self->processes, LS_UNKNOWN_ID), kind, name);
}

LsTrack *
ls_kernel_get_numbered_track (LsKernel *self, const LsNumberedTracks *tracks, gint64 number)
{
  NumberedTrack *known = ls_id_index_ensure (&self->numbered_tracks, GPOINTER_TO_SIZE (tracks),
                                             (guint64) number, sizeof *known);

  if (known->track == NULL)
    known->track = ls_kernel_get_system_track (self, tracks->kind, "%s %" G_GINT64_FORMAT " %s",
                                               tracks->unit, number, tracks->role);
  return known->track;
}

LsTrack *
ls_kernel_get_cause (LsKernel *self, const LsKernelEvent *event)
{
  gint64 flags = 0;

  ls_kernel_event_get_number (event, "common_flags", &flags);
  return flags & INTERRUPT_FLAGS ? NULL : ls_kernel_get_thread (self, event->pid, event->tid, NULL);
}

LsTrack *
ls_kernel_get_track (LsKernel *self, const LsKernelEvent *event)
{
  static const LsNumberedTracks events = { LS_LANE_MARKS, "CPU", "events" };
  LsTrack *thread = ls_kernel_get_cause (self, event);

  return thread ? thread : ls_kernel_get_numbered_track (self, &events, event->cpu);
}

static guint32
get_label (LsKernel *self, const LsKernelEvent *event)
{
  guint32 label = event->memo ? event->memo->label : 0;

  if (label == 0)
    label = ls_builder_intern_label (self->builder, event->name, "kernel", LS_LABEL_SLICE);
  if (event->memo != NULL)
    event->memo->label = label;
  return label;
}

static const LsKernelRule *
find_rule (const LsKernel *self, const LsKernelEvent *event)
{
  LsKernelMemo unkept = { 0 };
  LsKernelMemo *memo = event->memo ? event->memo : &unkept;

  if (!memo->is_known)
    memo->rule = g_hash_table_lookup (self->rules, event->name);
  memo->is_known = TRUE;
  return memo->rule;
}

LsOccurrence
ls_kernel_describe (LsKernel *self, const LsKernelEvent *event)
{
  for (guint i = 0; i < event->n_fields; i++)
    {
      const LsKernelField *field = &event->fields[i];

      if (field->name[0] == 'c' && g_str_has_prefix (field->name, "common_"))
        continue;
      /* A negative number this large is an address in the kernel. */
      if (field->text != NULL)
        ls_arguments_add_text (self->arguments, field->name, field->text, -1);
      else if (field->number < -(gint64) G_MAXUINT32)
        ls_arguments_add_hex (self->arguments, field->name, (guint64) field->number);
      else
        ls_arguments_add_integer (self->arguments, field->name, field->number);
    }
  return (LsOccurrence){ .time_ns = event->time_ns,
                         .label = get_label (self, event),
                         .args = ls_arguments_store (self->arguments, self->builder),
                         .offset = event->offset };
}

void
ls_kernel_add_event (LsKernel *self, const LsKernelEvent *event)
{
  const LsKernelRule *rule = find_rule (self, event);

  self->last_ns = MAX (self->last_ns, event->time_ns);
  ls_kernel_get_thread (self, event->pid, event->tid, event->thread_name);
  if (rule == NULL || !rule->handle (self, event))
    {
      LsOccurrence instant = ls_kernel_describe (self, event);

      ls_builder_add_instant (self->builder, ls_kernel_get_track (self, event), &instant);
    }
}

void
ls_kernel_finish (LsKernel *self)
{
  ls_gpu_jobs_finish (self->jobs, self->last_ns);
}
