/* The two kinds of line that "perf script" prints: the heading of a sample or record, and a frame.
 *
 *   [COMM] [[PID/]TID] [[CPU]] [MISC] [DATE] [TIME:] [PERIOD] [EVENT:] [REST]
 *   <tab>ADDRESS [SYMBOL[+OFFSET]] [(MODULE)]
 *
 * Every field is optional and a thread's name may hold anything, so a heading is read outwards from
 * its most distinctive field. Where two fields look alike, the width of their columns decides. */
#pragma once

#include "model/import/processes.h"

#define LS_PERF_RECORD_PREFIX "PERF_RECORD_"

/* A part of a line; not NUL-terminated. */
typedef struct
{
  const char *start;
  gsize length;
} LsPerfText;

/* The most distinctive field of a heading, from the least to the most. */
typedef enum
{
  LS_PERF_ANCHOR_NONE,
  LS_PERF_ANCHOR_NAME,
  LS_PERF_ANCHOR_NUMBER, /* a thread id or an address */
  LS_PERF_ANCHOR_EVENT,
  LS_PERF_ANCHOR_TIME,
  LS_PERF_N_ANCHORS,
} LsPerfAnchor;

typedef struct
{
  LsPerfAnchor anchor;
  LsPerfText thread_name;
  gint64 pid; /* these three may be LS_UNKNOWN_ID */
  gint64 tid;
  gint64 cpu;
  gint64 time_ns;     /* 0 if there is none; LS_NO_TIME if it is out of range */
  guint64 period;     /* 1 if there is none */
  LsPerfText event;   /* without its colon */
  const char *record; /* what follows LS_PERF_RECORD_PREFIX; NULL for a sample */
  LsPerfText details; /* such as a tracepoint's fields */
  LsPerfText frame;   /* where the sample was taken, if it is on this line */
} LsPerfHeading;

typedef struct
{
  LsPerfText address;
  LsPerfText symbol;   /* without its offset */
  LsPerfText module;   /* without its folder; empty for an inlined function */
  gboolean has_module; /* or the mark of inlining in its place */
} LsPerfFrame;

/* The results point into @line, which is NUL-terminated. */
LsPerfHeading ls_perf_parse_heading (const char *line);
gboolean ls_perf_parse_frame (LsPerfText text, LsPerfFrame *frame);

/* "  PATH:NUMBER [(inlined)]", which follows a frame. Where perf knows no line it prints "??:0" or
 * "MODULE[ADDRESS]", and *@number is 0. */
gboolean ls_perf_parse_source_line (LsPerfText text, LsPerfText *path, guint64 *number);
/* Reads a process or thread id at *@at, after any spaces, and moves past it. */
gboolean ls_perf_take_id (const char **at, gint64 *id);

/* Replaces the content of @buffer, and returns it. */
static inline const char *
ls_perf_text_copy (LsPerfText text, GString *buffer)
{
  return g_string_append_len (g_string_truncate (buffer, 0), text.start, (gssize) text.length)->str;
}
