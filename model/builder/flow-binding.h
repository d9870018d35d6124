/* Finds the slice that a flow point means, in rows that are already written. */
#pragma once

#include "model/builder/builder-private.h"

/* Remembers, from one point to the next, what lanes with many rows have around it. */
GHashTable *ls_flow_tournaments_new (void);

/* @point's time counts from the capture's start. FALSE if no slice of @track is there. */
gboolean ls_track_bind_flow_point (const LsTrack *track, const LsFlowPoint *point,
                                   GHashTable *tournaments, LsEventId *id);
