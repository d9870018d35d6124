/* The member "ls" of the events that Lanescope writes: an array of numbers, less its last zeros. An
 * empty one marks an event that is there only for other viewers. */
#pragma once

#include "model/store/row.h"

/* Of an event of a row. */
enum
{
  LS_OWN_ROW, /* its id plus one */
  LS_OWN_LABEL,
  LS_OWN_PARENT_LABEL,
  LS_OWN_FLAGS,
  LS_OWN_VALUE, /* but for a counter's, which is among the arguments */
  LS_OWN_STACK,
  LS_OWN_DURATION, /* unless there is a "dur" */
  LS_N_OWN_FIELDS,
};

/* Of the start of a flow. */
enum
{
  LS_OWN_SOURCE_ROW, /* its id plus one */
  LS_OWN_SOURCE_INDEX,
  LS_OWN_TARGET_ROW,
  LS_OWN_TARGET_INDEX,
  LS_OWN_LINK_KIND,
  LS_N_OWN_LINK_FIELDS,
};

/* Whether the arguments that are written for such events only spell out their fields. */
static inline gboolean
ls_event_has_made_args (LsRowRole role, const LsEvent *event)
{
  return role == LS_ROW_VALUES || role == LS_ROW_SAMPLES
         || (role == LS_ROW_STATES && event->parent_label != 0);
}
