#include "widgets/paint/theme.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#define BLUE_HUE 250

typedef struct
{
  const double *hues; /* in degrees */
  guint n_hues;
  double saturation;
} Family;

static const double slice_hues[] = { 212, 245, 152, 76, 190, 338, 280, 115, 50, 172, 310, 228 };
static const double call_hues[] = { 212, 200, 224, 238 };
static const double job_hues[] = { 30, 16, 44, 37, 6, 23 };
static const double annotation_hues[] = { 30, 220 };

static const Family families[LS_N_LABEL_KINDS] = {
  [LS_LABEL_SLICE] = { slice_hues, G_N_ELEMENTS (slice_hues), 0.56 },
  [LS_LABEL_API_CALL] = { call_hues, G_N_ELEMENTS (call_hues), 0.76 },
  [LS_LABEL_GPU_JOB] = { job_hues, G_N_ELEMENTS (job_hues), 0.92 },
  [LS_LABEL_ANNOTATION] = { annotation_hues, G_N_ELEMENTS (annotation_hues), 0.08 },
  [LS_LABEL_FUNCTION] = { slice_hues, G_N_ELEMENTS (slice_hues), 0.56 },
  [LS_LABEL_SAMPLED_EVENT] = { slice_hues, G_N_ELEMENTS (slice_hues), 0.56 },
  [LS_LABEL_THREAD] = { slice_hues, G_N_ELEMENTS (slice_hues), 0.56 },
  [LS_LABEL_STATE] = { annotation_hues, G_N_ELEMENTS (annotation_hues), 0.08 },
};

const LsTheme *
ls_theme_get (gboolean is_dark)
{
  static const LsTheme light = {
    .background = 0xffffff,
    .group_background = 0xf4f3f2,
    .border = 0xdcdad8,
    .grid = 0xeeedec,
    .text = 0x26262b,
    .muted_text = 0x6c6b70,
    .accent = 0x1c71d8,
    .cpu = 0x3584e4,
    .gpu = 0xe66100,
    .counter = 0x2190a4,
    .marker = 0x9141ac,
  };
  static const LsTheme dark = {
    .is_dark = TRUE,
    .background = 0x1e1e1e,
    .group_background = 0x2b2b2c,
    .border = 0x414144,
    .grid = 0x2c2c2e,
    .text = 0xf2f1f0,
    .muted_text = 0xa3a2a6,
    .accent = 0x78aeed,
    .cpu = 0x62a0ea,
    .gpu = 0xffa348,
    .counter = 0x4fc3d6,
    .marker = 0xdc8add,
  };

  return is_dark ? &dark : &light;
}

LsColor
ls_theme_get_bound_color (const LsTheme *self, LsBound bound)
{
  const LsColor colors[LS_N_BOUNDS] = { [LS_BOUND_UNKNOWN] = self->muted_text,
                                        [LS_BOUND_CPU] = self->cpu,
                                        [LS_BOUND_GPU] = self->gpu,
                                        [LS_BOUND_WAIT] = self->marker,
                                        [LS_BOUND_CAPPED] = self->is_dark ? 0x5e5c64 : 0xc0bfbc };

  return colors[bound];
}

static LsColor
from_hsl (double hue, double saturation, double lightness)
{
  static const double channel_offsets[] = { 0, 8, 4 };
  double reach = saturation * MIN (lightness, 1 - lightness);
  LsColor color = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (channel_offsets); i++)
    {
      double sector = fmod (channel_offsets[i] + hue / 30, 12);
      double ramp = MIN (sector - 3, 9 - sector);

      color = color << 8 | (LsColor) lround (255 * (lightness - reach * CLAMP (ramp, -1, 1)));
    }
  return color;
}

/* Without its trailing number, so that "Frame 1" and "Frame 2" look alike. */
static guint64
hash_name (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  return XXH64 (name, length, 0);
}

/* Strong, lighter and faint, so that they differ in more than hue. */
static LsSliceColors
get_state_colors (const LsTheme *self, const char *state)
{
  LsColor color = self->is_dark ? 0x38383b : 0xe4e2e0;

  if (g_str_equal (state, "running"))
    color = self->is_dark ? 0x2ec27e : 0x1b9458;
  else if (g_str_equal (state, "runnable"))
    color = self->is_dark ? 0xf8e45c : 0xf5c211;
  return (LsSliceColors){ color, color };
}

LsSliceColors
ls_theme_get_slice_colors (const LsTheme *self, const char *name, LsLabelKind kind)
{
  const Family *family = &families[kind];
  guint64 hash = hash_name (name);
  double hue = family->hues[hash % family->n_hues];
  /* Lightness varies too, which tells neighbours apart where hue does not. */
  double shade = (double) ((hash >> 32) % 3) * 0.035;
  /* Blue looks darker than yellow of the same lightness. */
  double lift = 0.05 * cos ((hue - BLUE_HUE) * G_PI / 180);

  if (kind == LS_LABEL_STATE)
    return get_state_colors (self, name);
  if (self->is_dark)
    return (LsSliceColors){ from_hsl (hue, family->saturation * 0.62, 0.31 + shade + lift),
                            from_hsl (hue, family->saturation * 0.8, 0.52 + shade + lift) };
  return (LsSliceColors){ from_hsl (hue, family->saturation, 0.83 - shade + lift / 2),
                          from_hsl (hue, family->saturation, 0.64 - shade + lift) };
}
