/* Folded stacks: each line is "outermost;...;innermost COUNT". There are no times and no threads.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "model/base/decimal.h"
#include "model/import/lines.h"
#include "model/import/processes.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define PROBED_LINES 64
/* Keeps every sum of counts exact, also for those who read machine output into doubles. */
#define MAX_TOTAL_COUNT (G_GINT64_CONSTANT (1) << 53)

/* What the first lines of a file look like. */
typedef struct
{
  guint n_counted;
  guint n_counted_twice;
  guint n_nested;
  guint n_other;
} Survey;

typedef struct
{
  LsBuilder *builder;
  LsLines *lines;
  LsTrack *track;
  guint32 event;
  gboolean is_differential; /* lines end with a count before and a count after */
  gint64 total_count;
} Reader;

static gsize
trim_end (const char *text, gsize length)
{
  while (length > 0 && g_ascii_isspace (text[length - 1]))
    length--;
  return length;
}

/* Takes the last word off @text, if it is a count. */
static gboolean
take_count (const char *text, gsize *length, LsDecimal *count)
{
  gsize start = *length;

  while (start > 0 && !g_ascii_isspace (text[start - 1]))
    start--;
  if (start == 0 || !g_ascii_isdigit (text[start])
      || !ls_decimal_parse (text + start, *length - start, 0, count))
    return FALSE;
  *length = trim_end (text, start);
  return TRUE;
}

static gboolean
is_binary (const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (g_ascii_iscntrl (text[i]) && text[i] != '\t')
      return TRUE;
  return FALSE;
}

static void
survey_line (Survey *survey, const char *text, gsize length)
{
  LsDecimal count;

  /* A table's row, "a; b; 3", has a separator before its last number. */
  if (is_binary (text, length) || !take_count (text, &length, &count)
      || (length > 0 && strchr (",:=", text[length - 1]) != NULL && !memchr (text, ';', length))
      || (length > 0 && text[length - 1] == ';' && memmem (text, length, "; ", 2) != NULL))
    {
      survey->n_other++;
      return;
    }
  survey->n_counted++;
  survey->n_nested += length > 0 && memchr (text, ';', length - 1) != NULL;
  survey->n_counted_twice += take_count (text, &length, &count);
}

static Survey
survey_head (const char *head, gsize size)
{
  const char *at = head + (g_str_has_prefix (head, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);
  Survey survey = { 0 };

  while (*at != '\0' && survey.n_counted + survey.n_other < PROBED_LINES)
    {
      const char *end = at + strcspn (at, "\r\n");
      gsize length = trim_end (at, (gsize) (end - at));

      /* The last line may be cut, by the end of the head if not of the file. */
      if (end == head + size && survey.n_nested > 0)
        break;
      if (length > 0 && *at != '#')
        survey_line (&survey, at, length);
      at = end + strspn (end, "\r\n");
    }
  return survey;
}

static LsProbe
folded_probe (const char *head, gsize size)
{
  Survey survey = survey_head (head, size);

  if (survey.n_nested > survey.n_other)
    return LS_PROBE_YES;
  if (survey.n_counted > 0 && survey.n_other == 0 && strlen (head) == size)
    return LS_PROBE_MAYBE;
  return LS_PROBE_NO;
}

/* The name stays as written, as the flame graph tools show it. */
static guint32
intern_function (LsBuilder *builder, const char *name)
{
  const char *tick = strchr (name, '`');
  g_autofree char *module = tick ? g_strndup (name, (gsize) (tick - name)) : NULL;
  const char *implied = g_str_has_suffix (name, "_[k]") ? "[kernel.kallsyms]" : "";

  return ls_builder_intern_label (builder, name, module ? module : implied, LS_LABEL_FUNCTION);
}

static guint32
intern_stack (LsBuilder *builder, char *frames)
{
  guint32 stack = 0;

  while (frames != NULL)
    {
      const char *name = g_strstrip (strsep (&frames, ";"));

      if (*name != '\0')
        stack = ls_builder_intern_stack (builder, stack, intern_function (builder, name));
    }
  return stack;
}

/* FALSE if the line is no folded stack. */
static gboolean
read_line (Reader *self)
{
  char *text = self->lines->text;
  gsize length = trim_end (text, self->lines->length);
  LsSample sample = { .event = self->event, .is_repeated = TRUE };
  LsDecimal count;
  LsDecimal count_before;

  if (length == 0 || *text == '#')
    return TRUE;
  if (memchr (text, '\0', length) != NULL || !take_count (text, &length, &count)
      || ls_decimal_round (count) > MAX_TOTAL_COUNT - self->total_count)
    return FALSE;
  if (self->is_differential && take_count (text, &length, &count_before))
    ls_lines_complain (self->lines, LS_PROBLEM_UNREAD_PART, "the first of two counts");
  if (count.millionths != 0)
    ls_lines_complain (self->lines, LS_PROBLEM_UNREAD_PART, "the fraction of a count");
  sample.weight = (guint64) ls_decimal_round (count);
  if (sample.weight == 0)
    return TRUE;
  text[length] = '\0';
  sample.stack = intern_stack (self->builder, text);
  self->total_count += (gint64) sample.weight;
  ls_builder_add_sample (self->builder, self->track, &sample);
  return TRUE;
}

static gboolean
folded_read (LsImport *import, GError **error)
{
  gsize size;
  const char *head = (const char *) ls_source_peek (import->source, &size);
  Survey survey = survey_head (head, size);
  g_autoptr (LsProcesses) processes = ls_processes_new (import->builder);
  const LsGroup *system = ls_processes_get_group (processes, LS_UNKNOWN_ID);
  g_auto (LsLines) lines = { 0 };
  Reader reader = {
    .builder = import->builder,
    .lines = &lines,
    .track = ls_processes_get_named (processes, system, LS_LANE_THREAD, "All threads"),
    .event = ls_builder_intern_label (import->builder, "samples", "", LS_LABEL_SAMPLED_EVENT),
    /* A lone line may as well end with a frame such as "Worker 2". */
    .is_differential = survey.n_counted > 1 && survey.n_counted_twice == survey.n_counted,
  };
  gboolean was_sound = TRUE;
  gboolean is_whole = TRUE;

  ls_lines_init (&lines, import);
  while (ls_lines_next (&lines))
    {
      gboolean is_sound = read_line (&reader);

      is_whole = is_sound || lines.is_whole;
      if (!is_sound && was_sound && is_whole)
        ls_lines_complain (&lines, LS_PROBLEM_DAMAGED_TEXT, "no usable count ends the line");
      was_sound = is_sound;
    }
  return ls_lines_finish (&lines, is_whole, error);
}

const LsImporter ls_importer_folded = {
  .id = "folded",
  .title = N_ ("Folded stacks"),
  .probe = folded_probe,
  .read = folded_read,
};
