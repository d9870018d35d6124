#include "widgets/panes/summary-pane.h"

#include "widgets/panes/summary-sheet.h"

struct _LsSummaryPane
{
  LsPane parent_instance;
  GtkScrolledWindow *scroller;
};

typedef struct
{
  LsProfile *profile; /* for its scope and own modules */
  char *frame_choice;
} Query;

G_DEFINE_FINAL_TYPE (LsSummaryPane, ls_summary_pane, LS_TYPE_PANE)

static gpointer
summarize (gpointer input, GCancellable *cancellable, GError **error)
{
  const Query *query = input;
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&query->profile->scope, query->frame_choice,
                      (const char *const *) query->profile->options.own_modules, cancellable);

  return ls_summary_new (inquiry);
}

static void
show_summary (gpointer owner, gpointer result, const GError *error)
{
  LsSummaryPane *self = owner;
  g_autoptr (LsSummary) summary = result;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->scroller)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  gtk_scrolled_window_set_child (self->scroller,
                                 ls_summary_sheet_new (summary, ls_pane_get_selection (owner)));
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_scrolled_window_get_child (self->scroller)),
                                    TRUE);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  ls_pane_show_content (owner);
}

static void
free_query (gpointer data)
{
  Query *query = data;

  ls_profile_unref (query->profile);
  g_free (query->frame_choice);
  g_free (query);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { summarize, show_summary, free_query,
                                  (GDestroyNotify) ls_summary_free };
  LsSelection *selection = ls_pane_get_selection (pane);
  Query query = { ls_choices_new_profile (ls_pane_get_choices (pane), selection),
                  g_strdup (ls_selection_get_frame_choice (selection)) };

  ls_pane_start (pane, &job, g_memdup2 (&query, sizeof query));
}

static void
set_up (LsPane *pane)
{
  LsSummaryPane *self = LS_SUMMARY_PANE (pane);

  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "overlay-scrolling", FALSE, NULL);
  ls_pane_set_content (pane, GTK_WIDGET (self->scroller));
  g_signal_connect_object (ls_pane_get_choices (pane), "changed", G_CALLBACK (ls_pane_invalidate),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ls_pane_get_selection (pane), "frames-changed",
                           G_CALLBACK (ls_pane_invalidate), self, G_CONNECT_SWAPPED);
}

static void
ls_summary_pane_class_init (LsSummaryPaneClass *klass)
{
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
}

static void
ls_summary_pane_init (LsSummaryPane *self)
{
}
