/* How the matches of a scene change the look of one row. What fails the filter fades. What a pane
 * highlights is underlined while the rest pales, and what the search found is yellow between two
 * rules, so that neither rests on colour alone. */
#pragma once

#include "widgets/paint/painting.h"

/* For each device column, as from ls_matches_light_columns(). */
typedef struct
{
  const LsPainting *painting;
  guint32 *filtered;    /* NULL without a filter */
  guint32 *highlighted; /* these two are NULL where the row has none */
  guint32 *found;
} LsEmphasis;

/* Call it after the row's own blocks have been asked for. */
LsEmphasis ls_emphasis_make (const LsPainting *painting, const LsRow *row);
void ls_emphasis_clear (LsEmphasis *self);

static inline gboolean
ls_emphasis_is_dimmed (const LsEmphasis *self, guint x)
{
  return self->filtered != NULL && self->filtered[x] == 0;
}

/* The label of the match that stands out most in column @x, or 0. */
guint32 ls_emphasis_get_label (const LsEmphasis *self, guint x);
/* @color as it looks in column @x. @is_wide is for a slice that may carry text. */
LsColor ls_emphasis_apply (const LsEmphasis *self, guint x, LsColor color, gboolean is_wide);
/* Draws the underlines and rules over the device rows from @top up to @bottom. */
void ls_emphasis_paint_marks (const LsEmphasis *self, int top, int bottom);

LsColor ls_theme_get_found_color (const LsTheme *theme, gboolean is_wide);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsEmphasis, ls_emphasis_clear)
