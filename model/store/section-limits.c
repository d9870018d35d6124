#include "model/store/section-limits.h"

LsLimit
ls_section_get_limit (const LsSection *section)
{
  static const struct
  {
    const char *tag;
    LsLimit limit;
  } limits[] = {
    { "STRS", LS_LIMIT_NAMES },  { "LABL", LS_LIMIT_NAMES }, { "LINE", LS_LIMIT_STACKS },
    { "STCK", LS_LIMIT_STACKS }, { "GRPS", LS_LIMIT_LANES }, { "LANE", LS_LIMIT_LANES },
    { "ROWS", LS_LIMIT_ROWS },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (g_str_equal (section->tag, limits[i].tag))
      return limits[i].limit;
  return LS_LIMIT_RECORDS;
}

gboolean
ls_capture_check_limits (const LsCapture *capture, GError **error)
{
  guint64 n_events = 0;

  for (guint i = 0; i < ls_n_sections; i++)
    if (!ls_limit_check (ls_section_get_limit (ls_sections[i]),
                         ls_sections[i]->count_records (capture), error))
      return FALSE;
  for (guint32 id = 0; id < capture->rows->len; id++)
    n_events += ls_capture_get_row (capture, id)->n_events;
  return ls_limit_check (LS_LIMIT_EVENTS, n_events, error);
}

/* A file that is cut short lists chunks past its end. */
static guint64
measure_if_present (LsChunk chunk, guint64 data_size)
{
  return chunk.offset + chunk.size <= data_size ? chunk.size : 0;
}

gboolean
ls_capture_chunks_fit (const LsCapture *capture)
{
  guint64 size = ls_backing_get_size (capture->backing);
  guint64 used = 0;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      for (const LsNode *node = row->nodes; node <= ls_row_get_root (row); node++)
        used += measure_if_present (node->events, size) + measure_if_present (node->summary, size)
                + measure_if_present (node->totals, size);
    }
  for (guint i = 0; i < capture->args_pages->len; i++)
    used += measure_if_present (g_array_index (capture->args_pages, LsArgsPage, i).chunk, size);
  for (guint direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    for (guint i = 0; i < capture->link_pages[direction]->len; i++)
      used += measure_if_present (
          g_array_index (capture->link_pages[direction], LsLinkPage, i).chunk, size);
  return used <= size;
}
