/* What the colours of a picture stand for. Most slices are too narrow for their names, so the
 * legend names those that take the most time in view. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/compare/names.h"
#include "model/analysis/profile/numbered.h"
#include "model/analysis/profile/ranking.h"
#include "model/base/units.h"
#include "widgets/paint/names.h"
#include "widgets/paint/picture/picture-private.h"

#define MAX_ENTRIES 8
#define MIN_ENTRY_PX 215
#define LINE_PX 18
#define PADDING_PX 4
#define SWATCH_PX 10
#define SWATCH_GAP_PX 5
#define ENTRY_GAP_PX 14
#define SELECTION_TINT 70

typedef struct
{
  gboolean has_color;
  LsSliceColors colors;
  char *name;
  char *figure; /* may be NULL */
} Entry;

typedef struct
{
  char *title;
  gboolean is_ranked; /* so that its last entries can be left out */
  Entry entries[MAX_ENTRIES];
  guint n_entries;
} Line;

static void
free_line (gpointer data)
{
  Line *line = data;

  for (guint i = 0; i < line->n_entries; i++)
    {
      g_free (line->entries[i].name);
      g_free (line->entries[i].figure);
    }
  g_free (line->title);
  g_free (line);
}

static void
add_line (GPtrArray *legend, Line *line)
{
  if (line->n_entries > 0)
    g_ptr_array_add (legend, line);
  else
    free_line (line);
}

/* A ranking has only names, and an API call has colours of its own. */
static LsLabelKind
find_kind (const LsCapture *capture, const char *name, LsLabelKind usual)
{
  for (guint32 label = 1; usual == LS_LABEL_SLICE && label < capture->labels->len; label++)
    if (ls_capture_get_label (capture, label)->kind == LS_LABEL_API_CALL
        && g_str_equal (ls_capture_get_name (capture, label), name))
      return LS_LABEL_API_CALL;
  return usual;
}

/* Self time needs both a thread and its API calls, even if one is out of view. */
static GBytes *
dup_with_followers (const LsCapture *capture, GBytes *lanes)
{
  guint8 *is_in = g_memdup2 (g_bytes_get_data (lanes, NULL), capture->lanes->len);

  for (guint i = 1; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_API)
      is_in[i] = is_in[i - 1] = is_in[i] || is_in[i - 1];
  return g_bytes_new_take (is_in, capture->lanes->len);
}

/* An array of LsHotspot; NULL if cancelled. Only a filter takes a scan of the events. */
static GArray *
list_hotspots (const LsScope *scope, LsHotspotSource source, GCancellable *cancellable)
{
  g_autoptr (LsProfile) profile = ls_profile_new (scope, &(LsProfileOptions){ source });
  g_autoptr (LsRanking) ranking =
      scope->matcher ? ls_ranking_new (profile, NULL, cancellable) : NULL;
  GArray *hotspots;

  if (ranking == NULL)
    return ls_hotspots_compute_lanes (scope->capture, source, scope->lanes, scope->range,
                                      cancellable);
  hotspots = g_array_new (FALSE, FALSE, sizeof (LsHotspot));
  for (guint i = 0; i < ranking->rows->len; i++)
    g_array_append_val (hotspots, ls_ranking_get_row (ranking, i)->hotspot);
  return hotspots;
}

/* "Step#1" and "Step#2" have one colour, so they are one entry. The first takes the others' time.
 */
static void
merge_numbered (GArray *hotspots)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < hotspots->len; i++)
    {
      LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);
      g_autofree char *stem = g_strndup (hotspot->name, ls_name_measure_stem (hotspot->name));
      LsHotspot *first = g_hash_table_lookup (firsts, stem);

      hotspot->count = 1;
      if (first != NULL)
        {
          first->self_ns = ls_add_durations (first->self_ns, hotspot->self_ns);
          first->count++;
          hotspot->self_ns = 0;
        }
      else if (*stem != '\0')
        g_hash_table_insert (firsts, g_steal_pointer (&stem), hotspot);
    }
  ls_hotspots_sort (hotspots, LS_HOTSPOT_BY_SELF, TRUE);
}

