#include "model/import/ftrace-text/page.h"

#include <string.h>

#define ELEMENT_START "<script class=\"trace-data\""
#define STRING_START "var linuxPerfData = \""

gboolean
ls_systrace_is_page (const char *head)
{
  static const char *const openings[] = { "<!doctype html", "<html", "<!--", "<head", "<script" };
  const char *first = head + strspn (head, " \t\r\n\xef\xbb\xbf");

  for (gsize i = 0; i < G_N_ELEMENTS (openings); i++)
    if (g_ascii_strncasecmp (first, openings[i], strlen (openings[i])) == 0)
      return strstr (head, "Android System Trace") != NULL || strstr (head, ELEMENT_START) != NULL
             || strstr (head, STRING_START) != NULL;
  return FALSE;
}

static char *
unwrap_element (LsSystracePlace *place, char *line)
{
  char *end = strstr (line, "</script>");

  if (end != NULL)
    {
      *end = '\0';
      *place = LS_SYSTRACE_OUTSIDE;
    }
  return line;
}

/* Each line of the string ends with \n\, and the last with a quote. */
static char *
unwrap_string (LsSystracePlace *place, char *line)
{
  if (g_str_has_suffix (g_strchomp (line), "\";"))
    {
      line[strlen (line) - strlen ("\";")] = '\0';
      *place = LS_SYSTRACE_OUTSIDE;
    }
  else if (g_str_has_suffix (line, "\\"))
    line[strlen (line) - 1] = '\0';
  if (g_str_has_suffix (line, "\\n"))
    line[strlen (line) - strlen ("\\n")] = '\0';
  return line;
}

char *
ls_systrace_unwrap (LsSystracePlace *place, char *line)
{
  if (*place == LS_SYSTRACE_OUTSIDE)
    {
      line += strspn (line, " \t");
      if (g_str_has_prefix (line, STRING_START))
        {
          *place = LS_SYSTRACE_IN_STRING;
          line += strlen (STRING_START);
        }
      else if (g_str_has_prefix (line, ELEMENT_START) && strchr (line, '>') != NULL)
        {
          *place = LS_SYSTRACE_IN_ELEMENT;
          line = strchr (line, '>') + 1;
        }
      else
        return NULL;
    }
  return *place == LS_SYSTRACE_IN_STRING ? unwrap_string (place, line)
                                         : unwrap_element (place, line);
}
