#include "app/record-window/live-view.h"

#include <glib/gi18n.h>

#include "app/record-window/live-plot.h"
#include "config.h"
#include "model/base/experiments.h"

#define FRAME_PLOT_COLUMNS 3

static const LsLiveFigure plotted[] = { LS_LIVE_MEAN_FRAME_NS, LS_LIVE_CPU_PER_MILLE,
                                        LS_LIVE_GPU_PER_MILLE, LS_LIVE_RESIDENT_BYTES };

struct _LsLiveView
{
  AdwBin parent_instance;
  GtkWidget *plots[G_N_ELEMENTS (plotted)];

  /* Template children. */
  GtkGrid *grid;
  GtkWidget *tools;
  GtkBox *experiments;
  GtkLabel *message;
  GtkButton *restart;
};

G_DEFINE_FINAL_TYPE (LsLiveView, ls_live_view, ADW_TYPE_BIN)

void
ls_live_view_update (LsLiveView *self, const LsRecordRequest *request, const LsRecordState *state)
{
  g_auto (LsSteeringMessage) message = ls_steering_state_word (&state->steering);

  for (gsize i = 0; i < G_N_ELEMENTS (plotted); i++)
    ls_live_plot_set_readings (LS_LIVE_PLOT (self->plots[i]), state->readings);
  gtk_widget_set_visible (self->tools, request->can_steer);
  if (!g_str_equal (gtk_label_get_text (self->message), message.text))
    gtk_label_set_text (self->message, message.text);
  gtk_widget_set_visible (GTK_WIDGET (self->restart), message.restart_option != NULL);
  if (message.restart_label != NULL
      && g_strcmp0 (gtk_button_get_label (self->restart), message.restart_label) != 0)
    gtk_button_set_label (self->restart, message.restart_label);
}

static void
add_experiment (LsLiveView *self, LsExperiment experiment)
{
  gboolean is_none = experiment == LS_EXPERIMENT_NONE;
  GtkWidget *button = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "label",
      is_none ? C_ ("experiment", "Off") : ls_experiment_get_title (experiment), "tooltip-text",
      is_none ? _ ("Let the program run as it is") : ls_experiment_get_question (experiment),
      "focus-on-click", FALSE, "action-target",
      g_variant_new_string (ls_experiment_get_id (experiment)), "action-name", "win.run-experiment",
      NULL);

  gtk_box_append (self->experiments, button);
}

static void
ls_live_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), LS_TYPE_LIVE_VIEW);
  G_OBJECT_CLASS (ls_live_view_parent_class)->dispose (object);
}

static void
ls_live_view_class_init (LsLiveViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_live_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/live-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LsLiveView, grid);
  gtk_widget_class_bind_template_child (widget_class, LsLiveView, tools);
  gtk_widget_class_bind_template_child (widget_class, LsLiveView, experiments);
  gtk_widget_class_bind_template_child (widget_class, LsLiveView, message);
  gtk_widget_class_bind_template_child (widget_class, LsLiveView, restart);
}

static void
ls_live_view_init (LsLiveView *self)
{
  int column = 0;

  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (plotted); i++)
    {
      int n_columns = i == 0 ? FRAME_PLOT_COLUMNS : 1;

      self->plots[i] = ls_live_plot_new (plotted[i]);
      gtk_grid_attach (self->grid, self->plots[i], column, 0, n_columns, 1);
      column += n_columns;
    }
  for (LsExperiment experiment = 0; experiment < LS_N_EXPERIMENTS; experiment++)
    add_experiment (self, experiment);
}
