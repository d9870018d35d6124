/* Draws single lines of text fast. A frame may have a thousand labels, and laying one out with
 * Pango takes 30 us. Latin text is therefore set glyph by glyph from a table, and only other
 * scripts go through Pango. Text is never read as markup. */
#pragma once

#include <pango/pangocairo.h>

typedef enum
{
  LS_TEXT_REGULAR,
  LS_TEXT_BOLD,
  LS_TEXT_SMALL,
  LS_N_TEXT_STYLES,
} LsTextStyle;

typedef struct _LsLettering LsLettering;

LsLettering *ls_lettering_new (const char *font_family);
void ls_lettering_free (LsLettering *self);

/* Every text passes through @rewrite, whose result must live as long as the lettering. */
typedef const char *(*LsRewriteFunc) (gpointer data, const char *text);
void ls_lettering_set_rewriter (LsLettering *self, LsRewriteFunc rewrite, gpointer data);
gboolean ls_lettering_has_rewriter (const LsLettering *self);
const char *ls_lettering_rewrite (LsLettering *self, const char *text);

/* For text of several lines, which its user must rewrite. */
PangoLayout *ls_lettering_new_layout (LsLettering *self, LsTextStyle style);

/* Stops counting soon after @limit_px. */
double ls_lettering_measure (LsLettering *self, LsTextStyle style, const char *text,
                             double limit_px);

/* Draws with the source of @cr, centred on @middle_y_px and cut with an ellipsis to fit @width_px.
 * Draws nothing where only the ellipsis would fit. Returns the width taken. */
double ls_lettering_draw (LsLettering *self, cairo_t *cr, LsTextStyle style, const char *text,
                          double x_px, double middle_y_px, double width_px);
