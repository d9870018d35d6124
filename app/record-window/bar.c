#include "app/record-window/bar.h"

#include <glib/gi18n.h>

#include "app/record-window/live-view.h"
#include "config.h"
#include "model/analysis/summary/notices.h"

#define TICK_MS 250
/* In a lower window, a capture is cramped under the live view. */
#define ROOMY_HEIGHT_PX 960
#define NS_PER_US 1000
#define SECONDS_PER_MINUTE 60

struct _LsRecordBar
{
  AdwBin parent_instance;
  LsRecordRun *run;
  guint timer; /* of the clock, and afterwards of the scrolling */

  /* Template children. */
  GtkImage *icon;
  GtkLabel *status;
  GtkLabel *clock;
  GtkWidget *save_now;
  GtkWidget *stop;
  GtkToggleButton *shows_live;
  LsLiveView *live;
  GtkWidget *again;
  GtkWidget *dismiss;
  GtkWidget *details;
  GtkLabel *notices;
  GtkLabel *output;
};

G_DEFINE_FINAL_TYPE (LsRecordBar, ls_record_bar, ADW_TYPE_BIN)

gboolean
ls_record_state_has_trouble (const LsRecordState *state)
{
  return state->failure != NULL || ls_exit_status_is_failure (state->exit_status);
}

/* Takes over @text. The same text again would cost a layout, and the user's selection. */
static void
show_text (GtkLabel *label, char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
  g_free (text);
}

static char *
format_clock (gint64 time_us)
{
  int seconds = (int) (MAX (time_us, 0) / G_USEC_PER_SEC);

  return g_strdup_printf ("%d:%02d", seconds / SECONDS_PER_MINUTE, seconds % SECONDS_PER_MINUTE);
}

static char *
dup_clock (const LsRecordRequest *request, const LsRecordState *state)
{
  gint64 elapsed_us = g_get_monotonic_time () - state->since_us;
  gint64 duration_us = request->duration_ns / NS_PER_US;
  g_autofree char *elapsed =
      format_clock (duration_us > 0 ? MIN (elapsed_us, duration_us) : elapsed_us);
  g_autofree char *duration = format_clock (duration_us);
  g_autofree char *left =
      format_clock (request->delay_ns / NS_PER_US - elapsed_us + G_USEC_PER_SEC - 1);

  if (state->is_stopping || state->is_over)
    return g_strdup ("");
  if (!state->is_recording)
    /* Translators: %s is a time such as 0:05. */
    return g_strdup_printf (_ ("in %s"), left);
  /* Translators: two times such as 0:05. */
  return duration_us > 0 ? g_strdup_printf (_ ("%1$s of %2$s"), elapsed, duration)
                         : g_steal_pointer (&elapsed);
}

static char *
dup_status (const LsRecordRequest *request, const LsRecordState *state)
{
  if (state->is_over)
    return g_strdup (state->failure ? state->failure : (state->ending ? state->ending : ""));
  if (state->is_saving)
    return g_strdup (state->is_stopping ? _ ("Finding symbols and saving…")
                                        : _ ("Saving the latest part, and recording on…"));
  if (state->is_stopping)
    return g_strdup (_ ("Stopping…"));
  if (!state->is_recording)
    return g_strdup_printf (_ ("The recording of %s starts"), request->name);
  return g_strdup_printf (request->is_flight ? _ ("Flight recording of %s") : _ ("Recording %s"),
                          request->name);
}

/* The newest first, as the others may be out of sight. The status tells one of the first two. */
static char *
dup_notices (const LsRecordState *state)
{
  GString *text = g_string_new (NULL);

  if (state->failure != NULL && !state->is_over)
    g_string_append_printf (text, "%s\n", state->failure);
  if (state->ending != NULL && (state->is_over ? state->failure != NULL : !state->is_stopping))
    g_string_append_printf (text, "%s\n", state->ending);
  /* The Summary of a capture has them. */
  for (guint i = state->notices->len; i > 0 && !(state->is_over && state->n_saved > 0); i--)
    g_string_append_printf (text, "%s\n", (char *) g_ptr_array_index (state->notices, i - 1));
  return g_strchomp (g_string_free (text, FALSE));
}

static gboolean
tick (gpointer data)
{
  LsRecordBar *self = data;

  show_text (self->clock, dup_clock (ls_record_run_get_request (self->run),
                                     ls_record_run_get_state (self->run)));
  return G_SOURCE_CONTINUE;
}

