#include "model/analysis/summary/notices.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#include "model/base/text.h"

#define MAX_NOTICES 16
#define MAX_NOTICE_CHARACTERS 600
#define SIGNAL_PREFIX "signal "
/* A shell whose last command was ended by a signal exits with this plus its number. */
#define SHELL_SIGNAL_BASE 128

/* 0 for anything else. */
static int
parse_number (const char *text)
{
  gint64 number = 0;

  if (text != NULL)
    g_ascii_string_to_signed (text, 10, 0, G_MAXUINT8, &number, NULL);
  return (int) number;
}

static int
parse_signal (const char *status)
{
  return status != NULL && g_str_has_prefix (status, SIGNAL_PREFIX)
             ? parse_number (status + strlen (SIGNAL_PREFIX))
             : 0;
}

gboolean
ls_exit_status_is_on_request (const char *status)
{
  int number =
      parse_signal (status) ? parse_signal (status) : parse_number (status) - SHELL_SIGNAL_BASE;

  return number == SIGTERM || number == SIGINT || number == SIGHUP;
}

gboolean
ls_exit_status_is_failure (const char *status)
{
  return (parse_signal (status) != 0 || parse_number (status) != 0)
         && !ls_exit_status_is_on_request (status);
}

static char *
describe_failure (const char *status)
{
  int number = parse_signal (status);

  if (number == SIGKILL)
    return g_strdup (_ ("The program was killed, by a user or for lack of memory (signal 9)."));
  if (number != 0)
    return g_strdup_printf (_ ("The program crashed with signal %1$d (%2$s)."), number,
                            g_strsignal (number));
  return g_strdup_printf (_ ("The program failed with exit status %d."), parse_number (status));
}

char *
ls_capture_dup_program_failure (const LsCapture *capture)
{
  for (guint i = 0; i < capture->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

      if (g_str_equal (property->key, LS_EXIT_STATUS_PROPERTY)
          && ls_exit_status_is_failure (property->value))
        return describe_failure (property->value);
    }
  return NULL;
}

/* A capture holds its notices in English. One that has a name or a number in it stays so. */
static char *
dup_translated (const char *notice)
{
  const char *end = strstr (notice, ". ");
  g_autofree char *with_advice =
      end ? g_strdup_printf ("%.*s. %%s", (int) (end - notice), notice) : NULL;
  GString *text;

  if (end == NULL || g_str_equal (_ (with_advice), with_advice))
    return g_strdup (*notice != '\0' ? _ (notice) : "");
  text = g_string_new (_ (with_advice));
  g_string_replace (text, "%s", end[2] != '\0' ? _ (end + 2) : "", 1);
  return g_string_free (text, FALSE);
}

GPtrArray *
ls_capture_list_notices (const LsCapture *capture)
{
  GPtrArray *notices = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < capture->properties->len && notices->len < MAX_NOTICES; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

      if (g_str_equal (property->key, LS_NOTICE_PROPERTY))
        {
          g_autofree char *line = ls_text_dup_line (property->value, MAX_NOTICE_CHARACTERS);

          g_ptr_array_add (notices, dup_translated (line));
        }
    }
  return notices;
}
