/* What the canvas says about the thing under the pointer. Events get a card that follows the
 * pointer at once, as GTK's tooltips come late and stay where they first appeared. */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/event-text.h"
#include "widgets/timeline/timeline-private.h"

#define MAX_TITLE_CHARACTERS 90
#define CARD_WIDTH_CHARACTERS 56
#define CARD_OFFSET_PX 16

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
dup_frame_markup (const LsFrameSet *set, guint index)
{
  const LsFrame *frame = ls_frames_get (set->frames, index);
  g_autofree char *title =
      g_strdup_printf (frame->is_stutter ? _ ("Frame %u, a stutter") : _ ("Frame %u"), index + 1);
  g_autofree char *time =
      frame->frame_ns >= 0 ? ls_format_duration (frame->frame_ns) : g_strdup (_ ("not measured"));

  return g_markup_printf_escaped ("<b>%s</b>\n%s · %s", title, time, ls_frame_get_verdict (frame));
}

static char *
dup_strip_markup (const LsFrameSet *set)
{
  g_autofree char *shares = ls_frame_figures_dup_shares (&set->figures);

  return g_markup_printf_escaped ("<b>%s</b>\n%s\n%s", set->stream->title, shares,
                                  _ ("Each bar is a frame’s time. Click one to select it, or drag "
                                     "to choose the part in view."));
}

static char *
dup_header_markup (const LsLayoutItem *item)
{
  g_autofree char *name =
      item->lane ? ls_lane_dup_full_title (item->lane) : ls_group_dup_title (item->group);
  g_autofree char *title = ls_text_dup_line (name, MAX_TITLE_CHARACTERS);

  const char *folding = item->is_folded ? _ ("Click to unfold") : _ ("Click to fold");
  g_autofree char *group_name = ls_group_dup_title (item->group);
  g_autofree char *group = ls_text_dup_line (group_name, MAX_TITLE_CHARACTERS);

  return g_markup_printf_escaped ("<b>%s</b>%s%s\n%s%s%s", title, item->lane ? " · " : "",
                                  item->lane ? group : "", item->can_fold ? folding : "",
                                  item->can_fold ? "\n" : "",
                                  _ ("Drag to move; right-click for more"));
}

static char *
dup_note_markup (const LsNote *note, const LsCapture *capture)
{
  g_autofree char *title = ls_note_dup_title (note);
  g_autofree char *place = ls_note_dup_place (note, capture);
  g_autofree char *text = ls_note_dup_line (note, 0);

  return g_markup_printf_escaped ("<b>%s</b> · %s\n%s", title, place,
                                  text[0] != '\0' ? text : _ ("Double-click to write on it"));
}

static gboolean
is_shown (GtkWidget *popover)
{
  return popover != NULL && gtk_widget_get_visible (popover);
}

gboolean
ls_timeline_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean from_keyboard,
                           GtkTooltip *tooltip)
{
  LsTimeline *self = LS_TIMELINE (widget);
  const LsLayoutItem *item = ls_scene_find_item (&self->scene, y_px);
  const LsNote *note = ls_scene_find_note (&self->scene, x_px, y_px);
  g_autofree char *markup = NULL;

  if (from_keyboard || self->drag.kind != LS_DRAG_NONE || is_shown (self->menu)
      || is_shown (self->note_editor))
    return FALSE;
  if (note != NULL)
    markup = dup_note_markup (note, self->scene.capture);
  else if (y_px < LS_OVERVIEW_HEIGHT_PX && ls_scene_shows_frames (&self->scene))
    markup = self->has_hovered_frame ? NULL : dup_strip_markup (self->scene.frames);
  else if (y_px < LS_OVERVIEW_HEIGHT_PX)
    markup = g_markup_escape_text (_ ("How busy the GPU queues and the threads are over the whole "
                                      "capture. Drag to choose the part in view."),
                                   -1);
  else if (item != NULL && item->kind != LS_ITEM_IDLE_THREADS && x_px < self->scene.header_width_px)
    markup = dup_header_markup (item);
  gtk_tooltip_set_markup (tooltip, markup);
  return markup != NULL;
}

void
ls_timeline_update_card (LsTimeline *self, gboolean has_changed)
{
  if (self->card == NULL)
    return;
  if (has_changed && (self->scene.hovered != NULL || self->has_hovered_frame))
    {
      g_autofree char *markup = self->scene.hovered
                                    ? dup_event_markup (self->scene.hovered)
                                    : dup_frame_markup (self->scene.frames, self->hovered_frame);

      gtk_label_set_markup (GTK_LABEL (self->card), markup);
    }
  gtk_widget_set_visible (self->card, self->scene.hovered != NULL || self->has_hovered_frame);
  gtk_widget_queue_resize (self->card);
}

/* After the pointer where there is room, else before it. */
static int
place_beside (double pointer_px, int size_px, int room_px)
{
  int after_px = (int) pointer_px + CARD_OFFSET_PX;

  return after_px + size_px <= room_px ? after_px
                                       : MAX ((int) pointer_px - CARD_OFFSET_PX - size_px, 0);
}

static gboolean
place_card (LsTimeline *self, GtkWidget *card, GdkRectangle *area)
{
  if (card != self->card)
    return FALSE;
  gtk_widget_measure (card, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &area->width, NULL, NULL);
  gtk_widget_measure (card, GTK_ORIENTATION_VERTICAL, area->width, NULL, &area->height, NULL, NULL);
  area->x = place_beside (self->pointer_x_px, area->width, self->scene.width_px);
  area->y = place_beside (self->pointer_y_px, area->height, self->scene.height_px);
  return TRUE;
}

void
ls_timeline_show_cards_in (LsTimeline *self, GtkOverlay *overlay)
{
  GtkBox *corner = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START,
                                 "margin-top", LS_OVERVIEW_HEIGHT_PX, NULL);

  self->card = g_object_ref_sink (g_object_new (
      GTK_TYPE_LABEL, "visible", FALSE, "can-target", FALSE, "xalign", 0.0, "wrap", TRUE,
      "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", CARD_WIDTH_CHARACTERS, NULL));
  gtk_widget_add_css_class (self->card, "hover-card");
  g_set_weak_pointer (&self->finder, ls_lane_finder_new (self));
  g_set_weak_pointer (&self->note_list, ls_note_list_new (self));
  gtk_box_append (corner, self->finder);
  gtk_box_append (corner, self->note_list);
  gtk_overlay_add_overlay (overlay, GTK_WIDGET (corner));
  gtk_overlay_add_overlay (overlay, self->card);
  g_signal_connect_object (overlay, "get-child-position", G_CALLBACK (place_card), self,
                           G_CONNECT_SWAPPED);
}
