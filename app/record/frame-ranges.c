#include "app/record/frame-ranges.h"

#include <string.h>

static gboolean
parse_frame_range (const char *text, LsFrameRange *range)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  guint64 first;
  guint64 last;

  if (ends[0] == NULL
      || !g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 1, G_MAXINT32, &first, NULL)
      || !g_ascii_string_to_unsigned (ends[1] != NULL ? g_strstrip (ends[1]) : ends[0], 10, first,
                                      G_MAXINT32, &last, NULL))
    return FALSE;
  *range = (LsFrameRange){ (guint32) first, (guint32) last };
  return TRUE;
}

gboolean
ls_frame_ranges_parse (const char *text, LsFrameRange ranges[LS_MAX_FRAME_RANGES])
{
  g_auto (GStrv) words = g_strsplit (text, ",", 0);
  guint count = g_strv_length (words);
  gboolean is_right = count > 0 && count <= LS_MAX_FRAME_RANGES;

  memset (ranges, 0, LS_MAX_FRAME_RANGES * sizeof *ranges);
  for (guint i = 0; i < count && is_right; i++)
    is_right = parse_frame_range (words[i], &ranges[i]);
  return is_right;
}
