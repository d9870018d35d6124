/* The text that "perf script" prints. A sample is a heading, then its frames if it has a stack; it
 * ends with a blank line, the next heading or the file. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/import/perf-script/records.h"
#include "model/import/perf-script/stack.h"
#include "model/import/perf-script/survey.h"
#include "model/import/perf-script/tracepoints.h"

#define UNNAMED_EVENT "samples"

/* What the line before was, or was a part of. */
typedef enum
{
  AFTER_NOTHING,
  AFTER_BLANK,
  AFTER_HEADING,
  AFTER_HEADING_WITH_FRAME,
  AFTER_FRAME,
  AFTER_RECORD,
  AFTER_SKIPPED_SAMPLE,
} Place;

typedef struct
{
  LsBuilder *builder;
  LsLines *lines;
  LsPerfRecords *records;
  LsPerfTracepoints *tracepoints;
  LsPerfStack *stack;
  GString *event_name;   /* scratch space */
  LsPerfAnchor anchor;   /* the least that this file's headings have */
  guint seen_properties; /* a bit for each */

  Place place;
  LsTrack *thread; /* of the sample being read; NULL if there is none */
  LsSample sample;
} Reader;

static const struct
{
  const char *prefix;
  const char *key;
} properties[] = {
  { "# captured on", "Captured on" },   { "# hostname", "Host" },
  { "# os release", "Kernel" },         { "# perf version", "perf version" },
  { "# arch", "Architecture" },         { "# cpudesc", "CPU" },
  { "# nrcpus online", "CPUs online" }, { "# cmdline", "Command line" },
};

static void
read_comment (Reader *self, char *line)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (g_str_has_prefix (line, properties[i].prefix) && !(self->seen_properties & 1u << i))
      {
        char *rest = g_strchug (line + strlen (properties[i].prefix));
        g_autofree char *value = *rest == ':' ? g_utf8_make_valid (rest + 1, -1) : NULL;

        if (value == NULL)
          return;
        self->seen_properties |= 1u << i;
        ls_builder_add_property (self->builder, properties[i].key, g_strstrip (value));
      }
}

static void
end_sample (Reader *self, Place place)
{
  if (self->thread != NULL)
    {
      self->sample.stack = ls_perf_stack_intern (self->stack);
      ls_builder_add_sample (self->builder, self->thread, &self->sample);
    }
  ls_perf_stack_reset (self->stack);
  self->thread = NULL;
  self->place = place;
}

static void
begin_sample (Reader *self, const LsPerfHeading *heading)
{
  const char *event = ls_perf_text_copy (heading->event, self->event_name);
  LsPerfFrame frame;

  self->thread = ls_perf_records_get_thread (self->records, heading);
  self->sample = (LsSample){
    .time_ns = heading->time_ns,
    .event = ls_builder_intern_label (self->builder, *event ? event : UNNAMED_EVENT, "",
                                      LS_LABEL_SAMPLED_EVENT),
    .weight = heading->period,
    .is_idle = heading->tid == 0,
  };
  ls_perf_tracepoints_add (self->tracepoints, heading, self->lines->offset);
  self->place = AFTER_HEADING;
  if (heading->frame.length > 0 && ls_perf_parse_frame (heading->frame, &frame))
    {
      ls_perf_stack_add_caller (self->stack, &frame);
      self->place = AFTER_HEADING_WITH_FRAME;
    }
}

static gboolean
read_heading (Reader *self, const LsPerfHeading *heading)
{
  if (heading->anchor == LS_PERF_ANCHOR_TIME)
    self->anchor = LS_PERF_ANCHOR_TIME;
  if (heading->record != NULL && g_str_has_prefix (heading->record, "SWITCH"))
    ls_perf_tracepoints_ignore_switches (self->tracepoints);
  end_sample (self, heading->record ? AFTER_RECORD : AFTER_SKIPPED_SAMPLE);
  if (heading->time_ns == LS_NO_TIME)
    ls_lines_complain (self->lines, LS_PROBLEM_INVALID_EVENT, "the time is out of range");
  else if (heading->record != NULL)
    return ls_perf_records_add (self->records, heading);
  else
    begin_sample (self, heading);
  return TRUE;
}

static gboolean
read_frame (Reader *self)
{
  LsPerfFrame frame;

  if (self->place == AFTER_RECORD || self->place == AFTER_SKIPPED_SAMPLE)
    return TRUE;
  if (!ls_perf_parse_frame ((LsPerfText){ self->lines->text, self->lines->length }, &frame))
    return FALSE;
  /* With no fields but the frame's, the heading is an empty line. */
  if (self->place == AFTER_BLANK && self->anchor == LS_PERF_ANCHOR_NONE)
    {
      LsPerfHeading empty = ls_perf_parse_heading ("");

      begin_sample (self, &empty);
    }
  if (self->thread == NULL)
    return FALSE;
  /* Above a stack, what looked like the heading's frame was a data address. */
  if (self->place == AFTER_HEADING_WITH_FRAME)
    ls_perf_stack_reset (self->stack);
  self->place = AFTER_FRAME;
  if (!ls_perf_stack_add_caller (self->stack, &frame))
    ls_lines_complain (self->lines, LS_PROBLEM_UNREAD_PART, "an outer frame of a very deep stack");
  return TRUE;
}

