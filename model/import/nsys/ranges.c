/* NVTX: the ranges, marks and names that a program gives itself. */
#include "model/import/nsys/report.h"

#include <string.h>

#define COLUMNS                                                                                    \
  LS_NSYS_SPAN_COLUMNS ("globalTid")                                                               \
  "eventType text textId domainId category uint64Value int64Value doubleValue uint32Value "        \
  "int32Value floatValue jsonText"
enum
{
  TYPE = LS_NSYS_FIRST_OWN_COLUMN,
  TEXT,
  TEXT_ID,
  DOMAIN_ID,
  FIRST_ARGUMENT,
};

/* Those "in text" were imported from an NVTXT file. */
enum
{
  TYPE_CATEGORY = 33,
  TYPE_MARK = 34,
  TYPE_PUSH = 35,
  TYPE_START = 37,
  TYPE_THREAD_NAME = 39,
  TYPE_PUSH_POP = 59,
  TYPE_START_END = 60,
  TYPE_MARK_IN_TEXT = 65,
  TYPE_PUSH_POP_IN_TEXT = 70,
  TYPE_START_END_IN_TEXT = 71,
  TYPE_DOMAIN_CREATE = 75,
  TYPE_DOMAIN_DESTROY = 76,
  TYPE_DEVICE_NAME = 97,
  TYPE_CONTEXT_NAME = 98,
  TYPE_STREAM_NAME = 99,
};

#define DEFAULT_DOMAIN "NVTX"
#define MAX_DOMAINS 4096
#define MAX_NAME_BYTES 4096

static char *
dup_text (const LsNsysReport *report, LsNsysRows *rows)
{
  const char *text = ls_nsys_rows_get_text (rows, TEXT);

  if (text == NULL || *text == '\0')
    text = ls_nsys_report_get_string (report, rows, TEXT_ID, "");
  return g_strndup (text, strnlen (text, MAX_NAME_BYTES));
}

static char *
dup_domain_key (const LsNsysSpan *span, LsNsysRows *rows)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, span->pid,
                          ls_nsys_rows_get_integer (rows, DOMAIN_ID, 0));
}

/* PyTorch appends counters to each name, which would make every call a hotspot of its own. */
static void
move_details (char *name, LsArguments *arguments)
{
  static const char *const starts[] = { ", seq = ", ", op_id = ", ", sizes = " };

  for (char *comma = strchr (name, ','); comma != NULL; comma = strchr (comma + 1, ','))
    for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
      if (g_str_has_prefix (comma, starts[i]))
        {
          ls_arguments_add_text (arguments, "details", comma + strlen (", "), -1);
          *comma = '\0';
          return;
        }
}

/* Returns the name of the event's domain. */
static const char *
describe (LsNsysReport *report, GHashTable *domains, LsNsysRows *rows, LsNsysSpan *span)
{
  g_autofree char *name = dup_text (report, rows);
  g_autofree char *key = dup_domain_key (span, rows);
  const char *domain = g_hash_table_lookup (domains, key);

  if (domain == NULL || *domain == '\0')
    domain = DEFAULT_DOMAIN;
  move_details (name, report->arguments);
  ls_nsys_rows_add_arguments (rows, FIRST_ARGUMENT, report->arguments);
  span->start.args = ls_arguments_store (report->arguments, report->builder);
  span->start.label = ls_builder_intern_label (report->builder, name, domain, LS_LABEL_SLICE);
  return domain;
}

static void
name_thread (LsNsysReport *report, LsNsysRows *rows, const LsNsysSpan *span)
{
  g_autofree char *name = dup_text (report, rows);

  /* First, so that the system's name for it is the one replaced. */
  ls_nsys_report_get_thread (report, span);
  ls_processes_name_thread (report->processes, span->pid, span->tid, name);
}

static void
add_event (LsNsysReport *report, GHashTable *domains, LsNsysRows *rows, LsNsysSpan *span)
{
  switch (ls_nsys_rows_get_integer (rows, TYPE, 0))
    {
    case TYPE_MARK:
    case TYPE_MARK_IN_TEXT:
      describe (report, domains, rows, span);
      ls_builder_add_instant (report->builder, ls_nsys_report_get_thread (report, span),
                              &span->start);
      break;
    case TYPE_PUSH:
    case TYPE_PUSH_POP:
    case TYPE_PUSH_POP_IN_TEXT:
      describe (report, domains, rows, span);
      ls_nsys_report_add_slice (report, ls_nsys_report_get_thread (report, span), span);
      break;
    case TYPE_START:
    case TYPE_START_END:
    case TYPE_START_END_IN_TEXT:
      ls_nsys_report_add_async (report, describe (report, domains, rows, span), span);
      break;
    case TYPE_THREAD_NAME:
      name_thread (report, rows, span);
      break;
    case TYPE_DOMAIN_CREATE:
      if (g_hash_table_size (domains) < MAX_DOMAINS)
        g_hash_table_insert (domains, dup_domain_key (span, rows), dup_text (report, rows));
      break;
    case TYPE_CATEGORY:
    case TYPE_DOMAIN_DESTROY:
    case TYPE_DEVICE_NAME:
    case TYPE_CONTEXT_NAME:
    case TYPE_STREAM_NAME:
      break;
    default:
      ls_nsys_report_add_problem (report, LS_PROBLEM_UNKNOWN_EVENT);
    }
}

void
ls_nsys_read_ranges (LsNsysReport *report)
{
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, "NVTX_EVENTS", COLUMNS, NULL);
  g_autoptr (GHashTable) domains = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  LsNsysSpan span;

  while (ls_nsys_rows_next (rows))
    if (ls_nsys_report_read_span (report, rows, &span))
      add_event (report, domains, rows, &span);
}
