/* The colours of the timeline. */
#pragma once

#include "model/analysis/frames.h"

/* 0xRRGGBB, which is also a pixel of a Cairo RGB24 image. */
typedef guint32 LsColor;

typedef struct
{
  gboolean is_dark;
  LsColor background;
  LsColor group_background;
  LsColor border;
  LsColor grid;
  LsColor text;
  LsColor muted_text;
  LsColor accent;
  LsColor cpu;
  LsColor gpu;
  LsColor counter;
  LsColor marker;
} LsTheme;

const LsTheme *ls_theme_get (gboolean is_dark);
LsColor ls_theme_get_bound_color (const LsTheme *self, LsBound bound);

typedef struct
{
  LsColor fill;  /* calm enough to carry text */
  LsColor dense; /* strong enough to see in a single column */
} LsSliceColors;

/* Depends on nothing but the arguments, so a name has one colour in every capture. GPU jobs are
 * warm, API calls blue and annotations grey. */
LsSliceColors ls_theme_get_slice_colors (const LsTheme *self, const char *name, LsLabelKind kind);

#define LS_OPAQUE 256

/* @amount of @over, out of LS_OPAQUE, on top of @under. */
static inline LsColor
ls_color_blend (LsColor under, LsColor over, guint amount)
{
  guint32 red_blue = (under & 0xff00ff) * (LS_OPAQUE - amount) + (over & 0xff00ff) * amount;
  guint32 green = (under & 0xff00) * (LS_OPAQUE - amount) + (over & 0xff00) * amount;

  return ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}