static Line *
new_ranked_line (const LsTimelines *timelines, LsSide side, LsHotspotSource source,
                 GCancellable *cancellable)
{
  const LsScene *scene = &timelines->scenes[side];
  const LsScope *whole = &timelines->picture->sides[side].profile->scope;
  g_autoptr (GBytes) in_view = ls_scene_dup_lanes_in_view (scene);
  g_autoptr (GBytes) lanes = dup_with_followers (scene->capture, in_view);
  g_autoptr (GArray) hotspots = list_hotspots (
      &(LsScope){ whole->capture, ls_viewport_get_range (&scene->viewport), lanes, whole->matcher },
      source, cancellable);
  const char *title = source == LS_SOURCE_GPU ? _ ("GPU time") : _ ("CPU self time");
  LsLabelKind kind = source == LS_SOURCE_GPU ? LS_LABEL_GPU_JOB : LS_LABEL_SLICE;
  Line *line = g_new0 (Line, 1);

  line->is_ranked = TRUE;
  line->title = ls_picture_is_pair (timelines->picture)
                    ? g_strconcat (side == LS_SIDE_A ? "A · " : "B · ", title, NULL)
                    : g_strdup (title);
  if (hotspots == NULL)
    return line;
  merge_numbered (hotspots);
  for (guint i = 0; i < MIN (hotspots->len, MAX_ENTRIES); i++)
    {
      const LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);

      if (hotspot->self_ns > 0)
        line->entries[line->n_entries++] =
            (Entry){ TRUE,
                     ls_scene_choose_colors (scene, hotspot->name,
                                             find_kind (scene->capture, hotspot->name, kind)),
                     hotspot->count > 1 ? ls_compare_dup_name (hotspot->name, NULL, FALSE)
                                        : g_strdup (hotspot->name),
                     ls_format_duration (hotspot->self_ns) };
    }
  return line;
}

/* An outline alone does not say what it is around. */
static Line *
new_selected_line (const LsScene *scene)
{
  const LsEvent *event = scene->selected ? &scene->selected->own.event : NULL;
  Line *line = g_new0 (Line, 1);

  line->title = g_strdup (_ ("Selected"));
  if (event != NULL && event->label != 0)
    line->entries[line->n_entries++] =
        (Entry){ TRUE,
                 { scene->theme->background, scene->theme->text },
                 g_strdup (ls_capture_get_name (scene->capture, event->label)),
                 event->flags & LS_EVENT_INCOMPLETE || event->end_ns == event->start_ns
                     ? NULL
                     : ls_format_duration (event->end_ns - event->start_ns) };
  return line;
}

static gboolean
shows_role (const LsCapture *capture, const guint8 *is_in_view, LsRowRole role)
{
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == role
        && is_in_view[ls_capture_get_row (capture, id)->lane->index])
      return TRUE;
  return FALSE;
}

static void
add_key (Line *line, LsSliceColors colors, const char *name)
{
  line->entries[line->n_entries++] = (Entry){ TRUE, colors, g_strdup (name) };
}

static Line *
new_key_line (const LsTimelines *timelines)
{
  static const char *const ids[] = LS_STATE_IDS;
  const char *const states[] = { _ ("running"), _ ("waiting for a core"), _ ("blocked") };
  const LsScene *scene = &timelines->scenes[LS_SIDE_A];
  g_autoptr (GBytes) lanes = ls_scene_dup_lanes_in_view (scene);
  const guint8 *is_in_view = g_bytes_get_data (lanes, NULL);
  const LsTheme *theme = scene->theme;
  LsColor pale = ls_color_blend (theme->background, theme->gpu, SELECTION_TINT);
  Line *line = g_new0 (Line, 1);
  guint n_shown = 0;

  for (gsize i = 0;
       i < G_N_ELEMENTS (ids) && shows_role (scene->capture, is_in_view, LS_ROW_STATES); i++)
    add_key (line, ls_theme_get_slice_colors (theme, ids[i], LS_LABEL_STATE), states[i]);
  if (shows_role (scene->capture, is_in_view, LS_ROW_QUEUED))
    add_key (line, (LsSliceColors){ pale, pale }, _ ("pale: waiting in the queue"));
  if (ls_range_length (scene->selection) > 0)
    add_key (line,
             (LsSliceColors){ ls_color_blend (theme->background, theme->accent, SELECTION_TINT),
                              theme->accent },
             _ ("selected range"));
  if (scene->filtered != NULL)
    add_key (line, (LsSliceColors){ theme->group_background, theme->border }, _ ("filtered out"));
  line->title = g_strdup (line->n_entries > 0 ? _ ("Key") : "");
  for (guint i = 0; i < scene->capture->lanes->len; i++)
    n_shown += is_in_view[i];
  if (n_shown < scene->capture->lanes->len && !ls_picture_is_pair (timelines->picture))
    line->entries[line->n_entries++].name =
        g_strdup_printf (_ ("%u of %u lanes are shown"), n_shown, scene->capture->lanes->len);
  return line;
}

