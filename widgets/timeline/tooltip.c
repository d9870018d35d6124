/* What the canvas says about the thing under the pointer. */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "widgets/event-text.h"
#include "widgets/timeline/timeline-private.h"

#define MAX_TITLE_CHARACTERS 160

static char *
dup_event_markup (const LsLocatedEvent *located)
{
  g_autofree char *title = ls_event_dup_title (located, MAX_TITLE_CHARACTERS);
  g_autofree char *measure = ls_event_dup_measure (located);
  g_autofree char *start = ls_event_dup_start (located);
  /* Translators: a duration or a value, then a point in time. */
  g_autofree char *facts = measure ? g_strdup_printf (_ ("%s, from %s"), measure, start)
                                   : g_strdup_printf (_ ("At %s"), start);

  return g_markup_printf_escaped ("<b>%s</b>\n%s", title, facts);
}

static char *
dup_header_markup (const LsLayoutItem *item)
{
  g_autofree char *name =
      item->lane ? ls_lane_dup_full_title (item->lane) : ls_group_dup_title (item->group);
  g_autofree char *title = ls_text_dup_line (name, MAX_TITLE_CHARACTERS);

  if (!item->can_fold)
    return g_markup_printf_escaped ("<b>%s</b>", title);
  return g_markup_printf_escaped ("<b>%s</b>\n%s", title,
                                  item->is_folded ? _ ("Click to unfold") : _ ("Click to fold"));
}

gboolean
ls_timeline_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean from_keyboard,
                           GtkTooltip *tooltip)
{
  LsTimeline *self = LS_TIMELINE (widget);
  const LsLayoutItem *item = ls_scene_find_item (&self->scene, y_px);
  g_autofree char *markup = NULL;
  LsLocatedEvent located;

  if (from_keyboard || self->drag.kind != LS_DRAG_NONE)
    return FALSE;
  if (y_px < LS_OVERVIEW_HEIGHT_PX)
    markup = g_markup_escape_text (_ ("How busy the GPU queues and the threads are over the whole "
                                      "capture. Drag to choose the part in view."),
                                   -1);
  else if (item != NULL && item->kind != LS_ITEM_IDLE_THREADS && x_px < self->scene.header_width_px)
    markup = dup_header_markup (item);
  else if (ls_scene_find_event (&self->scene, x_px, y_px, &located))
    markup = dup_event_markup (&located);
  gtk_tooltip_set_markup (tooltip, markup);
  /* Without an area of its own, the tooltip would stay put while the pointer moves on. */
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x_px - 6, y_px - 10, 12, 20 });
  return markup != NULL;
}
