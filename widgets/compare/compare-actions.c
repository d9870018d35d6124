/* The commands of a comparison, and their keys. */
#include "widgets/compare/compare-deck.h"
#include "widgets/compare/compare-view-private.h"

#define SLIDE_STEP_PX 16.0
#define FINE_SLIDE_STEP_PX 1.0

static const struct
{
  const char *name;
  void (*run) (LsAligner *aligner);
  guint keyval;
  GdkModifierType modifiers;
} alignments[] = {
  { "compare.align-start", ls_aligner_by_start, GDK_KEY_b },
  { "compare.align-frame", ls_aligner_by_frame, GDK_KEY_n },
  { "compare.align-slice", ls_aligner_by_slice, GDK_KEY_e },
  { "compare.align-selected", ls_aligner_by_selected, GDK_KEY_e, GDK_SHIFT_MASK },
  { "compare.typical-frames", ls_aligner_by_typical_frames, GDK_KEY_t },
};

static void
align (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (alignments); i++)
    if (g_str_equal (alignments[i].name, name))
      alignments[i].run (LS_COMPARE_VIEW (widget)->aligner);
}

/* The parameter holds a name, and the filter expressions for it in A and in B. */
static void
align_longest (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name;
  const char *terms[LS_N_SIDES];

  g_variant_get (parameter, "(&s&s&s)", &name, &terms[LS_SIDE_A], &terms[LS_SIDE_B]);
  ls_aligner_by_longest (LS_COMPARE_VIEW (widget)->aligner, name, terms);
}

static void
slide (GtkWidget *widget, const char *name, GVariant *distance_px)
{
  LsCompareView *self = LS_COMPARE_VIEW (widget);

  ls_timeline_link_slide (ls_aligner_get_link (self->aligner),
                          ls_compare_side_get_timeline (ls_compare_view_get_focused_side (self)),
                          g_variant_get_double (distance_px));
}

static void
swap (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ls_compare_view_swap (LS_COMPARE_VIEW (widget));
}

static gboolean
focus_deck (LsCompareView *self)
{
  return gtk_widget_grab_focus (self->deck)
         || gtk_widget_child_focus (self->deck, GTK_DIR_TAB_FORWARD);
}

static void
show_pane (GtkWidget *widget, const char *name, GVariant *position)
{
  ls_compare_deck_show_nth (LS_COMPARE_DECK (LS_COMPARE_VIEW (widget)->deck),
                            g_variant_get_uint32 (position));
  focus_deck (LS_COMPARE_VIEW (widget));
}

static void
focus_timeline (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

/* From A to B to the panes, and round again. */
static void
switch_focus (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LsCompareView *self = LS_COMPARE_VIEW (widget);
  guint next = LS_SIDE_A;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->side_box)) != NULL)
    next = ls_aligner_get_leader (self->aligner) + 1;
  for (; next < LS_N_SIDES; next++)
    if (gtk_widget_grab_focus (GTK_WIDGET (self->sides[next])))
      return;
  focus_deck (self);
}

void
ls_compare_view_install_actions (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint keyval;
    double distance_px;
  } slides[] = {
    { GDK_KEY_comma, -SLIDE_STEP_PX },
    { GDK_KEY_period, SLIDE_STEP_PX },
    { GDK_KEY_less, -FINE_SLIDE_STEP_PX },
    { GDK_KEY_greater, FINE_SLIDE_STEP_PX },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (alignments); i++)
    {
      gtk_widget_class_install_action (widget_class, alignments[i].name, NULL, align);
      gtk_widget_class_add_binding_action (widget_class, alignments[i].keyval,
                                           alignments[i].modifiers, alignments[i].name, NULL);
    }
  gtk_widget_class_install_action (widget_class, "compare.slide", "d", slide);
  gtk_widget_class_install_action (widget_class, "compare.align-longest", "(sss)", align_longest);
  gtk_widget_class_install_action (widget_class, "compare.swap", NULL, swap);
  gtk_widget_class_install_property_action (widget_class, "compare.linked", "linked");
  gtk_widget_class_install_property_action (widget_class, "compare.stacked", "stacked");
  gtk_widget_class_install_property_action (widget_class, "compare.drags-slide", "drags-slide");
  gtk_widget_class_install_action (widget_class, "view.show-pane", "u", show_pane);
  gtk_widget_class_install_action (widget_class, "view.focus-timeline", NULL, focus_timeline);
  gtk_widget_class_install_action (widget_class, "view.switch-focus", NULL, switch_focus);
  for (gsize i = 0; i < G_N_ELEMENTS (slides); i++)
    gtk_widget_class_add_binding_action (widget_class, slides[i].keyval, 0, "compare.slide", "d",
                                         slides[i].distance_px);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_x, 0, "compare.swap", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_l, 0, "compare.linked", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, 0, "compare.stacked", NULL);
}

void
ls_compare_view_enable_actions (LsCompareView *self)
{
  gboolean has_times = ls_timeline_link_has_times (ls_aligner_get_link (self->aligner));

  for (gsize i = 0; i < G_N_ELEMENTS (alignments); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), alignments[i].name, has_times);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "compare.slide", has_times);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "compare.align-longest", has_times);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "compare.drags-slide", has_times);
}
