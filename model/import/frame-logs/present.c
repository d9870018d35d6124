#include "model/import/frame-logs/present.h"

#include <math.h>

#include "model/import/frame-logs/cells.h"

typedef enum
{
  LENGTH,
  SIGNED,
  POSITIVE, /* 0 stands for "not measured" */
} Domain;

static const struct
{
  const char *key;
  const char *names;
  Domain domain;
} metrics[LS_N_METRICS] = {
  [LS_METRIC_BETWEEN_PRESENTS] = { "MsBetweenPresents", "msbetweenpresents", LENGTH },
  [LS_METRIC_BETWEEN_STARTS] = { "MsBetweenAppStart", "frametime msbetweenappstart cpuframetime",
                                 LENGTH },
  [LS_METRIC_CPU_BUSY] = { "MsCPUBusy", "mscpubusy cpubusy", LENGTH },
  [LS_METRIC_CPU_WAIT] = { "MsCPUWait", "mscpuwait cpuwait", LENGTH },
  [LS_METRIC_IN_PRESENT] = { "MsInPresentAPI", "msinpresentapi", LENGTH },
  [LS_METRIC_GPU_LATENCY] = { "MsGPULatency", "msgpulatency gpulatency", SIGNED },
  [LS_METRIC_GPU_TIME] = { "MsGPUTime", "msgputime gputime", POSITIVE },
  [LS_METRIC_GPU_BUSY] = { "MsGPUBusy", "msgpubusy gpubusy msgpuactive", POSITIVE },
  [LS_METRIC_GPU_WAIT] = { "MsGPUWait", "msgpuwait gpuwait", LENGTH },
  [LS_METRIC_VIDEO_BUSY] = { "MsVideoBusy", "msvideobusy videobusy msgpuvideoactive", POSITIVE },
  [LS_METRIC_UNTIL_RENDER_START] = { "MsUntilRenderStart", "msuntilrenderstart", SIGNED },
  [LS_METRIC_UNTIL_RENDERED] = { "MsRenderPresentLatency",
                                 "msrenderpresentlatency msuntilrendercomplete", SIGNED },
  [LS_METRIC_UNTIL_DISPLAYED] = { "MsUntilDisplayed", "msuntildisplayed", POSITIVE },
  [LS_METRIC_BETWEEN_DISPLAYS] = { "MsBetweenDisplayChange", "msbetweendisplaychange", POSITIVE },
  [LS_METRIC_DISPLAY_LATENCY] = { "DisplayLatency", "displaylatency msdisplaylatency", POSITIVE },
  [LS_METRIC_DISPLAYED_TIME] = { "DisplayedTime", "displayedtime msdisplayedtime", POSITIVE },
  [LS_METRIC_ANIMATION_ERROR] = { "MsAnimationError", "msanimationerror animationerror", SIGNED },
  [LS_METRIC_PC_LATENCY] = { "MsPCLatency", "mspclatency", POSITIVE },
  [LS_METRIC_INPUT_LATENCY] = { "MsAllInputToPhotonLatency",
                                "msallinputtophotonlatency allinputtophotonlatency", POSITIVE },
  [LS_METRIC_CLICK_LATENCY] = { "MsClickToPhotonLatency",
                                "msclicktophotonlatency clicktophotonlatency", POSITIVE },
  [LS_METRIC_COMPILE_TIME] = { "MsPSOCompileTime", "mspsocompiletime", POSITIVE },
  [LS_METRIC_SYNC_INTERVAL] = { "SyncInterval", "syncinterval", SIGNED },
  [LS_METRIC_ALLOWS_TEARING] = { "AllowsTearing", "allowstearing", SIGNED },
  [LS_METRIC_DROPPED] = { "Dropped", "dropped", SIGNED },
};

int
ls_present_take_columns (LsPresentColumns *columns, LsTable *table)
{
  const int *found = columns->metrics;

  /* A pre-release of Intel's application leaves three commas out of its header. */
  ls_table_part_column (table, "VramVoltage", "PsuType[0]");
  ls_table_part_column (table, "PsuVoltage[2]", "PsuType[3]");
  ls_table_part_column (table, "GpuCurrentLimited", "GpuVoltageLimited");

  for (int i = 0; i < LS_N_METRICS; i++)
    columns->metrics[i] = ls_table_take (table, metrics[i].names);
  columns->application = ls_table_take (table, "application");
  columns->process = ls_table_take (table, "processid");
  columns->swap_chain = ls_table_take (table, "swapchainaddress");
  columns->runtime = ls_table_take (table, "presentruntime runtime");
  columns->mode = ls_table_take (table, "presentmode");
  columns->frame_type = ls_table_take (table, "frametype");

  if (found[LS_METRIC_BETWEEN_PRESENTS] != LS_NO_COLUMN)
    return found[LS_METRIC_BETWEEN_PRESENTS];
  if (found[LS_METRIC_BETWEEN_STARTS] != LS_NO_COLUMN)
    return found[LS_METRIC_BETWEEN_STARTS];
  return found[LS_METRIC_CPU_BUSY] != LS_NO_COLUMN ? found[LS_METRIC_CPU_WAIT] : LS_NO_COLUMN;
}

