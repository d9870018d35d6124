/* What the subcommands of lanescope-cli share. */
#pragma once

#include "model/export/table-writer.h"
#include "model/query/scope.h"

typedef enum
{
  LS_EXIT_DONE = 0,
  LS_EXIT_FAILED = 1,
  LS_EXIT_USAGE = 2,
  LS_EXIT_SLOWER = 3,
} LsExit;

/* The common options that a command takes. */
typedef enum
{
  LS_TAKES_FORMAT = 1 << 0,
  LS_TAKES_RANGE = 1 << 1,
  LS_TAKES_LIMIT = 1 << 2,
  LS_TAKES_OUTPUT = 1 << 3,
  LS_TAKES_MORE_FILES = 1 << 4,
  LS_TAKES_FILTER = 1 << 5,
  LS_TAKES_PAIR = 1 << 6,  /* a second capture, which is not merged */
  LS_TAKES_SHIFT = 1 << 7, /* of that second capture */
  LS_TAKES_LANES = 1 << 8,
} LsTakes;

typedef struct
{
  char **input_paths;
  const char *input_path; /* the first */
  GArray *offsets_ns;     /* gint64, for each further input: its start, or LS_NO_TIME */
  char *output_path;
  LsOutputFormat format;
  LsRange range;
  LsFilter *filter; /* NULL for none */
  char *filter_text;
  LsMatcher *matcher; /* of the filter, once the capture is loaded */
  guint64 limit;      /* of rows; G_MAXUINT64 for all */
  gboolean has_limit; /* rather than the default */
  LsCapture *other;   /* the second of a pair, once it is loaded; else NULL */
  LsMatcher *other_matcher;
  char **lane_names; /* NULL for all lanes */
  GBytes *lanes;     /* as in LsScope, once the capture is loaded */
  GBytes *other_lanes;
  LsExit *status; /* for a command that is done, but has more to tell */
} LsRequest;

typedef struct
{
  const char *name;
  const char *summary;
  LsTakes takes;
  const GOptionEntry *options; /* its own; both may be NULL */
  const GOptionEntry *shared_options;
  /* Finds wrong usage before the capture is loaded; may be NULL. */
  gboolean (*check) (const LsRequest *request, GError **error);
  /* Fails for output that could not be written, or with a usage error. */
  gboolean (*run) (const LsRequest *request, const LsCapture *capture, GError **error);
} LsCommand;

extern const LsCommand ls_command_summary;
extern const LsCommand ls_command_findings;
extern const LsCommand ls_command_compare;
extern const LsCommand ls_command_info;
extern const LsCommand ls_command_events;
extern const LsCommand ls_command_hotspots;
extern const LsCommand ls_command_tree;
extern const LsCommand ls_command_lines;
extern const LsCommand ls_command_drivers;
extern const LsCommand ls_command_draws;
extern const LsCommand ls_command_memory;
extern const LsCommand ls_command_frames;
extern const LsCommand ls_command_waits;
extern const LsCommand ls_command_gpu;
extern const LsCommand ls_command_experiments;
extern const LsCommand ls_command_counters;
extern const LsCommand ls_command_convert;
extern const LsCommand ls_command_render;

/* @arguments starts with the command's name. Exits after printing help. */
gboolean ls_request_parse (LsRequest *self, const LsCommand *command, char **arguments,
                           GError **error);
void ls_request_clear (LsRequest *self);
/* Finds the lanes of --lanes, once the captures are loaded. A usage error if a name matches none.
 */
gboolean ls_request_find_lanes (LsRequest *self, const LsCapture *capture, GError **error);

/* The range, the lanes and the filter. It borrows from @self, so it must not be cleared. */
LsScope ls_request_get_scope (const LsRequest *self, const LsCapture *capture);
LsScope ls_request_get_other_scope (const LsRequest *self);
/* Where the second of a pair starts, from the start of the first. */
gint64 ls_request_get_offset (const LsRequest *self);
/* A usage error if the filter had to be given up; see ls_matcher_check(). */
gboolean ls_request_check_filter (const LsRequest *self, GError **error);

/* Sets a usage error and returns FALSE. */
gboolean ls_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Whether the output's name ends in @suffix, in any letter case. */
gboolean ls_request_output_ends_in (const LsRequest *self, const char *suffix);

/* A report that is one table. @json must live until the report is finished. */
LsTableWriter *ls_report_start (const LsRequest *request, LsJsonWriter *json,
                                const LsColumn *columns, guint n_columns);
/* @is_cut says that the limit left rows out. */
void ls_report_finish (const LsRequest *request, LsJsonWriter *json, LsTableWriter *table,
                       gboolean is_cut);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsRequest, ls_request_clear)
