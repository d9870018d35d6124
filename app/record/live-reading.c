#include "app/record/live-reading.h"

#include <glib/gi18n.h>

#include "model/analysis/frames/verdicts.h"
#include "model/base/units.h"

#define NS_PER_SECOND 1e9
#define PER_MILLE_PER_PERCENT 10.0

char *
ls_live_reading_format (const LsLiveReading *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < LS_N_LIVE_FIGURES; i++)
    g_string_append_printf (text, "%" G_GINT64_FORMAT " ", self->figures[i]);
  return g_string_free (g_string_append (text, self->verdict), FALSE);
}

gboolean
ls_live_reading_parse (LsLiveReading *self, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", 0);

  if (g_strv_length (words) <= LS_N_LIVE_FIGURES)
    return FALSE;
  for (guint i = 0; i < LS_N_LIVE_FIGURES; i++)
    if (!g_ascii_string_to_signed (words[i], 10, LS_LIVE_UNMEASURED, G_MAXINT64, &self->figures[i],
                                   NULL))
      return FALSE;
  g_strlcpy (self->verdict, words[LS_N_LIVE_FIGURES], sizeof self->verdict);
  return TRUE;
}

LsBound
ls_live_reading_get_bound (const LsLiveReading *self)
{
  static const char *const ids[LS_N_BOUNDS] = { "unknown", "cpu-bound", "gpu-bound", "waiting",
                                                "capped" };

  for (LsBound bound = 0; bound < LS_N_BOUNDS; bound++)
    if (g_str_equal (self->verdict, ids[bound]))
      return bound;
  return LS_BOUND_UNKNOWN;
}

const char *
ls_live_reading_get_verdict_title (const LsLiveReading *self)
{
  LsBound bound = ls_live_reading_get_bound (self);

  if (bound != LS_BOUND_UNKNOWN)
    return ls_bound_get_title (bound);
  return g_str_equal (self->verdict, "mixed") ? _ ("No single limit") : _ ("No verdict");
}

static char *
dup_frame_words (gint64 frame_ns)
{
  g_autofree char *duration = ls_format_duration (frame_ns);
  double rate = NS_PER_SECOND / (double) MAX (frame_ns, 1);

  /* Translators: the time of a frame, and frames a second. */
  return g_strdup_printf (_ ("%1$s, %2$.1f FPS"), duration, rate);
}

char *
ls_live_reading_dup_words (const LsLiveReading *self, LsLiveFigure figure)
{
  gint64 value = self->figures[figure];

  if (value == LS_LIVE_UNMEASURED)
    return g_strdup (figure == LS_LIVE_MEAN_FRAME_NS ? _ ("no frames") : _ ("not measured"));
  switch (figure)
    {
    case LS_LIVE_MEAN_FRAME_NS:
      return dup_frame_words (value);
    case LS_LIVE_CPU_PER_MILLE:
    case LS_LIVE_GPU_PER_MILLE:
      return g_strdup_printf ("%.0f %%", (double) value / PER_MILLE_PER_PERCENT);
    case LS_LIVE_RESIDENT_BYTES:
      return ls_format_bytes (value);
    default:
      return ls_format_duration (value);
    }
}
