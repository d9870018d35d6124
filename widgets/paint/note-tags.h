/* Where the notes in view get their tags: a number, and as much of the text as there is room for.
 * Tags lie over the lanes, inside the scene, and never on each other, and by choice where no events
 * are. The more there are, the
 * shorter they get, and one that finds no place is left out. */
#pragma once

#include "widgets/paint/lettering.h"
#include "widgets/paint/scene.h"

#define LS_TAG_LINE_PX 20 /* the height of a tag of one line */
#define LS_TAG_PADDING_PX 6

typedef struct
{
  const LsNote *note;
  LsRect subject; /* as far as it is in view: a marker's line, a range's bar or a callout's event */
  gboolean is_folded; /* a callout's row is, so the subject is what stands for it */
  int beyond;         /* -1 or 1 for a callout whose row is above or below the view */

  LsRect box; /* without width if it found no place */
  int badge_width_px;
  PangoLayout *text; /* NULL for none */
  PangoRectangle text_extents;
  char *length; /* of a range; may be NULL */
  int length_width_px;
} LsNoteTag;

/* An LsNoteTag for each note in view, but for bare markers. */
GArray *ls_note_tags_new (const LsScene *scene, LsLettering *lettering);

/* The width of the flag or badge that shows a note's number. */
int ls_note_measure_badge (const LsNote *note);

/* Whether a note's time touches the view. */
gboolean ls_scene_has_note_in_view (const LsScene *scene, const LsNote *note);

/* Where a bare marker in view has its flag on the ruler. */
LsRect ls_scene_locate_flag (const LsScene *scene, const LsNote *note);
