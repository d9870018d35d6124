#include "widgets/panes/frame-tools.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"

#define MAX_LISTED_STREAMS 200
#define CHOICE_WIDTH_CHARACTERS 30
#define LIST_WIDTH_CHARACTERS 70

enum
{
  AVERAGE,
  LOW,
  MEDIAN,
  P95,
  P99,
  STUTTERS,
  N_FIGURES
};

static const struct
{
  const char *title;
  const char *explanation;
} figures[N_FIGURES] = {
  { N_ ("FPS"), N_ ("Average frames per second: the frames divided by their total time") },
  /* xgettext:no-c-format */
  { N_ ("1% low"), N_ ("The average FPS of the slowest frame in every hundred") },
  { N_ ("Median"), N_ ("Half of the frames take no longer") },
  { N_ ("p95"), N_ ("95 frames in 100 take no longer") },
  { N_ ("p99"), N_ ("99 frames in 100 take no longer") },
  { N_ ("Stutters"), N_ ("Frames that take at least 1.5 times the median of the 19 around them, "
                         "and at least 4 ms more") },
};

struct _LsFrameTools
{
  GtkBox parent_instance;

  LsSelection *selection;
  GtkDropDown *chooser;
  GPtrArray *ids; /* of the streams that it lists */
  gboolean is_filling;
  GtkLabel *labels[N_FIGURES];
};

G_DEFINE_FINAL_TYPE (LsFrameTools, ls_frame_tools, GTK_TYPE_BOX)

static void
list_streams (LsFrameTools *self)
{
  const LsFrameSet *set = ls_selection_get_frames (self->selection);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint position = 0;

  g_ptr_array_set_size (self->ids, 0);
  for (guint i = 0; set != NULL && i < set->streams->len; i++)
    {
      const LsFrameStream *stream = g_ptr_array_index (set->streams, i);

      if (stream == set->stream)
        position = self->ids->len;
      else if (i >= MAX_LISTED_STREAMS || stream->source == LS_FRAMES_OF_VSYNCS)
        continue;
      g_ptr_array_add (self->ids, g_strdup (stream->id));
      gtk_string_list_take (
          titles, g_strdup_printf (ngettext ("%s (%u frame)", "%s (%u frames)", stream->n_frames),
                                   stream->title, stream->n_frames));
    }
  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->chooser, position);
  self->is_filling = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), set != NULL && ls_frame_set_has_frames (set));
}

static void
on_chosen (LsFrameTools *self)
{
  guint position = gtk_drop_down_get_selected (self->chooser);

  if (!self->is_filling && position < self->ids->len)
    ls_selection_set_frame_choice (self->selection, g_ptr_array_index (self->ids, position));
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item, gpointer width)
{
  gtk_list_item_set_child (
      item,
      g_object_new (
          GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars", GPOINTER_TO_INT (width), "ellipsize",
          GPOINTER_TO_INT (width) == LIST_WIDTH_CHARACTERS ? PANGO_ELLIPSIZE_MIDDLE
                                                           : PANGO_ELLIPSIZE_END,
          "width-chars",
          GPOINTER_TO_INT (width) == LIST_WIDTH_CHARACTERS ? LIST_WIDTH_CHARACTERS * 3 / 4 : -1,
          NULL));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkListItemFactory *
new_factory (int width_characters)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), GINT_TO_POINTER (width_characters));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}

static void
ls_frame_tools_finalize (GObject *object)
{
  g_object_unref (LS_FRAME_TOOLS (object)->selection);
  g_ptr_array_unref (LS_FRAME_TOOLS (object)->ids);
  G_OBJECT_CLASS (ls_frame_tools_parent_class)->finalize (object);
}

static void
ls_frame_tools_class_init (LsFrameToolsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_frame_tools_finalize;
}

static void
ls_frame_tools_init (LsFrameTools *self)
{
  g_autoptr (GtkListItemFactory) button = new_factory (CHOICE_WIDTH_CHARACTERS);
  g_autoptr (GtkListItemFactory) list = new_factory (LIST_WIDTH_CHARACTERS);

  self->ids = g_ptr_array_new_with_free_func (g_free);
  self->chooser =
      g_object_new (GTK_TYPE_DROP_DOWN, "factory", button, "list-factory", list, "tooltip-text",
                    _ ("What counts as a frame. For any other slice, choose “Use as Frames” in its "
                       "context menu."),
                    NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chooser), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Stream of frames"), -1);
  g_signal_connect_object (self->chooser, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_box_set_spacing (GTK_BOX (self), 16);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->chooser));
  for (guint i = 0; i < N_FIGURES; i++)
    {
      self->labels[i] = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                      "tooltip-text", _ (figures[i].explanation), NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->labels[i]), "numeric");
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->labels[i]));
    }
}

LsFrameTools *
ls_frame_tools_new (LsSelection *selection)
{
  LsFrameTools *self = g_object_new (LS_TYPE_FRAME_TOOLS, NULL);

  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "frames-changed", G_CALLBACK (list_streams), self,
                           G_CONNECT_SWAPPED);
  list_streams (self);
  return self;
}

static char *
dup_value (const LsFrameStats *stats, guint figure)
{
  const double values[] = { stats->average_fps, stats->low1_fps, stats->median_ms, stats->p95_ms,
                            stats->p99_ms };

  if (figure == STUTTERS)
    return ls_format_count (stats->n_stutters);
  return figure < MEDIAN ? g_strdup_printf ("%.1f", values[figure])
                         : g_strdup_printf (_ ("%.1f ms"), values[figure]);
}

void
ls_frame_tools_show_stats (LsFrameTools *self, const LsFrameStats *stats, gboolean is_on_demand)
{
  for (guint i = 0; i < N_FIGURES; i++)
    {
      gboolean is_shown =
          stats != NULL && !isnan (stats->average_fps) && (i >= MEDIAN || !is_on_demand);
      g_autofree char *value = is_shown ? dup_value (stats, i) : NULL;
      g_autofree char *markup =
          is_shown ? g_markup_printf_escaped ("<span alpha='65%%'>%s</span> <b>%s</b>",
                                              _ (figures[i].title), value)
                   : NULL;

      gtk_widget_set_visible (GTK_WIDGET (self->labels[i]), is_shown);
      if (is_shown)
        gtk_label_set_markup (self->labels[i], markup);
    }
}
