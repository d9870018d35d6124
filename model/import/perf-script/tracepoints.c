#include "model/import/perf-script/tracepoints.h"

#include <string.h>

#include "model/import/ftrace-text/event-body.h"

#define MODIFIER_LETTERS "ukhIGHpPSDWebR"

struct _LsPerfTracepoints
{
  LsKernel *kernel;
  gboolean ignores_switches;
  LsFtraceBody body; /* scratch space */
  GString *text;
};

LsPerfTracepoints *
ls_perf_tracepoints_new (LsBuilder *builder, LsProcesses *processes)
{
  LsPerfTracepoints *self = g_new0 (LsPerfTracepoints, 1);

  self->kernel = ls_kernel_new (builder, processes);
  self->text = g_string_new (NULL);
  ls_ftrace_body_init (&self->body);
  return self;
}

void
ls_perf_tracepoints_free (LsPerfTracepoints *self)
{
  ls_kernel_free (self->kernel);
  ls_ftrace_body_clear (&self->body);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* What follows the system in "sched:sched_switch"; NULL for "cycles:upp" or "mem:0x1000". */
static const char *
find_name (LsPerfText event)
{
  const char *colon = memchr (event.start, ':', event.length);

  if (colon == NULL || g_ascii_isdigit (colon[1])
      || colon[1 + strspn (colon + 1, MODIFIER_LETTERS)] == ':')
    return NULL;
  return colon + 1;
}

void
ls_perf_tracepoints_add (LsPerfTracepoints *self, const LsPerfHeading *heading, guint64 offset)
{
  const char *name = find_name (heading->event);
  const char *end = heading->details.start + heading->details.length;

  if (name == NULL || heading->details.length == 0 || heading->anchor != LS_PERF_ANCHOR_TIME
      || heading->cpu == LS_UNKNOWN_ID)
    return;
  /* From the name on, the line is what the kernel itself would print. */
  ls_ftrace_body_parse (&self->body,
                        ls_perf_text_copy ((LsPerfText){ name, (gsize) (end - name) }, self->text));
  if (self->ignores_switches && g_str_equal (self->body.name, "sched_switch"))
    return;
  ls_kernel_add_event (self->kernel, &(LsKernelEvent){
                                         .name = self->body.name,
                                         .time_ns = heading->time_ns,
                                         .cpu = (guint) heading->cpu,
                                         .pid = heading->pid,
                                         .tid = heading->tid,
                                         .fields = (const LsKernelField *) self->body.fields->data,
                                         .n_fields = self->body.fields->len,
                                         .offset = offset,
                                     });
}

void
ls_perf_tracepoints_ignore_switches (LsPerfTracepoints *self)
{
  self->ignores_switches = TRUE;
}

void
ls_perf_tracepoints_finish (LsPerfTracepoints *self)
{
  ls_kernel_finish (self->kernel);
}
