#include "widgets/paint/lettering.h"

#include <math.h>

#include "model/base/text.h"

#define TABLE_CHARACTERS 256
#define MAX_GLYPHS 400
#define MIN_CUT_GLYPHS 2
#define MIN_SPACE_PX 3
#define NARROWEST_GLYPH_PX 3

typedef struct
{
  gulong index; /* 0 if the font lacks the character */
  double advance_px;
} Glyph;

typedef struct
{
  PangoFont *font;
  cairo_scaled_font_t *scaled_font;
  PangoLayout *layout;
  double baseline_px; /* below the middle of the line */
  Glyph glyphs[TABLE_CHARACTERS];
  Glyph ellipsis;
} Face;

struct _LsLettering
{
  Face faces[LS_N_TEXT_STYLES];
  LsRewriteFunc rewrite;
  gpointer rewrite_data;
};

typedef struct
{
  cairo_glyph_t glyphs[MAX_GLYPHS + 1];
  int count;
  double width_px;
} Line;

static Glyph
look_up_glyph (cairo_scaled_font_t *font, gunichar character)
{
  char text[8] = { 0 };
  cairo_glyph_t *glyphs = NULL;
  int count = 0;
  Glyph glyph = { 0 };

  g_unichar_to_utf8 (character, text);
  if (font != NULL && g_unichar_isprint (character)
      && cairo_scaled_font_text_to_glyphs (font, 0, 0, text, -1, &glyphs, &count, NULL, NULL, NULL)
             == CAIRO_STATUS_SUCCESS
      && count == 1)
    {
      cairo_text_extents_t extents;

      cairo_scaled_font_glyph_extents (font, glyphs, 1, &extents);
      glyph = (Glyph){ glyphs[0].index, extents.x_advance };
    }
  cairo_glyph_free (glyphs);
  return glyph;
}

static void
load_face (Face *face, PangoContext *context, const char *family, LsTextStyle style)
{
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  double size_px = style == LS_TEXT_SMALL ? 11 : 12;

  pango_font_description_set_family (description, family);
  pango_font_description_set_absolute_size (description, size_px * PANGO_SCALE);
  pango_font_description_set_weight (description, style == LS_TEXT_BOLD ? PANGO_WEIGHT_BOLD
                                                                        : PANGO_WEIGHT_NORMAL);
  face->font = pango_context_load_font (context, description);
  face->scaled_font =
      face->font ? pango_cairo_font_get_scaled_font (PANGO_CAIRO_FONT (face->font)) : NULL;
  face->baseline_px = round (size_px * 0.35);
  for (gunichar character = ' '; character < TABLE_CHARACTERS; character++)
    face->glyphs[character] = look_up_glyph (face->scaled_font, character);
  /* Rounded to whole pixels, some fonts' space all but vanishes. */
  face->glyphs[' '].advance_px = MAX (face->glyphs[' '].advance_px, MIN_SPACE_PX);
  face->ellipsis = look_up_glyph (face->scaled_font, g_utf8_get_char ("…"));

  face->layout = pango_layout_new (context);
  pango_layout_set_font_description (face->layout, description);
  pango_layout_set_ellipsize (face->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (face->layout, FALSE);
}

LsLettering *
ls_lettering_new (const char *font_family)
{
  LsLettering *self = g_new0 (LsLettering, 1);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Coloured fringes would show in screenshots, and on any screen with another pixel order. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_ON);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  for (guint style = 0; style < LS_N_TEXT_STYLES; style++)
    load_face (&self->faces[style], context, font_family, (LsTextStyle) style);
  g_object_unref (context);
  return self;
}

void
ls_lettering_free (LsLettering *self)
{
  for (guint style = 0; style < LS_N_TEXT_STYLES; style++)
    {
      g_clear_object (&self->faces[style].font);
      g_clear_object (&self->faces[style].layout);
    }
  g_free (self);
}

