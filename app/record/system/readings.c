#include "app/record/system/readings.h"

#include <glob.h>

#include "app/record/proc-files.h"

void
ls_session_add_counter (LsSession *session, int pid, const char *name, gint64 time_ns, double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  ls_journal_write (
      session->journal,
      (LsEntry){ (guint32) strlen (name), LS_ENTRY_COUNTER, !isnan (value), pid, pid, time_ns },
      &bits, name);
}

double
ls_parse_amount (const char *text)
{
  static const struct
  {
    const char *name;
    double scale;
  } units[] = { { "kB", 0x1p10 },  { "KiB", 0x1p10 }, { "MiB", 0x1p20 },
                { "GiB", 0x1p30 }, { "KHz", 1e3 },    { "MHz", 1e6 } };
  char *end;
  double number;

  if (text == NULL)
    return NAN;
  text += strspn (text, " \t");
  if (!g_ascii_isdigit (*text))
    return NAN;
  number = (double) g_ascii_strtoull (text, &end, 10);
  for (gsize i = 0; i < G_N_ELEMENTS (units) && *end == ' '; i++)
    if (strncmp (end + 1, units[i].name, strlen (units[i].name)) == 0)
      return number * units[i].scale;
  return number;
}

double
ls_find_amount (const char *text, const char *key)
{
  g_autofree char *value = ls_proc_dup_value (text, key);

  return ls_parse_amount (value);
}

GStrv
ls_list_paths (const char *folder, const char *pattern)
{
  g_autofree char *whole = g_build_filename (folder, pattern, NULL);
  glob_t found = { 0 };
  GStrv paths =
      glob (whole, 0, NULL, &found) == 0 ? g_strdupv (found.gl_pathv) : g_new0 (char *, 1);

  globfree (&found);
  return paths;
}
