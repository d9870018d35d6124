#include "widgets/panes/source-pane.h"

#include <glib/gi18n.h>

#include "widgets/panes/source-tools.h"
#include "widgets/table/table-view.h"

#define MAX_WARNING_LINES 2

struct _LsSourcePane
{
  LsPane parent_instance;
  LsPlace wanted;     /* what the user pointed at last; parts that are 0 are left to the samples */
  LsSourceText *text; /* that was shown last, or NULL */
  guint32 text_file;
  LsSourceTools *tools; /* these three are NULL for a capture without lines */
  GtkLabel *warning;
  LsTableView *table;
};

G_DEFINE_FINAL_TYPE (LsSourcePane, ls_source_pane, LS_TYPE_PANE)

static gpointer
make_listing (gpointer query, GCancellable *cancellable, GError **error)
{
  return ls_listing_new (query, cancellable);
}

static void
show_listing (gpointer owner, gpointer result, const GError *error)
{
  g_autoptr (LsListing) listing = result;
  LsSourcePane *self = owner;

  ls_source_tools_show (self->tools, listing);
  if (listing->table == NULL)
    {
      ls_pane_show_empty (owner,
                          listing->has_samples
                              ? _ ("None of these samples has a source line. Select others, build "
                                   "their code with -g, or add its debug files to the symbol path.")
                              : ls_pane_explain_narrow_scope (owner));
      return;
    }
  g_clear_pointer (&self->text, ls_source_text_unref);
  self->text = ls_source_text_ref (listing->text);
  self->text_file = g_array_index (listing->offers, LsPlace, listing->shown).file;
  gtk_label_set_text (self->warning, listing->warning ? listing->warning : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->warning), listing->warning);
  gtk_widget_set_visible (GTK_WIDGET (self->warning), listing->warning != NULL);
  ls_table_view_set_table (self->table, listing->table);
  ls_table_view_center_row (self->table, listing->best_row);
  ls_pane_show_content (owner);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { make_listing, show_listing,
                                  (GDestroyNotify) ls_listing_query_free,
                                  (GDestroyNotify) ls_listing_free };
  LsSourcePane *self = LS_SOURCE_PANE (pane);
  LsSelection *selection = ls_pane_get_selection (pane);
  LsListingQuery *query;

  if (self->tools == NULL)
    {
      ls_pane_show_empty (pane, ls_places_explain_absence (ls_selection_get_capture (selection)));
      return;
    }
  query = g_new (LsListingQuery, 1);
  *query = (LsListingQuery){
    .scope = ls_selection_dup_scope (selection),
    .event = ls_choices_get (ls_pane_get_choices (pane))->event,
    .function = self->wanted.function,
    .file = self->wanted.file,
    .number = self->wanted.number,
    .folder = ls_source_folder_dup_path (ls_source_tools_get_folder (self->tools)),
    .prefers_folder = ls_source_folder_is_chosen_here (ls_source_tools_get_folder (self->tools)),
    .known_text = self->text ? ls_source_text_ref (self->text) : NULL,
    .known_file = self->text_file,
  };
  ls_pane_start (pane, &job, query);
}

static void
want (LsSourcePane *self, LsPlace place)
{
  if (place.function == self->wanted.function && place.file == self->wanted.file
      && place.number == self->wanted.number)
    return;
  self->wanted = place;
  ls_pane_invalidate (LS_PANE (self));
}

/* The innermost frame that has a line, since a sample often ends in a library or the kernel. All
 * zeros if no sample is selected. */
static LsPlace
find_selected_sample (LsSelection *selection)
{
  const LsCapture *capture = ls_selection_get_capture (selection);
  const LsDetails *details = ls_selection_get_details (selection);
  guint32 leaf = details ? details->own.event.stack : 0;

  if (leaf >= capture->stacks->len)
    leaf = 0;
  for (const LsStack *stack = ls_capture_get_stack (capture, leaf);
       stack != ls_capture_get_stack (capture, 0);
       stack = ls_capture_get_stack (capture, stack->caller))
    if (stack->line != 0)
      {
        const LsSourceLine *line = ls_capture_get_source_line (capture, stack->line);

        return (LsPlace){ stack->function, line->file, line->number };
      }
  return (LsPlace){ ls_capture_get_stack (capture, leaf)->function };
}

static void
on_highlight_changed (LsSourcePane *self, LsSelection *selection)
{
  guint32 function = ls_selection_get_highlighted_function (selection);

  want (self, function ? (LsPlace){ function } : find_selected_sample (selection));
}

static void
on_event_changed (LsSourcePane *self, LsSelection *selection)
{
  LsPlace place = find_selected_sample (selection);

  /* A drag or a stray click must not take away the function that the user is reading. */
  if (place.function != 0)
    want (self, place);
}

static void
on_function_chosen (LsSourcePane *self, guint function, guint file)
{
  want (self, (LsPlace){ function, file });
}

static void
on_folder_changed (LsSourcePane *self)
{
  g_clear_pointer (&self->text, ls_source_text_unref);
  ls_pane_invalidate (LS_PANE (self));
}

static GtkWidget *
make_content (LsSourcePane *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->warning = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "lines", MAX_WARNING_LINES, "ellipsize",
                                PANGO_ELLIPSIZE_END, "visible", FALSE, NULL);
  self->table = ls_table_view_new ("source");
  gtk_widget_add_css_class (GTK_WIDGET (self->warning), "source-warning");
  gtk_widget_add_css_class (GTK_WIDGET (self->table), "source");
  gtk_widget_set_vexpand (GTK_WIDGET (self->table), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->table), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Source lines"), -1);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->warning));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->table));
  return box;
}

static void
follow (LsSourcePane *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
set_up (LsPane *pane)
{
  LsSourcePane *self = LS_SOURCE_PANE (pane);
  LsSelection *selection = ls_pane_get_selection (pane);
  LsCapture *capture = ls_selection_get_capture (selection);

  if (!ls_capture_has_source_lines (capture))
    return;
  self->tools = ls_source_tools_new (capture, ls_pane_get_choices (pane));
  ls_pane_set_tools (pane, GTK_WIDGET (self->tools));
  ls_pane_set_content (pane, make_content (self));
  follow (self, selection, "highlight-changed", G_CALLBACK (on_highlight_changed));
  follow (self, selection, "event-changed", G_CALLBACK (on_event_changed));
  follow (self, ls_pane_get_choices (pane), "changed", G_CALLBACK (ls_pane_invalidate));
  follow (self, self->tools, "function-chosen", G_CALLBACK (on_function_chosen));
  follow (self, ls_source_tools_get_folder (self->tools), "changed",
          G_CALLBACK (on_folder_changed));
  on_highlight_changed (self, selection);
}

static gboolean
suits (const LsSurvey *survey)
{
  return survey->sampled_events->len > 0;
}

static void
ls_source_pane_finalize (GObject *object)
{
  g_clear_pointer (&LS_SOURCE_PANE (object)->text, ls_source_text_unref);
  G_OBJECT_CLASS (ls_source_pane_parent_class)->finalize (object);
}

static void
ls_source_pane_class_init (LsSourcePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_source_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_source_pane_init (LsSourcePane *self)
{
}