void
ls_lettering_set_rewriter (LsLettering *self, LsRewriteFunc rewrite, gpointer data)
{
  self->rewrite = rewrite;
  self->rewrite_data = data;
}

gboolean
ls_lettering_has_rewriter (const LsLettering *self)
{
  return self->rewrite != NULL;
}

const char *
ls_lettering_rewrite (LsLettering *self, const char *text)
{
  return self->rewrite ? self->rewrite (self->rewrite_data, text) : text;
}

PangoLayout *
ls_lettering_new_layout (LsLettering *self, LsTextStyle style)
{
  return pango_layout_copy (self->faces[style].layout);
}

static void
append_glyph (Line *line, const Glyph *glyph)
{
  line->glyphs[line->count++] = (cairo_glyph_t){ .index = glyph->index, .x = line->width_px };
  line->width_px += glyph->advance_px;
}

/* Sets @text until it passes @limit_px. FALSE if that takes a character that the table lacks. */
static gboolean
set_from_table (const Face *face, const char *text, double limit_px, Line *line)
{
  line->count = 0;
  line->width_px = 0;
  for (; *text != '\0' && line->width_px <= limit_px; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (character >= TABLE_CHARACTERS || face->glyphs[character].index == 0
          || line->count == MAX_GLYPHS)
        return FALSE;
      append_glyph (line, &face->glyphs[character]);
    }
  return face->ellipsis.index != 0;
}

static void
cut_to_fit (const Face *face, Line *line, double width_px)
{
  if (line->width_px <= width_px)
    return;
  while (line->count > 0 && line->width_px + face->ellipsis.advance_px > width_px)
    line->width_px = line->glyphs[--line->count].x;
  if (line->count >= MIN_CUT_GLYPHS)
    append_glyph (line, &face->ellipsis);
  else
    *line = (Line){ .count = 0 };
}

static double
lay_out (const Face *face, const char *text, double limit_px, gboolean ellipsize)
{
  g_autofree char *line =
      ls_text_dup_line (text, (gsize) (MAX (limit_px, 0) / NARROWEST_GLYPH_PX) + 2);
  int width_px;

  pango_layout_set_width (face->layout, ellipsize ? (int) (limit_px * PANGO_SCALE) : -1);
  pango_layout_set_text (face->layout, line, -1);
  pango_layout_get_pixel_size (face->layout, &width_px, NULL);
  return width_px;
}

double
ls_lettering_measure (LsLettering *self, LsTextStyle style, const char *text, double limit_px)
{
  Line line;

  text = ls_lettering_rewrite (self, text);
  return set_from_table (&self->faces[style], text, limit_px, &line)
             ? line.width_px
             : lay_out (&self->faces[style], text, limit_px, FALSE);
}

static double
draw_with_pango (const Face *face, cairo_t *cr, const char *text, double x_px, double baseline_px,
                 double width_px)
{
  double taken_px = lay_out (face, text, width_px, TRUE);

  if (taken_px > width_px)
    return 0;
  cairo_move_to (cr, x_px, baseline_px);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (face->layout, 0));
  cairo_new_path (cr);
  return taken_px;
}

double
ls_lettering_draw (LsLettering *self, cairo_t *cr, LsTextStyle style, const char *text, double x_px,
                   double middle_y_px, double width_px)
{
  const Face *face = &self->faces[style];
  double baseline_px = round (middle_y_px) + face->baseline_px;
  Line line;

  if (width_px <= 0)
    return 0;
  text = ls_lettering_rewrite (self, text);
  if (!set_from_table (face, text, width_px, &line))
    return draw_with_pango (face, cr, text, round (x_px), baseline_px, width_px);
  cut_to_fit (face, &line, width_px);
  for (int i = 0; i < line.count; i++)
    {
      line.glyphs[i].x += round (x_px);
      line.glyphs[i].y = baseline_px;
    }
  cairo_set_scaled_font (cr, face->scaled_font);
  cairo_show_glyphs (cr, line.glyphs, line.count);
  return line.width_px;
}
