/* One row of a PresentMon log, under the names of the newest version whichever one wrote it. */
#pragma once

#include "model/import/arguments.h"
#include "model/import/frame-logs/table.h"

/* No metric is further from zero: a day. */
#define LS_METRIC_MAX_MS 86400e3

/* In milliseconds, up to LS_METRIC_SYNC_INTERVAL. */
typedef enum
{
  LS_METRIC_BETWEEN_PRESENTS,
  LS_METRIC_BETWEEN_STARTS,
  LS_METRIC_CPU_BUSY,
  LS_METRIC_CPU_WAIT,
  LS_METRIC_IN_PRESENT,
  LS_METRIC_GPU_LATENCY,
  LS_METRIC_GPU_TIME,
  LS_METRIC_GPU_BUSY,
  LS_METRIC_GPU_WAIT,
  LS_METRIC_VIDEO_BUSY,
  LS_METRIC_UNTIL_RENDER_START,
  LS_METRIC_UNTIL_RENDERED,
  LS_METRIC_UNTIL_DISPLAYED,
  LS_METRIC_BETWEEN_DISPLAYS,
  LS_METRIC_DISPLAY_LATENCY,
  LS_METRIC_DISPLAYED_TIME,
  LS_METRIC_ANIMATION_ERROR,
  LS_METRIC_PC_LATENCY,
  LS_METRIC_INPUT_LATENCY,
  LS_METRIC_CLICK_LATENCY,
  LS_METRIC_COMPILE_TIME,
  LS_METRIC_SYNC_INTERVAL,
  LS_METRIC_ALLOWS_TEARING,
  LS_METRIC_DROPPED,
  LS_N_METRICS,
} LsMetric;

typedef struct
{
  int metrics[LS_N_METRICS];
  int application, process, swap_chain, runtime, mode, frame_type;
} LsPresentColumns;

typedef struct
{
  double metrics[LS_N_METRICS]; /* NAN if not measured */
  double frame_ms;
  gboolean is_dropped;
  gboolean is_generated;
} LsPresent;

/* Returns the column that frame times rest on, or LS_NO_COLUMN. */
int ls_present_take_columns (LsPresentColumns *columns, LsTable *table);
void ls_present_read (LsPresent *self, const LsPresentColumns *columns, const LsTable *table);
void ls_present_describe (const LsPresent *self, const LsPresentColumns *columns,
                          const LsTable *table, LsArguments *arguments);