static gboolean
read_source_line (Reader *self)
{
  LsPerfText path;
  guint64 number;

  if ((self->place != AFTER_FRAME && self->place != AFTER_HEADING_WITH_FRAME)
      || !ls_perf_parse_source_line ((LsPerfText){ self->lines->text, self->lines->length }, &path,
                                     &number))
    return FALSE;
  ls_perf_stack_set_line (self->stack, path, number);
  return TRUE;
}

static gboolean
is_heading (const Reader *self, const LsPerfHeading *heading)
{
  return heading->anchor != LS_PERF_ANCHOR_NONE
         && (heading->anchor >= self->anchor || heading->record != NULL);
}

/* FALSE if the line is damaged. */
static gboolean
read_line (Reader *self)
{
  char *line = self->lines->text;
  LsPerfHeading heading;

  if (strlen (line) != self->lines->length)
    return FALSE;
  if (line[strspn (line, " \t")] == '\0')
    {
      end_sample (self, AFTER_BLANK);
      return TRUE;
    }
  if (*line == '\t')
    return read_frame (self);
  heading = ls_perf_parse_heading (line);
  /* A thread's name may start with the same sign. */
  if (*line == '#' && (line[1] == ' ' || heading.anchor != LS_PERF_ANCHOR_TIME))
    {
      read_comment (self, line);
      return TRUE;
    }
  if (is_heading (self, &heading))
    return read_heading (self, &heading);
  if ((*line != ' ' && *line != '|') || self->thread == NULL)
    return FALSE;
  if (read_source_line (self))
    return TRUE;
  /* Pasting turns a frame's tab into spaces. */
  if (self->place != AFTER_HEADING_WITH_FRAME && read_frame (self))
    return TRUE;
  /* A heading without a stack is indented too, and a damaged one must not pass for a note. */
  if (self->place == AFTER_HEADING_WITH_FRAME && strspn (line, " ") > strlen ("  "))
    return FALSE;
  ls_lines_complain (self->lines, LS_PROBLEM_UNREAD_PART, "source code or registers");
  return TRUE;
}

/* Without its line ending, a line is only known to be whole if a module closes it. */
static gboolean
is_cut (const LsLines *lines)
{
  LsPerfText text = { lines->text, lines->length };
  LsPerfFrame frame;

  if (lines->is_whole || lines->length == 0)
    return FALSE;
  if (*lines->text != '\t' && ls_perf_parse_heading (lines->text).frame.length > 0)
    text = ls_perf_parse_heading (lines->text).frame;
  return !ls_perf_parse_frame (text, &frame) || !frame.has_module;
}

/* FALSE if the text is cut short. */
static gboolean
read_lines (Reader *self)
{
  gboolean was_sound = TRUE;
  gboolean is_whole = TRUE;

  while (ls_lines_next (self->lines))
    {
      gboolean is_sound;

      is_whole = !is_cut (self->lines);
      /* A stack without its outer frames would be charged to the wrong callers. */
      if (!is_whole && *self->lines->text == '\t')
        self->thread = NULL;
      is_sound = !is_whole || read_line (self);
      if (!is_sound && was_sound)
        ls_lines_complain (self->lines, LS_PROBLEM_DAMAGED_TEXT, NULL);
      if (!is_sound && self->thread == NULL)
        self->place = AFTER_NOTHING;
      was_sound = is_sound;
    }
  end_sample (self, AFTER_NOTHING);
  ls_perf_tracepoints_finish (self->tracepoints);
  return is_whole;
}

static gboolean
perf_script_read (LsImport *import, GError **error)
{
  gsize size;
  LsPerfSurvey survey = ls_perf_survey ((const char *) ls_source_peek (import->source, &size));
  g_auto (LsLines) lines = { 0 };
  g_autoptr (LsProcesses) processes = ls_processes_new (import->builder);
  g_autoptr (LsPerfRecords) records = ls_perf_records_new (import->builder, processes, &lines);
  g_autoptr (LsPerfTracepoints) tracepoints = ls_perf_tracepoints_new (import->builder, processes);
  g_autoptr (LsPerfStack) stack = ls_perf_stack_new (import->builder);
  g_autoptr (GString) event_name = g_string_new (NULL);
  Reader reader = {
    import->builder, &lines, records, tracepoints, stack, event_name, survey.anchor
  };

  ls_lines_init (&lines, import);
  return ls_lines_finish (&lines, read_lines (&reader), error);
}

static LsProbe
perf_script_probe (const char *head, gsize size)
{
  return ls_perf_survey (head).score;
}

const LsImporter ls_importer_perf_script = {
  .id = "perf-script",
  .title = N_ ("perf script text"),
  .probe = perf_script_probe,
  .read = perf_script_read,
};
