#include "widgets/filter/filter-box.h"

#define GAP_PX 8
/* In a window at least this wide, the entry keeps room for its placeholder. */
#define WIDE_WINDOW_PX 1000
#define WIDE_ENTRY_PX 310

struct _LsFilterBox
{
  GtkBox parent_instance;
  GtkLabel *count;
  LsFilterEntry *entry;
};

G_DEFINE_FINAL_TYPE (LsFilterBox, ls_filter_box, GTK_TYPE_BOX)

static void
show_count (LsFilterBox *self)
{
  g_autofree char *status = ls_filter_entry_dup_status (self->entry);

  gtk_label_set_text (self->count, status);
  gtk_widget_set_visible (GTK_WIDGET (self->count), *status != '\0');
}

static GdkSurface *
get_surface (GtkWidget *widget)
{
  return gtk_native_get_surface (gtk_widget_get_native (widget));
}

/* A header bar centres its title before it gives anything else its natural width. */
static void
fit_window (GtkWidget *widget)
{
  gtk_widget_set_size_request (
      GTK_WIDGET (LS_FILTER_BOX (widget)->entry),
      gdk_surface_get_width (get_surface (widget)) >= WIDE_WINDOW_PX ? WIDE_ENTRY_PX : -1, -1);
}

static void
ls_filter_box_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ls_filter_box_parent_class)->realize (widget);
  g_signal_connect_swapped (get_surface (widget), "layout", G_CALLBACK (fit_window), widget);
  fit_window (widget);
}

static void
ls_filter_box_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (get_surface (widget), widget);
  GTK_WIDGET_CLASS (ls_filter_box_parent_class)->unrealize (widget);
}

static gboolean
ls_filter_box_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (LS_FILTER_BOX (widget)->entry));
}

static void
ls_filter_box_class_init (LsFilterBoxClass *klass)
{
  GTK_WIDGET_CLASS (klass)->grab_focus = ls_filter_box_grab_focus;
  GTK_WIDGET_CLASS (klass)->realize = ls_filter_box_realize;
  GTK_WIDGET_CLASS (klass)->unrealize = ls_filter_box_unrealize;
}

static void
ls_filter_box_init (LsFilterBox *self)
{
  self->count =
      g_object_new (GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, "css-classes",
                    (const char *[]){ "dim-label", "numeric", "filter-count", NULL }, NULL);
  self->entry = g_object_new (LS_TYPE_FILTER_ENTRY, NULL);
  gtk_box_set_spacing (GTK_BOX (self), GAP_PX);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->count));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->entry));
}

GtkWidget *
ls_filter_box_new (LsSelection *selection, GtkWidget *home)
{
  LsFilterBox *self = g_object_new (LS_TYPE_FILTER_BOX, NULL);

  ls_filter_entry_set_up (self->entry, selection, LS_MATCHES_FILTERED);
  g_signal_connect_object (self->entry, "accepted", G_CALLBACK (gtk_widget_grab_focus), home,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->entry, "dismissed", G_CALLBACK (gtk_widget_grab_focus), home,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "filter-changed", G_CALLBACK (show_count), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "matches-changed", G_CALLBACK (show_count), self,
                           G_CONNECT_SWAPPED);
  show_count (self);
  return GTK_WIDGET (self);
}
