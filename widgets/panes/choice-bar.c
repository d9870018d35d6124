#include "widgets/panes/choice-bar.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/analysis/samples.h"
#include "model/base/text.h"
#include "widgets/panes/module-chooser.h"

#define MAX_EVENT_CHARACTERS 18

struct _LsChoiceBar
{
  GtkBox parent_instance;
  LsChoices *choices;
  gboolean is_following;
  gboolean has_numbered_names;

  GtkToggleButton *cpu_button; /* template children */
  GtkToggleButton *api_button;
  GtkToggleButton *gpu_button;
  GtkToggleButton *samples_button;
  GtkDropDown *event_chooser;
  GtkDropDown *stack_chooser;
  GtkMenuButton *modules_button;
  GtkCheckButton *merge_button;
};

G_DEFINE_FINAL_TYPE (LsChoiceBar, ls_choice_bar, GTK_TYPE_BOX)

static GtkToggleButton *
get_button (LsChoiceBar *self, LsHotspotSource source)
{
  GtkToggleButton *const buttons[LS_N_SOURCES] = { self->cpu_button, self->api_button,
                                                   self->gpu_button, self->samples_button };

  return buttons[source];
}

static void
follow_choices (LsChoiceBar *self)
{
  const LsProfileOptions *options = ls_choices_get (self->choices);
  const GArray *events = ls_choices_get_events (self->choices);
  gboolean has_samples = options->source == LS_SOURCE_SAMPLES;

  self->is_following = TRUE;
  gtk_toggle_button_set_active (get_button (self, options->source), TRUE);
  gtk_drop_down_set_selected (self->stack_chooser, options->stack_mode);
  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, LsSampledEvent, i).label == options->event)
      gtk_drop_down_set_selected (self->event_chooser, i);
  gtk_widget_set_visible (GTK_WIDGET (self->event_chooser), has_samples && events->len > 1);
  gtk_widget_set_visible (
      GTK_WIDGET (self->modules_button),
      has_samples && (options->stack_mode != LS_STACKS_ALL || options->grouping == LS_BY_CATEGORY));
  gtk_check_button_set_active (self->merge_button, options->merges_numbered);
  gtk_widget_set_visible (GTK_WIDGET (self->merge_button),
                          !has_samples && self->has_numbered_names);
  self->is_following = FALSE;
}

static void
choose (LsChoiceBar *self)
{
  LsProfileOptions options = *ls_choices_get (self->choices);
  const GArray *events = ls_choices_get_events (self->choices);

  if (self->is_following)
    return;
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    if (gtk_toggle_button_get_active (get_button (self, source)))
      options.source = source;
  if (gtk_drop_down_get_selected (self->event_chooser) < events->len)
    options.event =
        g_array_index (events, LsSampledEvent, gtk_drop_down_get_selected (self->event_chooser))
            .label;
  options.stack_mode = gtk_drop_down_get_selected (self->stack_chooser);
  options.merges_numbered = gtk_check_button_get_active (self->merge_button);
  ls_choices_set (self->choices, &options);
}

static void
on_toggled (LsChoiceBar *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    choose (self);
}

static void
ls_choice_bar_dispose (GObject *object)
{
  LsChoiceBar *self = LS_CHOICE_BAR (object);

  self->is_following = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_CHOICE_BAR);
  G_OBJECT_CLASS (ls_choice_bar_parent_class)->dispose (object);
  g_clear_object (&self->choices);
}

static void
ls_choice_bar_class_init (LsChoiceBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_choice_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/choice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, cpu_button);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, api_button);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, gpu_button);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, samples_button);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, event_chooser);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, stack_chooser);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, modules_button);
  gtk_widget_class_bind_template_child (widget_class, LsChoiceBar, merge_button);
}

static void
ls_choice_bar_init (LsChoiceBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
has_only_samples (const LsCapture *capture)
{
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    if (!ls_capture_has_source (capture, source) == (source == LS_SOURCE_SAMPLES))
      return FALSE;
  return TRUE;
}

static void
offer_events (LsChoiceBar *self, const LsSurvey *survey)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < survey->sampled_events->len; i++)
    {
      g_autofree char *name = ls_text_dup_line (
          ls_capture_get_name (survey->capture,
                               g_array_index (survey->sampled_events, LsSampledEvent, i).label),
          MAX_EVENT_CHARACTERS);

      gtk_string_list_append (names, name);
    }
  gtk_drop_down_set_model (self->event_chooser, G_LIST_MODEL (names));
  gtk_widget_set_visible (GTK_WIDGET (self->samples_button), survey->sampled_events->len > 0);
  /* Three buttons that lead to nothing would only crowd a capture of samples alone. */
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->samples_button)),
                          !has_only_samples (survey->capture));
}

GtkWidget *
ls_choice_bar_new (LsChoices *choices, const LsSurvey *survey)
{
  LsChoiceBar *self = g_object_new (LS_TYPE_CHOICE_BAR, NULL);

  self->choices = g_object_ref (choices);
  self->has_numbered_names = survey->has_numbered_names;
  offer_events (self, survey);
  gtk_menu_button_set_popover (self->modules_button,
                               ls_module_chooser_new (choices, survey->capture));
  follow_choices (self);
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    g_signal_connect_swapped (get_button (self, source), "toggled", G_CALLBACK (on_toggled), self);
  g_signal_connect_swapped (self->event_chooser, "notify::selected", G_CALLBACK (choose), self);
  g_signal_connect_swapped (self->stack_chooser, "notify::selected", G_CALLBACK (choose), self);
  g_signal_connect_swapped (self->merge_button, "toggled", G_CALLBACK (choose), self);
  g_signal_connect_object (choices, "changed", G_CALLBACK (follow_choices), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
