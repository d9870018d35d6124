/* What the parts of a picture share. */
#pragma once

#include "model/privacy/anonymizer.h"
#include "widgets/paint/picture/picture.h"
#include "widgets/paint/picture/sheet.h"

typedef struct
{
  char *title;
  char *filter;
  char *frame_choice;
  LsProfile *profile; /* has the scope */
  LsScene scene;      /* owns what it points to, and has no layout */
  GVariant *layout;   /* NULL to choose the lanes */
  gboolean hides_unmatched;

  /* Found for the first rendering. */
  GArray *system; /* LsProperty */
} LsPictureSide;

struct _LsPicture
{
  GMutex lock;
  guint n_sides;
  LsPictureSide sides[LS_N_SIDES];
  LsCompareSource source;
  LsNorm norm;
  GHashTable *exhibits; /* by the id of their pane */

  char *headline; /* NULL until the first rendering */
  char *detail;   /* may stay NULL */
};

LsPairWish ls_picture_get_wish (const LsPicture *self);

/* facts.c. Both give up if cancelled. */
gboolean ls_picture_find_facts (LsPicture *self, GCancellable *cancellable);
const LsExhibit *ls_picture_ensure_exhibit (LsPicture *self, const char *pane,
                                            GCancellable *cancellable);

/* timelines.c */
typedef struct
{
  const LsPicture *picture;
  LsLayout *layouts[LS_N_SIDES];
  LsScene scenes[LS_N_SIDES];
} LsTimelines;

/* For at most @room_px in all, or 0 for as much as they need. */
void ls_timelines_lay_out (LsTimelines *self, const LsPicture *picture, const LsSheet *sheet,
                           const LsPictureOptions *options, int room_px);
int ls_timelines_get_height (const LsTimelines *self);
void ls_timelines_set_height (LsTimelines *self, int height_px);
void ls_timelines_paint (const LsTimelines *self, LsSheet *sheet);
void ls_timelines_clear (LsTimelines *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsTimelines, ls_timelines_clear)

/* legend.c: an array of lines. */
#define LS_LEGEND_USUAL_HEIGHT_PX 62
GPtrArray *ls_legend_new (const LsTimelines *timelines, GCancellable *cancellable);
void ls_legend_paint (const GPtrArray *legend, LsSheet *sheet);

/* captions.c */
void ls_picture_paint_heading (const LsPicture *self, LsSheet *sheet, gboolean is_brief);
void ls_picture_paint_footer (const LsPicture *self, LsSheet *sheet);

/* composition.c. Paints with a context that @create makes once the height is known. */
typedef cairo_t *(*LsCanvasFunc) (int height_px, gpointer data);
void ls_picture_compose (LsPicture *self, const LsPictureOptions *options, LsAnonymizer *anonymizer,
                         LsCanvasFunc create, gpointer data, GCancellable *cancellable);
