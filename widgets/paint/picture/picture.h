/* A picture to post: a verdict, one timeline or two, a pane, a legend and a footer on the system.
 * It holds copies of what it shows, so it may be rendered on any thread, any number of times and at
 * any size. Each rendering is laid out for its size. */
#pragma once

#include "widgets/paint/picture/exhibit.h"
#include "widgets/paint/scene.h"

#define LS_PICTURE_MIN_WIDTH_PX 200
#define LS_PICTURE_MIN_HEIGHT_PX 100
#define LS_PICTURE_MIN_PAIR_HEIGHT_PX 300
#define LS_PICTURE_MAX_SIDE_PX 16384 /* after scaling */
#define LS_PICTURE_FORUM_WIDTH_PX 800
#define LS_PICTURE_HD_WIDTH_PX 1920
#define LS_PICTURE_HD_HEIGHT_PX 1080

typedef struct _LsPicture LsPicture;

/* One capture of a picture. All of it is copied. */
typedef struct
{
  const char *title;
  LsScope scope;            /* what the verdict and the pane are about */
  const char *filter;       /* the text of the scope's; may be NULL */
  const char *frame_choice; /* may be NULL */
  const LsProfileOptions *profile;
  /* With a layout, the picture has the lanes that the scene has in view. Without, it chooses them.
   */
  const LsScene *scene;
  gboolean hides_unmatched;
} LsPictureSubject;

typedef struct
{
  int width_px;
  int height_px; /* 0 for as much as it needs */
  int scale;
  gboolean is_dark;
  gboolean is_svg;
  gboolean anonymizes;
  gboolean has_timeline;
  const char *pane;          /* an id from ls_exhibit_list_kinds(), or NULL for none */
  GBytes *lanes[LS_N_SIDES]; /* the only ones to draw, as in LsScope; each may be NULL */
} LsPictureOptions;

typedef struct
{
  GBytes *file;
  int width_px; /* before scaling */
  int height_px;
  char *title;   /* of the first capture, as it is shown */
  char *removed; /* a line on what was anonymized; NULL for nothing */
} LsPrint;

/* @b is NULL but for a comparison. */
LsPicture *ls_picture_new (const LsPictureSubject *a, const LsPictureSubject *b);
LsPicture *ls_picture_ref (LsPicture *self);
void ls_picture_unref (LsPicture *self);

/* These two come before the first rendering. A pane that was not given is made when it is needed.
 */
void ls_picture_set_comparison (LsPicture *self, LsCompareSource source, LsNorm norm);
void ls_picture_take_exhibit (LsPicture *self, const char *pane, LsExhibit *exhibit);

gboolean ls_picture_is_pair (const LsPicture *self);
const LsCapture *ls_picture_get_capture (const LsPicture *self, LsSide side);

/* Says why no picture can have that size. */
gboolean ls_picture_options_check (const LsPictureOptions *options, gboolean is_pair,
                                   GError **error);

/* The first call analyses the capture. Calls from several threads take turns. */
LsPrint *ls_picture_render (LsPicture *self, const LsPictureOptions *options,
                            GCancellable *cancellable, GError **error);
void ls_print_free (LsPrint *self);
/* On failure, whatever was at @path is untouched. */
gboolean ls_print_save (const LsPrint *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPicture, ls_picture_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPrint, ls_print_free)
