/* The text of the kernel's "trace" file, of atrace and systrace, and of "trace-cmd report". */
#include "model/base/error.h"
#include "model/import/ftrace-text/event-body.h"
#include "model/import/ftrace-text/event-line.h"
#include "model/import/ftrace-text/page.h"
#include "model/import/ftrace-text/process-dump.h"
#include "model/import/importer.h"
#include "model/import/lines.h"

#include <glib/gi18n.h>
#include <string.h>

#define DECIMAL 10
#define HARD_INTERRUPT_FLAG 0x08
#define ENTRIES_HEADER "# entries-in-buffer/entries-written:"
/* How many lines of something else may come before the first event of a file without a header. */
#define MAX_PROBED_LINES 16

/* A page holds several blocks of data, from different sources. */
typedef enum
{
  BLOCK_UNDECIDED,
  BLOCK_EVENTS,
  BLOCK_PROCESSES,
  BLOCK_OTHER,
} Block;

typedef struct
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsKernel *kernel;
  LsLines lines;
  LsFtraceBody body;
  GString *thread_name;
  LsSystracePlace place;
  Block block;
  gboolean lists_threads;
  gboolean may_continue; /* the last event was free text, which can hold line breaks */
  gboolean is_cut;
  guint64 n_events;
} Reader;

static gboolean
starts_with_any (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (text, *prefixes))
      return TRUE;
  return FALSE;
}

/* What the tools print around the events. */
static gboolean
is_remark (const char *text)
{
  static const char *const prefixes[] = { "#",      "cpus=",           "version = ",
                                          "TRACE:", "capturing trace", NULL };

  return *text == '\0' || starts_with_any (text, prefixes)
         || (g_str_has_prefix (text, "CPU ") && g_str_has_suffix (text, " is empty"));
}

static void
note_lost (Reader *self, guint64 count)
{
  ls_builder_add_problem (self->builder,
                          &(LsProblem){ LS_PROBLEM_LOST_EVENTS, MIN (count, G_MAXUINT32),
                                        self->lines.offset, self->lines.number });
}

/* "CPU:1 [LOST 12 EVENTS]" or "CPU:1 [12 EVENTS DROPPED]", where the number is optional. */
static gboolean
read_loss (Reader *self, const char *text)
{
  const char *bracket = g_str_has_prefix (text, "CPU:") ? strchr (text, '[') : NULL;
  guint64 count;

  if (bracket == NULL || strstr (bracket, "EVENTS") == NULL)
    return FALSE;
  count = g_ascii_strtoull (bracket + strcspn (bracket, "0123456789"), NULL, DECIMAL);
  note_lost (self, MAX (count, 1));
  return TRUE;
}

/* "kept/written": a full buffer overwrites its oldest events. */
static void
read_entry_counts (Reader *self, const char *text)
{
  char *slash;
  guint64 kept = g_ascii_strtoull (text, &slash, DECIMAL);
  guint64 written = *slash == '/' ? g_ascii_strtoull (slash + 1, NULL, DECIMAL) : 0;

  if (written > kept)
    note_lost (self, written - kept);
}

static gboolean
is_free_text (const LsFtraceBody *body)
{
  const char *marker = g_str_equal (body->name, "print")
                           ? g_array_index (body->fields, LsKernelField, 0).text
                           : NULL;

  return marker ? strcspn (marker, "|") > 1 : g_str_equal (body->name, "bprint");
}

static void
add_event (Reader *self, const LsFtraceLine *line)
{
  LsFtraceBody *body = &self->body;

  ls_ftrace_body_parse (body, line->body);
  self->may_continue = is_free_text (body);
  if (line->is_in_interrupt)
    g_array_append_vals (body->fields,
                         &(LsKernelField){ "common_flags", NULL, HARD_INTERRUPT_FLAG }, 1);
  if (line->counts_ticks && self->n_events == 0)
    ls_lines_complain (&self->lines, LS_PROBLEM_ESTIMATED_TIMES,
                       "The trace clock has no unit; each tick is shown as a nanosecond");
  g_string_append_len (g_string_truncate (self->thread_name, 0), line->thread_name,
                       (gssize) line->thread_name_length);
  ls_kernel_add_event (
      self->kernel,
      &(LsKernelEvent){ .name = body->name,
                        .time_ns = line->time_ns,
                        .cpu = line->cpu,
                        .pid = line->pid > 0 ? line->pid : LS_UNKNOWN_ID,
                        .tid = line->tid,
                        .thread_name = self->thread_name->str,
                        .fields = (const LsKernelField *) (gpointer) body->fields->data,
                        .n_fields = body->fields->len,
                        .offset = self->lines.offset });
  self->n_events++;
}

/* A last line without an ending is kept, unless it visibly stops short. */
static gboolean
stops_short (const LsFtraceLine *line)
{
  if (g_str_has_prefix (line->body, "sched_switch"))
    return strstr (line->body, "next_prio=") == NULL
           && !(strstr (line->body, "==>") && g_str_has_suffix (line->body, "]"));
  return strstr (line->body, ": ") == NULL || g_str_has_suffix (line->body, "=")
         || g_str_has_suffix (line->body, "|");
}

