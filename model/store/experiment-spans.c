#include "model/store/experiment-spans.h"

char *
ls_experiment_span_dup_name (const LsExperimentSpan *self)
{
  const char *remark = self->obstacle == LS_OBSTACLE_LINGERS ? " (still altered)"
                       : self->obstacle != LS_OBSTACLE_NONE  ? " (not applied)"
                                                             : "";

  return g_strconcat (ls_experiment_get_id (self->experiment), remark, NULL);
}

const char *
ls_experiment_span_get_category (const LsExperimentSpan *self)
{
  return self->obstacle != LS_OBSTACLE_NONE ? ls_obstacle_get_id (self->obstacle) : "experiment";
}

gboolean
ls_experiment_span_alters (const LsExperimentSpan *self)
{
  return self->obstacle == LS_OBSTACLE_NONE
         || (ls_obstacle_yields_to_restart (self->obstacle)
             && self->obstacle != LS_OBSTACLE_SWAP_CHAIN_MADE);
}

gboolean
ls_lane_has_experiments (const LsLane *lane)
{
  return lane->kind == LS_LANE_ASYNC && g_strcmp0 (lane->name, LS_EXPERIMENT_LANE_NAME) == 0
         && lane->rows->len > 0;
}

const LsLane *
ls_capture_find_experiment_lane (const LsCapture *capture, const LsGroup *group)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (ls_lane_has_experiments (lane) && (group == NULL || lane->group == group))
        return lane;
    }
  return NULL;
}

static gboolean
parse_label (const LsCapture *capture, guint32 label, LsExperimentSpan *span)
{
  const char *name = ls_capture_get_name (capture, label);
  const char *category = ls_capture_get_category (capture, label);
  g_autofree char *id = g_strndup (name, strcspn (name, " "));

  if (!ls_experiment_parse (id, &span->experiment))
    return FALSE;
  /* An obstacle that a later version knows has kept it from applying all the same. */
  if (!ls_obstacle_parse (category, &span->obstacle) && !g_str_equal (id, name))
    span->obstacle = LS_OBSTACLE_UNSUPPORTED;
  return span->experiment != LS_EXPERIMENT_NONE || span->obstacle != LS_OBSTACLE_NONE;
}

GArray *
ls_experiment_spans_list (const LsCapture *capture, const LsLane *lane)
{
  const LsRow *row = lane ? ls_lane_get_row (lane, 0) : NULL;
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (LsExperimentSpan));

  for (guint32 index = 0; row != NULL && index < ls_row_count_nodes (row, 0); index++)
    {
      g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);

      for (guint i = 0; block != NULL && i < block->count; i++)
        {
          LsExperimentSpan span = { { block->start_ns[i], block->end_ns[i] } };

          if (parse_label (capture, block->label[i], &span))
            g_array_append_val (spans, span);
          if (spans->len == LS_MAX_EXPERIMENT_SPANS)
            return spans;
        }
    }
  return spans;
}