static void
update (LsRecordBar *self)
{
  const LsRecordRequest *request = ls_record_run_get_request (self->run);
  const LsRecordState *state = ls_record_run_get_state (self->run);

  if (state->is_over)
    g_clear_handle_id (&self->timer, g_source_remove);
  (state->is_over ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self),
                                                                             "over");
  gtk_image_set_from_icon_name (self->icon, state->is_over ? "dialog-warning-symbolic"
                                                           : "media-record-symbolic");
  tick (self);
  show_text (self->status, dup_status (request, state));
  show_text (self->notices, dup_notices (state));
  show_text (self->output, state->is_over ? ls_record_run_dup_output (self->run) : g_strdup (""));
  gtk_widget_set_visible (self->details, gtk_widget_get_visible (GTK_WIDGET (self->notices))
                                             || gtk_widget_get_visible (GTK_WIDGET (self->output)));
  gtk_widget_set_visible (self->save_now, !state->is_over);
  gtk_widget_set_visible (GTK_WIDGET (self->shows_live), !state->is_over);
  gtk_widget_set_visible (GTK_WIDGET (self->live),
                          !state->is_over && gtk_toggle_button_get_active (self->shows_live));
  ls_live_view_update (self->live, request, state);
  gtk_widget_set_visible (self->stop, !state->is_over);
  gtk_widget_set_visible (self->again, state->is_over);
  gtk_widget_set_visible (self->dismiss, state->is_over);
}

static void
on_live_toggled (LsRecordBar *self)
{
  if (self->run != NULL)
    update (self);
}

void
ls_record_bar_show_live_view (LsRecordBar *self)
{
  gtk_toggle_button_set_active (self->shows_live, TRUE);
}

void
ls_record_bar_make_room (LsRecordBar *self)
{
  if (gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))))
      < ROOMY_HEIGHT_PX)
    gtk_toggle_button_set_active (self->shows_live, FALSE);
}

void
ls_record_bar_set_run (LsRecordBar *self, LsRecordRun *run)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->run != NULL)
    g_signal_handlers_disconnect_by_data (self->run, self);
  g_set_object (&self->run, run);
  gtk_widget_set_visible (GTK_WIDGET (self), run != NULL);
  if (run == NULL)
    return;
  ls_record_bar_show_live_view (self);
  self->timer = g_timeout_add (TICK_MS, tick, self);
  g_signal_connect_swapped (run, "changed", G_CALLBACK (update), self);
  update (self);
}

LsRecordRun *
ls_record_bar_get_run (LsRecordBar *self)
{
  return self->run;
}

static void
scroll_to_end (gpointer data)
{
  LsRecordBar *self = data;
  GtkAdjustment *scrolling =
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->details));

  self->timer = 0;
  gtk_adjustment_set_value (scrolling, gtk_adjustment_get_upper (scrolling));
}

/* The last line of the output tells why. This is called amid a layout, where scrolling is lost. */
static void
follow_output (LsRecordBar *self)
{
  if (self->run != NULL && ls_record_run_get_state (self->run)->is_over && self->timer == 0)
    self->timer = g_idle_add_once (scroll_to_end, self);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_record_bar_set_run (LS_RECORD_BAR (widget), NULL);
}

static void
ls_record_bar_dispose (GObject *object)
{
  ls_record_bar_set_run (LS_RECORD_BAR (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), LS_TYPE_RECORD_BAR);
  G_OBJECT_CLASS (ls_record_bar_parent_class)->dispose (object);
}

static void
ls_record_bar_class_init (LsRecordBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_record_bar_dispose;
  g_type_ensure (LS_TYPE_LIVE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/record-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, icon);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, status);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, clock);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, save_now);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, stop);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, shows_live);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, live);
  gtk_widget_class_bind_template_callback (widget_class, on_live_toggled);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, again);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, dismiss);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, details);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, notices);
  gtk_widget_class_bind_template_child (widget_class, LsRecordBar, output);
  gtk_widget_class_install_action (widget_class, "bar.dismiss", NULL, dismiss);
}

static void
ls_record_bar_init (LsRecordBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->details)), "changed",
      G_CALLBACK (follow_output), self, G_CONNECT_SWAPPED);
}
