#include "widgets/panes/source-tools.h"

#include <glib/gi18n.h>

#include "model/analysis/samples.h"
#include "model/base/text.h"

#define SPACING_PX 8
#define MAX_FUNCTION_CHARACTERS 44
#define MAX_NAME_CHARACTERS 24
#define MAX_PATH_CHARACTERS 400

struct _LsSourceTools
{
  GtkBox parent_instance;
  LsCapture *capture;
  LsChoices *choices;
  GArray *offers; /* LsPlace, as in @functions; may be NULL */
  gboolean is_updating;
  GtkDropDown *functions;
  GtkDropDown *events;
  GtkLabel *summary;
  LsSourceFolder *folder;
};

static guint function_chosen_signal;

G_DEFINE_FINAL_TYPE (LsSourceTools, ls_source_tools, GTK_TYPE_BOX)

static void
on_function_selected (LsSourceTools *self)
{
  guint index = gtk_drop_down_get_selected (self->functions);

  if (!self->is_updating && self->offers != NULL && index < self->offers->len)
    g_signal_emit (self, function_chosen_signal, 0,
                   g_array_index (self->offers, LsPlace, index).function,
                   g_array_index (self->offers, LsPlace, index).file);
}

static void
on_event_selected (LsSourceTools *self)
{
  const GArray *events = ls_choices_get_events (self->choices);
  guint index = gtk_drop_down_get_selected (self->events);
  LsProfileOptions options = *ls_choices_get (self->choices);

  if (index >= events->len || g_array_index (events, LsSampledEvent, index).label == options.event)
    return;
  options.event = g_array_index (events, LsSampledEvent, index).label;
  ls_choices_set (self->choices, &options);
}

static void
show_event (LsSourceTools *self)
{
  const GArray *events = ls_choices_get_events (self->choices);

  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, LsSampledEvent, i).label == ls_choices_get (self->choices)->event)
      gtk_drop_down_set_selected (self->events, i);
}

static char *
dup_offer_title (const LsCapture *capture, const LsPlace *offer)
{
  g_autofree char *base_name =
      g_path_get_basename (ls_interner_get (capture->strings, offer->file));
  g_autofree char *file = ls_text_dup_line (base_name, MAX_NAME_CHARACTERS);
  g_autofree char *function =
      ls_text_dup_line (ls_capture_get_name (capture, offer->function), MAX_FUNCTION_CHARACTERS);

  return g_strconcat (function, " · ", file, NULL);
}

/* The list makes widgets for each new item, so those that stay in their place are kept. */
static void
show_offers (LsSourceTools *self, const LsListing *listing)
{
  GtkStringList *titles = GTK_STRING_LIST (gtk_drop_down_get_model (self->functions));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) added = NULL;
  guint n_kept = 0;

  for (guint i = 0; i < listing->offers->len; i++)
    {
      g_autofree char *title =
          dup_offer_title (self->capture, &g_array_index (listing->offers, LsPlace, i));

      if (n_kept == i && g_strcmp0 (gtk_string_list_get_string (titles, i), title) == 0)
        n_kept++;
      else
        g_strv_builder_add (builder, title);
    }
  added = g_strv_builder_end (builder);
  g_clear_pointer (&self->offers, g_array_unref);
  self->offers = g_array_ref (listing->offers);
  self->is_updating = TRUE;
  gtk_string_list_splice (titles, n_kept, g_list_model_get_n_items (G_LIST_MODEL (titles)) - n_kept,
                          (const char *const *) added);
  gtk_drop_down_set_selected (self->functions, listing->shown);
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->functions), listing->offers->len > 0);
}

static char *
dup_count (guint64 count)
{
  return ls_table_cell_dup_words (&(LsTableCell){ .number = (gint64) count }, LS_COLUMN_COUNT);
}

static char *
dup_summary (const LsCapture *capture, const LsListing *listing)
{
  const LsPlace *shown = &g_array_index (listing->offers, LsPlace, listing->shown);
  g_autofree char *own = dup_count (shown->self.count);
  g_autofree char *total = dup_count (shown->total.count);
  g_autofree char *without_line = dup_count (listing->n_without_line);
  g_autofree char *path = ls_text_dup_line (
      listing->text->path ? listing->text->path : ls_interner_get (capture->strings, shown->file),
      MAX_PATH_CHARACTERS);
  GString *summary = g_string_new (NULL);

  g_string_printf (summary, _ ("Samples: %s self, %s total"), own, total);
  if (listing->n_without_line > 0)
    g_string_append_printf (g_string_append (summary, " · "),
                            ngettext ("%s has no line", "%s have no line", listing->n_without_line),
                            without_line);
  g_string_append_printf (summary, " · %s", path);
  return g_string_free (summary, FALSE);
}

void
ls_source_tools_show (LsSourceTools *self, const LsListing *listing)
{
  g_autofree char *summary = listing->offers->len > 0 ? dup_summary (self->capture, listing) : NULL;

  show_offers (self, listing);
  gtk_label_set_text (self->summary, summary ? summary : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), summary);
}

LsSourceFolder *
ls_source_tools_get_folder (LsSourceTools *self)
{
  return self->folder;
}

static void
ls_source_tools_finalize (GObject *object)
{
  LsSourceTools *self = LS_SOURCE_TOOLS (object);

  g_clear_pointer (&self->offers, g_array_unref);
  g_object_unref (self->choices);
  ls_capture_unref (self->capture);
  G_OBJECT_CLASS (ls_source_tools_parent_class)->finalize (object);
}

static void
ls_source_tools_class_init (LsSourceToolsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_source_tools_finalize;
  function_chosen_signal =
      g_signal_new ("function-chosen", LS_TYPE_SOURCE_TOOLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static GtkDropDown *
add_drop_down (LsSourceTools *self, const char *title)
{
  GtkWidget *drop_down = gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), NULL);

  gtk_widget_set_tooltip_text (drop_down, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (drop_down), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  gtk_widget_hide (drop_down);
  gtk_box_append (GTK_BOX (self), drop_down);
  return GTK_DROP_DOWN (drop_down);
}

static void
ls_source_tools_init (LsSourceTools *self)
{
  gtk_box_set_spacing (GTK_BOX (self), SPACING_PX);
  self->functions = add_drop_down (self, _ ("Function, the hottest first"));
  self->events = add_drop_down (self, _ ("Sampled event"));
  self->summary = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                                PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->summary), "dim-label");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->summary));
  self->folder = g_object_new (LS_TYPE_SOURCE_FOLDER, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->folder));
  g_signal_connect_object (self->functions, "notify::selected", G_CALLBACK (on_function_selected),
                           self, G_CONNECT_SWAPPED);
}

LsSourceTools *
ls_source_tools_new (LsCapture *capture, LsChoices *choices)
{
  LsSourceTools *self = g_object_new (LS_TYPE_SOURCE_TOOLS, NULL);
  const GArray *events = ls_choices_get_events (choices);

  self->capture = ls_capture_ref (capture);
  self->choices = g_object_ref (choices);
  for (guint i = 0; i < events->len; i++)
    gtk_string_list_take (
        GTK_STRING_LIST (gtk_drop_down_get_model (self->events)),
        ls_text_dup_line (
            ls_capture_get_name (capture, g_array_index (events, LsSampledEvent, i).label),
            MAX_NAME_CHARACTERS));
  gtk_widget_set_visible (GTK_WIDGET (self->events), events->len > 1);
  show_event (self);
  g_signal_connect_object (self->events, "notify::selected", G_CALLBACK (on_event_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (choices, "changed", G_CALLBACK (show_event), self, G_CONNECT_SWAPPED);
  return self;
}
