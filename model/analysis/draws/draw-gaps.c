#include "model/analysis/draws/draw-gaps.h"

#include <glib/gi18n.h>

#include "model/store/stored-draws.h"

static const char *const part_ids[] = { LS_DRAW_PART_IDS };
static const char *const gap_ids[] = { LS_DRAW_GAP_IDS };

static const char *const reasons[LS_N_DRAW_GAPS] = {
  [LS_DRAW_GAP_DRIVER_LACKS] = N_ ("The driver does not offer this."),
  [LS_DRAW_GAP_API_LACKS] = N_ ("The program’s graphics API does not offer this."),
  [LS_DRAW_GAP_DRIVER_REFUSES] =
      N_ ("The driver refused: it may need more rights, or another tool is using it."),
  [LS_DRAW_GAP_PROGRAM_USES] = N_ ("The program’s own queries of that kind were in the way."),
  [LS_DRAW_GAP_RECORDED_ONCE] =
      N_ ("The program reuses command buffers that it recorded before detail was asked for. Record "
          "again with the frames chosen beforehand, by --detail-frames."),
  [LS_DRAW_GAP_NOT_PLANNED] = N_ ("This must be prepared when the program starts. Record again "
                                  "with the frames chosen beforehand, by --detail-frames."),
  [LS_DRAW_GAP_TOO_MANY] = N_ ("There were more draws than the recorder has room for."),
  [LS_DRAW_GAP_NOT_ALLOWED] = N_ ("The graphics API allows no query at some of the draws."),
};

const char *
ls_draw_part_get_id (LsDrawPart part)
{
  return part_ids[part];
}

const char *
ls_draw_part_get_title (LsDrawPart part)
{
  static const char *const titles[LS_N_DRAW_PARTS] = { N_ ("Some draws"), N_ ("Counts"),
                                                       N_ ("Shader statistics"),
                                                       N_ ("Hardware counters") };

  return _ (titles[part]);
}

static gboolean
has_gap (const LsCapture *capture, LsDrawPart part, LsDrawGap gap)
{
  g_autofree char *value = g_strconcat (part_ids[part], ": ", gap_ids[gap], NULL);

  for (guint i = 0; i < capture->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

      if (g_str_equal (property->key, LS_DRAW_GAP_PROPERTY) && g_str_equal (property->value, value))
        return TRUE;
    }
  return FALSE;
}

GPtrArray *
ls_draw_part_list_gaps (const LsCapture *capture, LsDrawPart part)
{
  GPtrArray *ids = g_ptr_array_new ();

  for (LsDrawGap gap = 0; gap < LS_N_DRAW_GAPS; gap++)
    if (has_gap (capture, part, gap))
      g_ptr_array_add (ids, (gpointer) gap_ids[gap]);
  return ids;
}

char *
ls_draw_part_dup_reason (const LsCapture *capture, LsDrawPart part)
{
  GString *text = g_string_new (NULL);

  for (LsDrawGap gap = 0; gap < LS_N_DRAW_GAPS; gap++)
    if (has_gap (capture, part, gap))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", _ (reasons[gap]));
  if (text->len == 0)
    g_string_append (text, _ ("The recorder got none from the driver."));
  return g_string_free (text, FALSE);
}

char *
ls_draw_part_dup_note (const LsCapture *capture, LsDrawPart part)
{
  g_autofree char *reason = ls_draw_part_dup_reason (capture, part);

  /* Translators: what is lacking, such as "Hardware counters", and sentences on why. */
  return g_strdup_printf (_ ("%s: not measured. %s"), ls_draw_part_get_title (part), reason);
}

static gboolean
any_lacks (const GPtrArray *draws, LsDrawPart part)
{
  for (guint i = 0; i < draws->len; i++)
    if (ls_draw_lacks (draws->pdata[i], part))
      return TRUE;
  return FALSE;
}

gboolean
ls_draw_lacks (const LsDraw *self, LsDrawPart part)
{
  if (self->members != NULL)
    return any_lacks (self->members, part);
  for (LsDrawCount count = 0; part == LS_DRAW_PART_COUNTS && count < LS_N_DRAW_COUNTS; count++)
    if (ls_draw_can_have (self, count) && self->counts[count] < 0)
      return TRUE;
  return (part == LS_DRAW_PART_SHADER_STATISTICS && self->statistics == NULL)
         || (part == LS_DRAW_PART_COUNTERS && self->counters == NULL);
}

static gboolean
misses_draws (const LsCapture *capture)
{
  g_autoptr (GPtrArray) gaps = ls_draw_part_list_gaps (capture, LS_DRAW_PART_DRAWS);

  return gaps->len > 0;
}

gboolean
ls_draws_lack (const LsDraws *self, LsDrawPart part)
{
  return part == LS_DRAW_PART_DRAWS ? misses_draws (self->capture) : any_lacks (self->draws, part);
}

char *
ls_draws_dup_note (const LsDraws *self, LsDrawPart part)
{
  g_autofree char *reason = ls_draw_part_dup_reason (self->capture, part);

  for (guint i = 0; part != LS_DRAW_PART_DRAWS && i < self->draws->len; i++)
    if (!ls_draw_lacks (self->draws->pdata[i], part))
      return g_strdup_printf (_ ("%s: not measured for some draws. %s"),
                              ls_draw_part_get_title (part), reason);
  return ls_draw_part_dup_note (self->capture, part);
}

char *
ls_draws_dup_absence (const LsCapture *capture)
{
  g_autofree char *reason = ls_draw_part_dup_reason (capture, LS_DRAW_PART_DRAWS);

  if (ls_capture_has_draws (capture))
    return NULL;
  if (misses_draws (capture))
    return g_strjoin (" ", _ ("The draws of the chosen frames were not measured."), reason, NULL);
  return g_strdup (_ ("Draws are timed only in chosen frames, and this capture has none. Press "
                      "“Detail Frames” in the live view while recording a Vulkan or OpenGL "
                      "program, or use “lanescope-cli record --detail-frames 100-102”."));
}