static void
read_trace_line (Reader *self, const char *text)
{
  LsFtraceLine line;
  gboolean is_event = ls_ftrace_line_parse (&line, text);

  if (!self->lines.is_whole && (is_event ? stops_short (&line) : !is_remark (text)))
    self->is_cut = TRUE;
  else if (is_event)
    add_event (self, &line);
  else if (g_str_has_prefix (text, ENTRIES_HEADER))
    read_entry_counts (self, text + strlen (ENTRIES_HEADER));
  else if (is_remark (text) || read_loss (self, text))
    return;
  else if (g_str_has_prefix (text, "=> "))
    ls_lines_complain (&self->lines, LS_PROBLEM_UNREAD_PART, "stack trace");
  else
    ls_lines_complain (&self->lines,
                       self->may_continue ? LS_PROBLEM_UNREAD_PART : LS_PROBLEM_DAMAGED_TEXT, NULL);
}

static Block
classify_block (Reader *self, const char *first_line)
{
  LsFtraceLine line;

  if (g_str_has_prefix (first_line, LS_PROCESS_DUMP_TITLE))
    return BLOCK_PROCESSES;
  if (is_remark (first_line) || ls_ftrace_line_parse (&line, first_line))
    return BLOCK_EVENTS;
  /* Every page has a block in which systrace times itself. */
  if (strstr (first_line, "\"SYSTRACE\"") == NULL)
    ls_lines_complain (&self->lines, LS_PROBLEM_UNREAD_PART, NULL);
  return BLOCK_OTHER;
}

static void
read_page_line (Reader *self, char *text)
{
  if (self->place == LS_SYSTRACE_OUTSIDE)
    self->block = BLOCK_UNDECIDED;
  text = ls_systrace_unwrap (&self->place, text);
  if (text == NULL || *g_strstrip (text) == '\0')
    return;
  if (self->block == BLOCK_UNDECIDED)
    self->block = classify_block (self, text);
  if (self->block == BLOCK_EVENTS)
    read_trace_line (self, text);
  else if (self->block == BLOCK_PROCESSES)
    ls_process_dump_read_line (self->processes, &self->lists_threads, text);
}

static gboolean
read_lines (Reader *self, gboolean is_page, GError **error)
{
  while (ls_lines_next (&self->lines))
    {
      if (is_page)
        read_page_line (self, self->lines.text);
      else if (strlen (self->lines.text) < self->lines.length)
        ls_lines_complain (&self->lines, LS_PROBLEM_DAMAGED_TEXT, NULL);
      else
        read_trace_line (self, g_strstrip (self->lines.text));
    }
  if (!ls_lines_finish (&self->lines, !self->is_cut && self->place == LS_SYSTRACE_OUTSIDE, error))
    return FALSE;
  if (self->n_events == 0)
    {
      g_set_error_literal (
          error, LS_ERROR, LS_ERROR_EMPTY,
          _ ("This kernel trace holds no events that can be read. Record with events turned on, "
             "the “nop” tracer and without the latency format."));
      return FALSE;
    }
  ls_kernel_finish (self->kernel);
  return TRUE;
}

static gboolean
ftrace_text_read (LsImport *import, GError **error)
{
  gsize size;
  gboolean is_page = ls_systrace_is_page ((const char *) ls_source_peek (import->source, &size));
  g_autoptr (LsProcesses) processes = ls_processes_new (import->builder);
  g_autoptr (LsKernel) kernel = ls_kernel_new (import->builder, processes);
  g_autoptr (GString) thread_name = g_string_new (NULL);
  Reader reader = {
    .builder = import->builder, .processes = processes, .kernel = kernel, .thread_name = thread_name
  };
  gboolean has_succeeded;

  ls_lines_init (&reader.lines, import);
  ls_ftrace_body_init (&reader.body);
  has_succeeded = read_lines (&reader, is_page, error);
  ls_ftrace_body_clear (&reader.body);
  ls_lines_clear (&reader.lines);
  return has_succeeded;
}

/* "perf script" parts the name from the id with a space, so its tid of -1 looks like our dash. */
static gboolean
is_surely_event (const char *text)
{
  LsFtraceLine line;

  return ls_ftrace_line_parse (&line, text) && line.thread_name_length > 0
         && strchr (" /", line.thread_name[line.thread_name_length - 1]) == NULL;
}

static LsProbe
ftrace_text_probe (const char *head, gsize size)
{
  const char *at = head + strspn (head, " \t\r\n\xef\xbb\xbf");
  guint n_other_lines = 0;

  if (ls_systrace_is_page (head))
    return LS_PROBE_YES;
  /* JSON may quote a kernel trace. */
  if (*at == '{' || *at == '[')
    return LS_PROBE_NO;
  while (at < head + size && *at != '\0' && n_other_lines < MAX_PROBED_LINES)
    {
      gsize length = strcspn (at, "\r\n");
      g_autofree char *line = g_strndup (at, length);

      if (g_str_has_prefix (line, "# tracer: ") || is_surely_event (line))
        return LS_PROBE_YES;
      n_other_lines += !is_remark (line);
      at += length + strspn (at + length, " \t\r\n");
    }
  return LS_PROBE_NO;
}

const LsImporter ls_importer_ftrace_text = {
  .id = "ftrace-text",
  .title = N_ ("ftrace or systrace text"),
  .probe = ftrace_text_probe,
  .read = ftrace_text_read,
};
