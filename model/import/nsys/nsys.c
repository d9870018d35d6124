/* Reads the SQLite export of an NVIDIA Nsight Systems report. Any table or column may be missing.
 */
#include "model/base/error.h"
#include "model/import/nsys/report.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAGIC "SQLite format 3"
#define STRING_TABLE "StringIds"
#define MAX_PROPERTY_BYTES 1024

/* The schema may lie anywhere, and another program's database deserves a message of its own. */
static LsProbe
probe (const char *head, gsize size)
{
  if (size < sizeof MAGIC || memcmp (head, MAGIC, sizeof MAGIC) != 0)
    return LS_PROBE_NO;
  for (gsize i = 0; i + strlen (STRING_TABLE) <= size; i++)
    if (memcmp (head + i, STRING_TABLE, strlen (STRING_TABLE)) == 0)
      return LS_PROBE_YES;
  return LS_PROBE_MAYBE;
}

/* Only these are taken: the same table holds the user's environment variables. */
static void
read_properties (LsNsysReport *report)
{
  static const struct
  {
    const char *name, *key;
  } properties[] = {
    { "CpuDescription", "CPU" },
    { "OsDescription", "System" },
    { "NvDriverVersion", "NVIDIA driver" },
    { "CudaDriverVersion", "CUDA driver" },
  };
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, "TARGET_INFO_SYSTEM_ENV", "name value", NULL);
  gboolean is_taken[G_N_ELEMENTS (properties)] = { FALSE };

  while (ls_nsys_rows_next (rows))
    for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
      if (!is_taken[i] && g_strcmp0 (ls_nsys_rows_get_text (rows, 0), properties[i].name) == 0)
        {
          g_autofree char *text = g_strndup (ls_nsys_rows_get_text (rows, 1), MAX_PROPERTY_BYTES);
          g_autofree char *value = text ? g_utf8_make_valid (text, -1) : NULL;

          is_taken[i] = value != NULL && *value != '\0';
          if (is_taken[i])
            ls_builder_add_property (report->builder, properties[i].key, value);
        }
}

static void
report_unread_tables (LsNsysReport *report)
{
  /* The profiler's log, and what the calls that are shown say already. */
  static const char *const needless[] = { "DIAGNOSTIC_EVENT", "CUPTI_ACTIVITY_KIND_SYNCHRONIZATION",
                                          "CUPTI_ACTIVITY_KIND_CUDA_EVENT", NULL };
  guint count;
  g_autofree char *names = ls_nsys_database_dup_unread (report->database, needless, &count);
  LsProblem problem = {
    .kind = LS_PROBLEM_UNREAD_PART, .count = count, .offset = LS_NO_OFFSET, .detail = names
  };

  if (names != NULL)
    ls_builder_add_problem (report->builder, &problem);
}

static gboolean
read_file (LsImport *import, GError **error)
{
  g_autoptr (LsNsysDatabase) database = ls_nsys_database_open (import, error);
  g_autoptr (LsNsysReport) report = NULL;

  if (database == NULL)
    return FALSE;
  if (!ls_nsys_database_has_table (database, STRING_TABLE)
      && !ls_nsys_database_has_table (database, "NVTX_EVENTS"))
    {
      g_set_error_literal (
          error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
          _ ("This is an SQLite database, but not one from Nsight Systems. Make one with “nsys "
             "export --type sqlite”, or export your profile as Chrome JSON or for Perfetto."));
      return FALSE;
    }
  report = ls_nsys_report_new (database, import->builder);
  read_properties (report);
  ls_nsys_read_gpu_work (report);
  /* Ranges come before calls, so that of two equal spans the range is the outer one. */
  ls_nsys_read_ranges (report);
  ls_nsys_read_calls (report);
  ls_nsys_read_scheduling (report);
  ls_nsys_read_samples (report);
  report_unread_tables (report);
  return ls_import_go_on_at (import, 1, error);
}

const LsImporter ls_importer_nsys = {
  .id = "nsys",
  .title = N_ ("Nsight Systems export"),
  .probe = probe,
  .read = read_file,
};
