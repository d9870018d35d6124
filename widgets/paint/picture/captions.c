/* The words around a picture: the verdict and what it is about, and below, what every first reply
 * in a forum would ask for. */
#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "widgets/paint/picture/picture-private.h"

#define HEADLINE_PX 14
#define PADDING_PX 7
#define SEPARATOR "  ·  "

static void
append_part (GString *text, const char *part)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? SEPARATOR : "", part);
}

static void
append_scope (GString *text, const LsPicture *self, LsSide index)
{
  const LsPictureSide *side = &self->sides[index];
  const LsScope *scope = &side->profile->scope;
  gint64 end_ns = MIN (scope->range.end_ns, scope->capture->duration_ns);
  gboolean is_shared =
      !ls_picture_is_pair (self)
      || g_str_equal (self->sides[LS_SIDE_A].filter, self->sides[LS_SIDE_B].filter);
  const char *letter = index == LS_SIDE_A ? "A · " : "B · ";
  g_autofree char *start = ls_format_duration (scope->range.start_ns);
  g_autofree char *length = ls_format_duration (MAX (end_ns - scope->range.start_ns, 0));
  g_autofree char *range = g_strdup_printf (_ ("%sRange: %s from %s"),
                                            ls_picture_is_pair (self) ? letter : "", length, start);
  g_autofree char *filter =
      g_strdup_printf (_ ("%sFilter: %s"), is_shared ? "" : letter, side->filter);

  if (scope->range.start_ns > 0 || end_ns < scope->capture->duration_ns)
    append_part (text, range);
  if (*side->filter != '\0' && (!is_shared || index + 1 == self->n_sides))
    append_part (text, filter);
}

void
ls_picture_paint_heading (const LsPicture *self, LsSheet *sheet, gboolean is_brief)
{
  const LsTheme *theme = sheet->painting.theme;
  g_autoptr (GString) scope = g_string_new (NULL);

  for (guint side = 0; side < self->n_sides; side++)
    append_scope (scope, self, side);
  sheet->y_px += PADDING_PX;
  ls_sheet_write (
      sheet, (LsParagraph){ LS_TEXT_BOLD, theme->text, is_brief ? 1 : 3, .size_px = HEADLINE_PX },
      self->headline);
  if (self->detail != NULL && !is_brief)
    ls_sheet_write (sheet, (LsParagraph){ LS_TEXT_SMALL, theme->muted_text, 2 }, self->detail);
  if (scope->len > 0)
    ls_sheet_write (sheet, (LsParagraph){ LS_TEXT_REGULAR, theme->accent, is_brief ? 1 : 2 },
                    scope->str);
  sheet->y_px += PADDING_PX;
  ls_sheet_add_rule (sheet);
}

static char *
dup_system (const LsPictureSide *side)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < side->system->len; i++)
    {
      const LsProperty *fact = &g_array_index (side->system, LsProperty, i);
      g_autofree char *part = g_strdup_printf ("%s: %s", fact->key, fact->value);

      append_part (text, part);
    }
  return g_string_free (text, FALSE);
}

static char *
dup_names (const LsPicture *self)
{
  const LsPictureSide *a = &self->sides[LS_SIDE_A];
  g_autofree char *duration = ls_format_duration (a->scene.capture->duration_ns);

  if (ls_picture_is_pair (self))
    return g_strdup_printf ("A: %s" SEPARATOR "B: %s", a->title, self->sides[LS_SIDE_B].title);
  return g_strjoin (SEPARATOR, a->title,
                    ls_capture_has_time_axis (a->scene.capture) ? duration : NULL, NULL);
}

void
ls_picture_paint_footer (const LsPicture *self, LsSheet *sheet)
{
  const LsPainting *painting = &sheet->painting;
  const char *version = "Lanescope " PACKAGE_VERSION;
  g_autofree char *names = dup_names (self);
  g_autofree char *a = dup_system (&self->sides[LS_SIDE_A]);
  g_autofree char *b = dup_system (&self->sides[self->n_sides - 1]);
  LsParagraph small = { LS_TEXT_SMALL, painting->theme->text, 3 };
  double version_px;

  ls_painting_fill (painting, painting->theme->group_background, 0, sheet->y_px, sheet->width_px,
                    LS_PICTURE_MAX_SIDE_PX);
  ls_sheet_add_rule (sheet);
  sheet->y_px += PADDING_PX - 2;
  version_px = ls_painting_write_aside (painting, painting->theme->muted_text, version,
                                        sheet->width_px - LS_SHEET_MARGIN_PX,
                                        sheet->y_px + PADDING_PX + 1, sheet->width_px);
  ls_sheet_write (sheet,
                  (LsParagraph){ LS_TEXT_BOLD, painting->theme->text, 1,
                                 .reserved_px = (int) version_px + LS_SHEET_MARGIN_PX },
                  names);
  if (g_str_equal (a, b))
    ls_sheet_write (sheet, small, a);
  else
    for (LsSide side = 0; side < LS_N_SIDES; side++)
      {
        g_autofree char *line =
            g_strconcat (side == LS_SIDE_A ? "A" : "B", SEPARATOR, side == LS_SIDE_A ? a : b, NULL);

        ls_sheet_write (sheet, small, line);
      }
  sheet->y_px += PADDING_PX;
}