GPtrArray *
ls_legend_new (const LsTimelines *timelines, GCancellable *cancellable)
{
  static const LsHotspotSource sources[] = { LS_SOURCE_GPU, LS_SOURCE_CPU };
  GPtrArray *legend = g_ptr_array_new_with_free_func (free_line);

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    for (guint side = 0; side < timelines->picture->n_sides; side++)
      add_line (legend, new_ranked_line (timelines, side, sources[i], cancellable));
  add_line (legend, new_selected_line (&timelines->scenes[LS_SIDE_A]));
  add_line (legend, new_key_line (timelines));
  return legend;
}

/* Returns the width that it takes. */
static double
paint_entry (const Entry *entry, const LsPainting *painting, double x_px, double middle_px,
             double room_px)
{
  double figure_px = entry->figure ? ls_lettering_measure (painting->lettering, LS_TEXT_SMALL,
                                                           entry->figure, room_px)
                                         + SWATCH_GAP_PX
                                   : 0;
  double taken_px = entry->has_color ? SWATCH_PX + SWATCH_GAP_PX : 0;
  double name_px = room_px - taken_px - figure_px;

  if (entry->has_color)
    {
      ls_painting_fill (painting, entry->colors.dense, x_px, middle_px - SWATCH_PX / 2.0, SWATCH_PX,
                        SWATCH_PX);
      ls_painting_fill (painting, entry->colors.fill, x_px + 2, middle_px - SWATCH_PX / 2.0 + 2,
                        SWATCH_PX - 4, SWATCH_PX - 4);
    }
  taken_px +=
      ls_painting_write (painting, LS_TEXT_SMALL,
                         entry->has_color ? painting->theme->text : painting->theme->muted_text,
                         ls_lettering_shorten_name (painting->lettering, entry->name, name_px),
                         x_px + taken_px, middle_px, name_px);
  if (entry->figure != NULL)
    ls_painting_write (painting, LS_TEXT_SMALL, painting->theme->muted_text, entry->figure,
                       x_px + taken_px + SWATCH_GAP_PX, middle_px, figure_px);
  return taken_px + figure_px;
}

static void
paint_line (const Line *line, LsSheet *sheet, double x_px)
{
  const LsPainting *painting = &sheet->painting;
  double middle_px = sheet->y_px + LINE_PX / 2.0;
  double room_px = sheet->width_px - LS_SHEET_MARGIN_PX + ENTRY_GAP_PX - x_px;
  double step_px = floor (room_px / CLAMP (floor (room_px / MIN_ENTRY_PX), 1, MAX_ENTRIES));
  double end_px = x_px + room_px;

  ls_painting_write (painting, LS_TEXT_SMALL, painting->theme->muted_text, line->title,
                     LS_SHEET_MARGIN_PX, middle_px, x_px);
  for (guint i = 0; i < line->n_entries && x_px + (line->is_ranked ? step_px : LINE_PX) <= end_px;
       i++)
    {
      double taken_px = paint_entry (&line->entries[i], painting, x_px, middle_px,
                                     (line->is_ranked ? step_px : end_px - x_px) - ENTRY_GAP_PX);

      x_px += line->is_ranked ? step_px : ceil (taken_px) + ENTRY_GAP_PX;
    }
  sheet->y_px += LINE_PX;
}

void
ls_legend_paint (const GPtrArray *legend, LsSheet *sheet)
{
  double title_px = 0;

  if (legend->len == 0)
    return;
  ls_sheet_add_rule (sheet);
  sheet->y_px += PADDING_PX;
  for (guint i = 0; i < legend->len; i++)
    title_px = fmax (title_px, ls_lettering_measure (sheet->painting.lettering, LS_TEXT_SMALL,
                                                     ((const Line *) legend->pdata[i])->title,
                                                     sheet->width_px));
  for (guint i = 0; i < legend->len; i++)
    paint_line (legend->pdata[i], sheet, ceil (title_px) + 2 * LS_SHEET_MARGIN_PX);
  sheet->y_px += PADDING_PX;
}
