/* Turns what the scheduler said of a thread into its row of states. */
#pragma once

#include "model/builder/builder-private.h"
#include "model/builder/row-writer.h"

/* The order of a thread's records at one moment. */
typedef enum
{
  LS_RANK_STOPPED,
  LS_RANK_DESCRIPTION,
  LS_RANK_WOKEN,
  LS_RANK_RUNNING,
} LsStateRank;

/* Once, before the first thread is written. */
void ls_builder_find_whole_scheduling (LsBuilder *builder);
/* Returns the time that @thread ran. */
gint64 ls_write_states (LsBuilder *builder, LsRowContext *context, LsTrack *thread, LsLane *lane);
