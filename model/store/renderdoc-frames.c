#include "model/store/renderdoc-frames.h"

#include "model/base/json-scan.h"

LsThumbnail
ls_thumbnail_make (guint width_px, guint height_px)
{
  LsThumbnail self = { width_px, height_px };

  self.pixels = g_malloc0 (ls_thumbnail_measure (&self));
  return self;
}

void
ls_thumbnail_clear (LsThumbnail *self)
{
  g_free (self->pixels);
  *self = (LsThumbnail){ 0 };
}

char *
ls_thumbnail_dup_text (const LsThumbnail *self)
{
  g_autofree char *pixels = g_base64_encode (self->pixels, ls_thumbnail_measure (self));

  return g_strdup_printf ("%ux%u:%s", self->width_px, self->height_px, pixels);
}

/* 0 unless a length that a side may have and then @separator come next. */
static guint
take_side (const char **text, char separator)
{
  char *end;
  guint64 side_px = g_ascii_strtoull (*text, &end, 10);

  if (*end != separator || side_px > LS_THUMBNAIL_MAX_PX)
    return 0;
  *text = end + 1;
  return (guint) side_px;
}

LsThumbnail
ls_thumbnail_parse (const char *text)
{
  LsThumbnail self = { take_side (&text, 'x') };
  gsize n_bytes = 0;

  self.height_px = take_side (&text, ':');
  /* Each pixel takes four letters. */
  if (*text != '\0' && strlen (text) == (gsize) 4 * self.width_px * self.height_px)
    self.pixels = g_base64_decode (text, &n_bytes);
  if (n_bytes == 0 || n_bytes != ls_thumbnail_measure (&self))
    ls_thumbnail_clear (&self);
  return self;
}

gboolean
ls_lane_has_renderdoc_frames (const LsLane *lane)
{
  return lane->kind == LS_LANE_ASYNC && g_strcmp0 (lane->name, LS_RENDERDOC_LANE_NAME) == 0;
}

LsThumbnail
ls_capture_read_thumbnail (const LsCapture *capture, guint32 args)
{
  g_autofree char *json = ls_capture_dup_args (capture, args);
  g_autofree char *text = NULL;
  LsJsonValue value = { 0 };

  if (json != NULL && *json == '{')
    value = ls_json_lookup (&(LsJsonValue){ json, (guint32) strlen (json), LS_JSON_OBJECT },
                            LS_RENDERDOC_KEY_PICTURE);
  text = ls_json_dup_text (&value);
  return ls_thumbnail_parse (text != NULL ? text : "");
}
