#include "model/import/ftrace-text/event-line.h"

#include "model/base/decimal.h"
#include "model/store/capture.h"

#include <string.h>

#define DIGITS "0123456789"
#define DECIMAL 10
#define MAX_ID_DIGITS 10
#define MAX_CPU_DIGITS 4
#define MAX_NAME_BYTES 15
/* The processor's column starts within this many bytes. */
#define MAX_LEAD_BYTES 128
#define NS_DIGITS 9
/* In the flags: z, h and s stand for the three kinds of interrupt. */
#define CONTEXT_COLUMN 2

static const char *
skip_spaces (const char *text)
{
  return text + strspn (text, " \t");
}

static const char *
skip_back (const char *start, const char *end, const char *characters)
{
  while (end > start && strchr (characters, end[-1]) != NULL)
    end--;
  return end;
}

static gint64
read_id (const char *text)
{
  text = skip_spaces (text);
  return strspn (text, DIGITS) <= MAX_ID_DIGITS && *text != '-'
             ? g_ascii_strtoll (text, NULL, DECIMAL)
             : 0;
}

/* trace-cmd puts "instance: " before the name for a buffer other than the main one. */
static const char *
skip_instance (const char *name, const char *end)
{
  const char *colon = end - name > MAX_NAME_BYTES ? g_strstr_len (name, end - name, ": ") : NULL;

  return colon ? skip_spaces (colon + 1) : name;
}

/* Reads "name-tid (tgid) " from its end, where it is not ambiguous. */
static gboolean
parse_task (LsFtraceLine *self, const char *start, const char *end)
{
  const char *digits;

  self->pid = 0;
  end = skip_back (start, end, " \t");
  if (end > start && end[-1] == ')')
    {
      end = skip_back (start, end - 1, DIGITS "- ");
      if (end == start || end[-1] != '(')
        return FALSE;
      self->pid = read_id (end);
      end = skip_back (start, end - 1, " \t");
    }
  digits = skip_back (start, end, DIGITS);
  if (digits == end || digits == start || digits[-1] != '-')
    return FALSE;
  self->tid = read_id (digits);
  self->thread_name = skip_instance (start, digits - 1);
  self->thread_name_length = (gsize) (digits - 1 - self->thread_name);
  return TRUE;
}

static gboolean
parse_time (LsFtraceLine *self, const char *text)
{
  gsize length = strspn (text, DIGITS ".");
  LsDecimal time;

  self->counts_ticks = memchr (text, '.', length) == NULL;
  if (text[length] != ':'
      || !ls_decimal_parse (text, length, self->counts_ticks ? 0 : NS_DIGITS, &time))
    return FALSE;
  self->time_ns = ls_decimal_round (time);
  self->body = skip_spaces (text + length + 1);
  return self->time_ns <= LS_TIME_MAX && *self->body != '\0';
}

static gboolean
parse_from_cpu (LsFtraceLine *self, const char *text)
{
  gsize length = strspn (text, DIGITS);

  if (length == 0 || length > MAX_CPU_DIGITS || text[length] != ']')
    return FALSE;
  self->cpu = (guint) read_id (text);
  self->is_in_interrupt = FALSE;
  text = skip_spaces (text + length + 1);
  if (parse_time (self, text))
    return TRUE;
  length = strcspn (text, " \t");
  self->is_in_interrupt = length > CONTEXT_COLUMN && strchr ("zZhHs", text[CONTEXT_COLUMN]) != NULL;
  return parse_time (self, skip_spaces (text + length));
}

gboolean
ls_ftrace_line_parse (LsFtraceLine *self, const char *text)
{
  const char *start = skip_spaces (text);

  for (const char *bracket = strchr (start, '[');
       bracket != NULL && bracket - start < MAX_LEAD_BYTES; bracket = strchr (bracket + 1, '['))
    if (parse_task (self, start, bracket) && parse_from_cpu (self, bracket + 1))
      return TRUE;
  return FALSE;
}
