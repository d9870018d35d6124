/* Finds places for the tags of notes, one after another: near their subjects, clear of each other,
 * and where they hide the fewest events. Each costs O(tags so far). */
#pragma once

#include "widgets/paint/note-tags.h"

#define LS_TAG_GAP_PX 3
#define LS_TAG_BAR_END_PX 10 /* of a range's bar that shows on each side of a tag on it */

typedef struct _LsTagPlacer LsTagPlacer;

/* With @is_crowded, it tries fewer places. */
LsTagPlacer *ls_tag_placer_new (const LsScene *scene, LsRect room, gboolean is_crowded);
void ls_tag_placer_free (LsTagPlacer *self);

void ls_tag_placer_reserve (LsTagPlacer *self, LsRect area);
/* Moves the tag's box, and a range's bar with it. FALSE if nothing of its size is free. */
gboolean ls_tag_placer_place (LsTagPlacer *self, LsNoteTag *tag);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsTagPlacer, ls_tag_placer_free)
