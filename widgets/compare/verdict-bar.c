#include "widgets/compare/verdict-bar.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/verdict.h"
#include "widgets/job.h"

struct _LsVerdictBar
{
  AdwBin parent_instance;
  LsComparing *comparing;
  GCancellable *job;
  GtkImage *icon;
  GtkLabel *sentence;
  GtkLabel *detail;
};

G_DEFINE_FINAL_TYPE (LsVerdictBar, ls_verdict_bar, ADW_TYPE_BIN)

static gpointer
judge (gpointer wish, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsPair) pair = ls_pair_new (wish, cancellable);

  return pair ? ls_pair_verdict_new (pair, NULL, cancellable) : NULL;
}

static gboolean
has_unlike_filters (LsVerdictBar *self)
{
  return !g_str_equal (
      ls_selection_get_filter (ls_comparing_get_selection (self->comparing, LS_SIDE_A)),
      ls_selection_get_filter (ls_comparing_get_selection (self->comparing, LS_SIDE_B)));
}

static void
show_verdict (gpointer owner, gpointer result, const GError *error)
{
  static const char *const icons[] = { "dialog-question-symbolic", "dialog-information-symbolic",
                                       "go-up-symbolic", "go-down-symbolic" };
  LsVerdictBar *self = owner;
  g_autoptr (LsPairVerdict) verdict = result;
  /* Translators: %s is the verdict, a sentence. */
  g_autofree char *sentence =
      has_unlike_filters (self)
          ? g_strdup_printf (_ ("With a different filter on each side: %s"), verdict->sentence)
          : g_strdup (verdict->sentence);
  g_autofree char *all = g_strjoin ("\n", sentence, verdict->detail, NULL);
  const char *style = verdict->outcome == LS_OUTCOME_SLOWER ? "slower" : "faster";
  gboolean is_clear = verdict->outcome >= LS_OUTCOME_SLOWER && !isnan (verdict->change.margin);

  gtk_image_set_from_icon_name (self->icon, icons[verdict->outcome]);
  gtk_label_set_text (self->sentence, sentence);
  gtk_label_set_text (self->detail, verdict->detail);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), all);
  gtk_widget_set_css_classes (GTK_WIDGET (self),
                              (const char *[]){ "pair-verdict", is_clear ? style : NULL, NULL });
}

static void
refresh (LsVerdictBar *self)
{
  static const LsJobClass job = { judge, show_verdict, (GDestroyNotify) ls_pair_wish_free,
                                  (GDestroyNotify) ls_pair_verdict_free };

  gtk_widget_add_css_class (GTK_WIDGET (self), "stale");
  ls_job_start (&self->job, &job, self, ls_comparing_dup_wish (self->comparing));
}

static void
ls_verdict_bar_dispose (GObject *object)
{
  LsVerdictBar *self = LS_VERDICT_BAR (object);

  ls_job_cancel (&self->job);
  g_clear_object (&self->comparing);
  G_OBJECT_CLASS (ls_verdict_bar_parent_class)->dispose (object);
}

static void
ls_verdict_bar_class_init (LsVerdictBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_verdict_bar_dispose;
}

static GtkLabel *
add_line (GtkWidget *box, const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
  return GTK_LABEL (label);
}

static void
ls_verdict_bar_init (LsVerdictBar *self)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "content-loading-symbolic",
                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->sentence = add_line (lines, _ ("Comparing…"), "heading");
  self->detail = add_line (lines, "", "caption");
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (self->icon));
  gtk_box_append (GTK_BOX (row), lines);
  gtk_widget_add_css_class (GTK_WIDGET (self), "pair-verdict");
  adw_bin_set_child (ADW_BIN (self), row);
}

GtkWidget *
ls_verdict_bar_new (LsComparing *comparing)
{
  LsVerdictBar *self = g_object_new (LS_TYPE_VERDICT_BAR, NULL);

  self->comparing = g_object_ref (comparing);
  g_signal_connect_object (comparing, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
  return GTK_WIDGET (self);
}
