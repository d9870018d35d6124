#include "widgets/paint/frame-histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"

#define MIN_LEVEL_GAP_PX 26
#define MIN_TICK_GAP_PX 52

static char *
dup_edge (const LsFrameOverlay *overlay, guint bin)
{
  return ls_format_time (overlay->low_ns + bin * overlay->bin_ns,
                         overlay->low_ns + (overlay->n_bins - 1) * overlay->bin_ns);
}

/* Returns the share at the top. */
static double
paint_levels (const LsFrameOverlay *overlay, const LsChart *chart)
{
  double highest = 0;
  gint64 step_percent;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    for (guint bin = 0; bin < overlay->n_bins; bin++)
      highest = fmax (highest, ls_frame_overlay_get_share (overlay, side, bin));
  step_percent = ls_find_round_step (highest * 100 * MIN_LEVEL_GAP_PX
                                     / ls_chart_find_inner_height (chart->height_px));
  for (gint64 percent = 0; (double) percent <= highest * 100; percent += step_percent)
    {
      g_autofree char *label = ls_format_share ((double) percent / 100);

      ls_chart_paint_level (chart, (double) percent / 100 / highest, label);
    }
  return highest;
}

static void
paint_ticks (const LsFrameOverlay *overlay, const LsChart *chart)
{
  double bin_px = (double) ls_chart_find_inner_width (chart->width_px) / overlay->n_bins;
  gint64 step_ns =
      ls_find_round_step ((double) overlay->bin_ns * fmax (MIN_TICK_GAP_PX / bin_px, 1));
  guint last = overlay->n_bins - overlay->is_open;
  double free_px = 0;

  for (guint bin = 0; bin <= last; bin++)
    {
      g_autofree char *edge = dup_edge (overlay, bin);
      g_autofree char *open =
          overlay->is_open && bin == last ? g_strconcat ("≥ ", edge, NULL) : NULL;
      gboolean leaves_room = !overlay->is_open || (last - bin) * bin_px > MIN_TICK_GAP_PX * 1.3;

      if (open != NULL || (leaves_room && (overlay->low_ns + bin * overlay->bin_ns) % step_ns == 0))
        ls_chart_paint_tick (chart, bin * bin_px, open ? open : edge, &free_px);
    }
}

void
ls_frame_histogram_paint (const LsFrameOverlay *overlay, const LsChart *chart)
{
  double top_share;

  ls_chart_paint_heading (chart, _ ("Share of frames"));
  if (overlay->n_bins == 0)
    return;
  top_share = paint_levels (overlay, chart);
  paint_ticks (overlay, chart);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      double levels[LS_OVERLAY_MAX_BINS];

      for (guint bin = 0; bin < overlay->n_bins; bin++)
        levels[bin] = overlay->sides[side].counts[bin] > 0
                          ? ls_frame_overlay_get_share (overlay, side, bin) / top_share
                          : -1;
      ls_chart_paint_steps (chart, side, levels, overlay->n_bins);
    }
}

char *
ls_frame_histogram_dup_words (const LsFrameOverlay *overlay, int width_px, double x_px)
{
  double place = (x_px - LS_CHART_LEFT_PX) / ls_chart_find_inner_width (width_px);
  g_autofree char *low = NULL;
  g_autofree char *high = NULL;
  GString *text;
  guint bin;

  if (overlay->n_bins == 0 || place < 0 || place >= 1)
    return NULL;
  bin = (guint) (place * overlay->n_bins);
  low = dup_edge (overlay, bin);
  text = g_string_new (NULL);
  if (overlay->is_open && bin + 1 == overlay->n_bins)
    g_string_printf (text, _ ("%s or longer"), low);
  else
    {
      high = dup_edge (overlay, bin + 1);
      g_string_printf (text, _ ("%s to %s"), low, high);
    }
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      guint count = overlay->sides[side].counts[bin];
      g_autofree char *number = ls_format_count (count);
      g_autofree char *share = ls_format_share (ls_frame_overlay_get_share (overlay, side, bin));

      g_string_append_c (text, '\n');
      g_string_append_printf (text, ngettext ("%s: %s frame (%s)", "%s: %s frames (%s)", count),
                              side == LS_SIDE_A ? _ ("A") : _ ("B"), number, share);
    }
  return g_string_free (text, FALSE);
}
