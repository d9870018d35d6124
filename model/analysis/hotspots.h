/* Where the time in a range goes, by name. Uses the stored totals of every node that lies inside
 * the range, so a row costs at most two blocks of events and a few totals for each tree level. */
#pragma once

#include "model/analysis/profile/profile.h"

typedef struct
{
  const char *name; /* belongs to the capture */
  guint64 count;
  union
  {
    gint64 self_ns;
    gint64 self_weight;
  };
  union
  {
    gint64 total_ns;
    gint64 total_weight;
  };

  /* For samples, whose count is that of the self samples. */
  const char *module;
  guint64 total_count;

  guint32 name_index; /* in the capture's strings; for slices */
} LsHotspot;

typedef enum
{
  LS_HOTSPOT_BY_NAME,
  LS_HOTSPOT_BY_SELF,
  LS_HOTSPOT_BY_TOTAL,
  LS_HOTSPOT_BY_COUNT,
} LsHotspotOrder;

/* An array of LsHotspot, largest self time first; NULL if cancelled. */
GArray *ls_hotspots_compute (const LsCapture *capture, LsHotspotSource source, LsRange range,
                             GCancellable *cancellable);

/* The same for the slices and API calls of one thread. */
GArray *ls_hotspots_compute_thread (const LsCapture *capture, const LsLane *thread, LsRange range,
                                    GCancellable *cancellable);

/* The same for @lanes, as in LsScope, in which an API lane must go with its thread. */
GArray *ls_hotspots_compute_lanes (const LsCapture *capture, LsHotspotSource source, GBytes *lanes,
                                   LsRange range, GCancellable *cancellable);

/* Ties go by name. */
void ls_hotspots_sort (GArray *hotspots, LsHotspotOrder order, gboolean descending);

/* Whether the capture has any slice of @source. */
gboolean ls_capture_has_source (const LsCapture *capture, LsHotspotSource source);
/* A translated sentence for a capture that has none. */
const char *ls_hotspot_source_explain_absence (LsHotspotSource source);
/* The first source that the capture has, or else the CPU. For our recorder, samples come first. */
LsHotspotSource ls_capture_choose_source (const LsCapture *capture);
