#include "widgets/panes/view-bar.h"

#define SPACING_PX 8

LsViewBar
ls_view_bar_make (LsPane *pane)
{
  LsViewBar self = { pane, GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING_PX)),
                     g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL) };

  gtk_widget_add_css_class (GTK_WIDGET (self.caption), "dim-label");
  gtk_box_append (self.box, GTK_WIDGET (self.caption));
  ls_pane_set_tools (pane, GTK_WIDGET (self.box));
  return self;
}

void
ls_view_bar_add (const LsViewBar *self, GtkWidget *control)
{
  gtk_box_insert_child_after (self->box, control,
                              gtk_widget_get_prev_sibling (GTK_WIDGET (self->caption)));
}

GtkDropDown *
ls_view_bar_add_menu (const LsViewBar *self, const char *title, const char *const *items)
{
  GtkWidget *menu = gtk_drop_down_new_from_strings (items);

  gtk_widget_set_tooltip_text (menu, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (menu), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_signal_connect_object (menu, "notify::selected", G_CALLBACK (ls_pane_invalidate), self->pane,
                           G_CONNECT_SWAPPED);
  ls_view_bar_add (self, menu);
  return GTK_DROP_DOWN (menu);
}

void
ls_view_bar_set_caption (const LsViewBar *self, const char *text)
{
  gtk_label_set_text (self->caption, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption), text);
}
