/* Maps a trace's processes and threads to the builder's groups and tracks.
 *
 * Kineto writes GPU work with the device as pid and the stream as tid, and these can collide with a
 * real process and thread. So each pid may become two groups and each tid two tracks; which one an
 * event goes to depends on its category. Names arrive in any order and are applied at the end. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/chrome/event.h"

typedef struct _LsChromeTracks LsChromeTracks;

LsChromeTracks *ls_chrome_tracks_new (LsBuilder *builder);
void ls_chrome_tracks_free (LsChromeTracks *self);

/* A pid and a tid. */
typedef struct
{
  struct _LsChromeProcess *process;
  char *id;
  char *name;
  gint64 sort_index;
  LsTrack *track; /* each made when first needed */
  LsTrack *gpu_track;
  LsTrack *begun; /* that of its latest begin event, or NULL */
} LsChromeThread;

LsChromeThread *ls_chrome_tracks_find_thread (LsChromeTracks *self, const LsChromeEvent *event);
LsTrack *ls_chrome_thread_add_track (LsChromeTracks *self, LsChromeThread *thread, gboolean is_gpu);

static inline LsTrack *
ls_chrome_thread_get_track (LsChromeTracks *self, LsChromeThread *thread, gboolean is_gpu)
{
  LsTrack *track = is_gpu ? thread->gpu_track : thread->track;

  return track ? track : ls_chrome_thread_add_track (self, thread, is_gpu);
}

LsTrack *ls_chrome_tracks_get_thread (LsChromeTracks *self, const LsChromeEvent *event);

/* The track of @kind and @name (may be NULL) in the event's process. */
LsTrack *ls_chrome_tracks_get_named (LsChromeTracks *self, const LsChromeEvent *event,
                                     LsLaneKind kind, const char *name);
LsTrack *ls_chrome_tracks_get_global_marks (LsChromeTracks *self);

/* Takes an event of phase "M". */
void ls_chrome_tracks_add_metadata (LsChromeTracks *self, const LsChromeEvent *event);
/* Takes Kineto's "deviceProperties". */
void ls_chrome_tracks_add_devices (LsChromeTracks *self, const LsJsonValue *devices);
void ls_chrome_tracks_finish (LsChromeTracks *self);