static double
read_metric (const LsTable *table, int column, LsMetric metric)
{
  Domain domain = metrics[metric].domain;
  gboolean is_frame_time = metric <= LS_METRIC_BETWEEN_STARTS;
  double value;

  /* Version 1 writes this word for a present whose fate it lost track of. */
  if (metric == LS_METRIC_DROPPED
      && g_ascii_strcasecmp (ls_table_get_text (table, column), "Error") == 0)
    return NAN;
  value = ls_table_get_number (table, column);
  if (fabs (value) > LS_METRIC_MAX_MS || (is_frame_time && value < 0))
    {
      ls_table_complain (table, LS_PROBLEM_INVALID_VALUE, column);
      return NAN;
    }
  return domain == SIGNED || value > 0 || (value == 0 && domain == LENGTH) ? value : NAN;
}

/* Later versions have no column for it, but leave out the display times. */
static gboolean
is_dropped (const LsPresent *self, const LsPresentColumns *columns)
{
  static const LsMetric signs[] = { LS_METRIC_UNTIL_DISPLAYED, LS_METRIC_DISPLAYED_TIME,
                                    LS_METRIC_DISPLAY_LATENCY };
  gboolean is_tracked = FALSE;

  if (columns->metrics[LS_METRIC_DROPPED] != LS_NO_COLUMN)
    return self->metrics[LS_METRIC_DROPPED] > 0;
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    {
      if (!isnan (self->metrics[signs[i]]))
        return FALSE;
      is_tracked |= columns->metrics[signs[i]] != LS_NO_COLUMN;
    }
  return is_tracked;
}

static gboolean
is_generated (const char *frame_type)
{
  char name[LS_CELL_NAME_BYTES];

  /* "Intel XeSS-FG", "Intel_XEFG", "AMD AFMF" */
  ls_cell_fold (frame_type, name);
  return g_str_has_suffix (name, "fg") || g_str_has_suffix (name, "afmf");
}

void
ls_present_read (LsPresent *self, const LsPresentColumns *columns, const LsTable *table)
{
  double *values = self->metrics;

  for (int i = 0; i < LS_N_METRICS; i++)
    values[i] = read_metric (table, columns->metrics[i], i);
  if (isnan (values[LS_METRIC_GPU_TIME]) && isnan (values[LS_METRIC_GPU_BUSY]))
    values[LS_METRIC_GPU_LATENCY] = values[LS_METRIC_GPU_WAIT] =
        values[LS_METRIC_UNTIL_RENDER_START] = NAN;
  if (isnan (values[LS_METRIC_GPU_BUSY]) && values[LS_METRIC_UNTIL_RENDERED] == 0)
    values[LS_METRIC_UNTIL_RENDERED] = NAN;
  if (columns->metrics[LS_METRIC_BETWEEN_STARTS] == LS_NO_COLUMN)
    values[LS_METRIC_BETWEEN_STARTS] = values[LS_METRIC_CPU_BUSY] + values[LS_METRIC_CPU_WAIT];
  self->frame_ms = values[columns->metrics[LS_METRIC_BETWEEN_PRESENTS] != LS_NO_COLUMN
                              ? LS_METRIC_BETWEEN_PRESENTS
                              : LS_METRIC_BETWEEN_STARTS];
  self->is_dropped = is_dropped (self, columns);
  self->is_generated = is_generated (ls_table_get_text (table, columns->frame_type));
}

static void
add_text (LsArguments *arguments, const char *key, const char *text)
{
  if (!ls_cell_is_missing (text))
    ls_arguments_add_text (arguments, key, text, -1);
}

void
ls_present_describe (const LsPresent *self, const LsPresentColumns *columns, const LsTable *table,
                     LsArguments *arguments)
{
  /* Rounding to nanoseconds removes the noise of "100.06489999999999". */
  for (int i = 0; i < LS_N_METRICS; i++)
    if (!isnan (self->metrics[i]))
      ls_arguments_add_double (arguments, metrics[i].key,
                               round (self->metrics[i] * LS_NS_PER_MS) / LS_NS_PER_MS);
  add_text (arguments, "PresentRuntime", ls_table_get_text (table, columns->runtime));
  add_text (arguments, "PresentMode", ls_table_get_text (table, columns->mode));
  add_text (arguments, "FrameType", ls_table_get_text (table, columns->frame_type));
}
