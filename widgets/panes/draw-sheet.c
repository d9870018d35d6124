#include "widgets/panes/draw-sheet.h"

#include <glib/gi18n.h>

#include "model/analysis/draws/draw-gaps.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/panes/sheet.h"

#define KEY_CHARACTERS 10
#define MAX_NAME_CHARACTERS 200
#define READING_SPACING_PX 12

static void
add_gap (LsSheet *sheet, const LsDraws *draws, LsDrawPart part)
{
  g_autofree char *note = ls_draws_dup_note (draws, part);

  ls_sheet_add_paragraph (sheet, note, "dim-label");
}

static void
add_name (LsSheet *sheet, const char *key, const char *name)
{
  if (name != NULL)
    ls_sheet_add_pair (sheet, key, name);
}

static void
add_figures (LsSheet *sheet, const LsDraw *draw)
{
  static const char *const titles[LS_N_DRAW_COUNTS] = { N_ ("Vertices"), N_ ("Primitives"),
                                                        N_ ("Fragments"), N_ ("Invocations") };
  g_autofree char *overdraw = g_strdup_printf ("%.2f", draw->overdraw);
  g_autofree char *target =
      g_strdup_printf ("%" G_GINT64_FORMAT " × %" G_GINT64_FORMAT, draw->width_px, draw->height_px);

  add_name (sheet, _ ("Shader"), draw->names[LS_DRAWS_BY_SHADER]);
  add_name (sheet, _ ("Pass"), draw->names[LS_DRAWS_BY_PASS]);
  add_name (sheet, _ ("Label"), draw->names[LS_DRAWS_BY_LABEL]);
  add_name (sheet, _ ("Target"), draw->width_px >= 0 && draw->height_px >= 0 ? target : NULL);
  for (LsDrawCount i = 0; i < LS_N_DRAW_COUNTS; i++)
    {
      g_autofree char *count = ls_format_count ((guint64) draw->counts[i]);

      if (ls_draw_can_have (draw, i))
        ls_sheet_add_pair (sheet, _ (titles[i]), draw->counts[i] >= 0 ? count : _ ("not measured"));
    }
  if (ls_draw_can_have (draw, LS_DRAW_FRAGMENTS))
    ls_sheet_add_pair (sheet, _ ("Overdraw"),
                       isnan (draw->overdraw) ? _ ("not measured") : overdraw);
}

/* Drivers' names are long, so they get the room that keys do not have. */
static void
add_reading (LsSheet *sheet, const LsDraws *draws, const LsDrawReading *reading)
{
  const char *description = g_hash_table_lookup (draws->descriptions, reading->name);
  g_autofree char *tip = description ? ls_text_dup_paragraph (description, 0) : NULL;
  g_autofree char *value = ls_format_value (reading->value);
  GtkWidget *line =
      g_object_new (GTK_TYPE_BOX, "spacing", READING_SPACING_PX, "tooltip-text", tip, NULL);
  GtkWidget *number = g_object_new (GTK_TYPE_LABEL, "label", value, "yalign", 0.0, NULL);

  gtk_widget_add_css_class (number, "numeric");
  gtk_box_append (GTK_BOX (line), ls_sheet_new_paragraph (reading->name, "dim-label"));
  gtk_box_append (GTK_BOX (line), number);
  ls_sheet_add_widget (sheet, line);
}

static void
add_readings (LsSheet *sheet, const LsDraws *draws, const LsDraw *draw, LsDrawPart part)
{
  const GArray *readings = part == LS_DRAW_PART_COUNTERS ? draw->counters : draw->statistics;

  ls_sheet_add_heading (sheet, ls_draw_part_get_title (part));
  for (guint i = 0; readings != NULL && i < readings->len; i++)
    add_reading (sheet, draws, &g_array_index (readings, LsDrawReading, i));
  if (ls_draw_lacks (draw, part))
    {
      g_autofree char *reason = ls_draw_part_dup_reason (draws->capture, part);
      g_autofree char *text = g_strjoin (" ", _ ("Not measured."), reason, NULL);

      ls_sheet_add_paragraph (sheet, text, "dim-label");
    }
  else if (readings == NULL)
    ls_sheet_add_paragraph (sheet, _ ("These draws have different shaders. Select one of them."),
                            "dim-label");
}

GtkWidget *
ls_draw_sheet_new (const LsTable *table, guint64 index)
{
  const LsDraws *draws = ls_draw_table_get_draws (table);
  const LsDraw *draw = ls_draw_table_get_draw (table, index);
  g_autofree char *title =
      ls_text_dup_line (ls_draw_table_get_name (table, index), MAX_NAME_CHARACTERS);
  LsSheet sheet = ls_sheet_make ();

  sheet.key_characters = KEY_CHARACTERS;
  ls_sheet_add_paragraph (&sheet, title, "heading");
  add_figures (&sheet, draw);
  if (ls_draw_lacks (draw, LS_DRAW_PART_COUNTS))
    add_gap (&sheet, draws, LS_DRAW_PART_COUNTS);
  add_readings (&sheet, draws, draw, LS_DRAW_PART_SHADER_STATISTICS);
  add_readings (&sheet, draws, draw, LS_DRAW_PART_COUNTERS);
  return GTK_WIDGET (sheet.grid);
}

GtkWidget *
ls_draw_sheet_new_overview (const LsDraws *draws)
{
  LsSheet sheet = ls_sheet_make ();

  ls_sheet_add_paragraph (&sheet,
                          _ ("Select a row for its shader statistics and hardware counters. "
                             "Double-click it to zoom to the draw."),
                          NULL);
  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    if (ls_draws_lack (draws, part))
      add_gap (&sheet, draws, part);
  return GTK_WIDGET (sheet.grid);
}
