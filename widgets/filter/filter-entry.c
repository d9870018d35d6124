#include "widgets/filter/filter-entry.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "widgets/filter/filter-help.h"

/* Most errors are just a term half typed, so the explanation waits for a pause. */
#define BUBBLE_DELAY_MS 600
#define BUBBLE_GAP_PX 4
#define BUBBLE_WIDTH_CHARS 44

struct _LsFilterEntry
{
  AdwBin parent_instance;
  LsSelection *selection;
  LsMatchRole role;
  GError *syntax_error;
  gboolean is_applying;
  GtkWidget *bubble;
  GtkLabel *message; /* empty while nothing is wrong */
  guint bubble_timeout;

  GtkEntry *entry; /* template children */
  GtkEventControllerFocus *focus;
  GtkMenuButton *help;
};

enum
{
  ACCEPTED,
  DISMISSED,
  APPLIED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LsFilterEntry, ls_filter_entry, ADW_TYPE_BIN)

static const char *
get_text (LsFilterEntry *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->entry));
}

static gboolean
show_bubble (gpointer data)
{
  LsFilterEntry *self = data;

  self->bubble_timeout = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_popover_popup (GTK_POPOVER (self->bubble));
  return G_SOURCE_REMOVE;
}

static void
update_bubble (LsFilterEntry *self)
{
  if (self->bubble == NULL)
    return;
  g_clear_handle_id (&self->bubble_timeout, g_source_remove);
  if (*gtk_label_get_text (self->message) == '\0'
      || !gtk_event_controller_focus_contains_focus (self->focus))
    gtk_popover_popdown (GTK_POPOVER (self->bubble));
  else if (!gtk_widget_get_visible (self->bubble))
    self->bubble_timeout = g_timeout_add (BUBBLE_DELAY_MS, show_bubble, self);
}

static void
show_error (LsFilterEntry *self)
{
  g_autoptr (GError) limit = NULL;
  const GError *error = self->syntax_error;
  const char *message;

  if (error == NULL && !ls_selection_check_matches (self->selection, self->role, &limit))
    error = limit;
  message = error ? error->message : "";
  (error ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->entry),
                                                                    "error");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), error ? message : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  message, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                               -1);
  gtk_label_set_text (self->message, message);
  update_bubble (self);
}

static void
underline (LsFilterEntry *self, LsTextSpan fault)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *squiggle = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);

  squiggle->start_index = (guint) fault.start;
  squiggle->end_index = (guint) fault.end;
  pango_attr_list_insert (attributes, squiggle);
  gtk_entry_set_attributes (self->entry, attributes);
}

static void
apply_text (LsFilterEntry *self)
{
  gboolean has_text = *get_text (self) != '\0';
  LsTextSpan fault = { 0 };

  g_clear_error (&self->syntax_error);
  if (!self->is_applying)
    {
      self->is_applying = TRUE;
      ls_selection_set_expression (self->selection, self->role, get_text (self), &fault,
                                   &self->syntax_error);
      self->is_applying = FALSE;
    }
  underline (self, fault);
  show_error (self);
  gtk_entry_set_icon_from_icon_name (self->entry, GTK_ENTRY_ICON_SECONDARY,
                                     has_text ? "edit-clear-symbolic" : NULL);
  if (has_text)
    gtk_entry_set_icon_tooltip_text (self->entry, GTK_ENTRY_ICON_SECONDARY, _ ("Clear"));
  g_signal_emit (self, signals[APPLIED], 0);
}

static void
follow_selection (LsFilterEntry *self)
{
  if (self->is_applying)
    return;
  self->is_applying = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->entry),
                         ls_selection_get_expression (self->selection, self->role));
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
  self->is_applying = FALSE;
}

static void
accept_text (LsFilterEntry *self, gboolean is_shifted)
{
  if (self->syntax_error == NULL)
    g_signal_emit (self, signals[ACCEPTED], 0, is_shifted);
  else
    gtk_popover_popup (GTK_POPOVER (self->bubble));
}

static void
on_activate (LsFilterEntry *self)
{
  accept_text (self, FALSE);
}

static void
on_clear (LsFilterEntry *self, GtkEntryIconPosition position)
{
  if (position == GTK_ENTRY_ICON_SECONDARY)
    gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
}

static gboolean
on_key_pressed (LsFilterEntry *self, guint keyval, guint keycode, GdkModifierType state)
{
  if ((keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) && state & GDK_SHIFT_MASK)
    accept_text (self, TRUE);
  else if (keyval == GDK_KEY_Escape)
    {
      /* What is left on show is what is in force. */
      if (self->syntax_error != NULL)
        follow_selection (self);
      g_signal_emit (self, signals[DISMISSED], 0);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
ls_filter_entry_grab_focus (GtkWidget *widget)
{
  LsFilterEntry *self = LS_FILTER_ENTRY (widget);
  gboolean has_focus = gtk_widget_grab_focus (GTK_WIDGET (self->entry));

  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  return has_focus;
}

static void
ls_filter_entry_dispose (GObject *object)
{
  LsFilterEntry *self = LS_FILTER_ENTRY (object);

  g_clear_handle_id (&self->bubble_timeout, g_source_remove);
  g_clear_pointer (&self->bubble, gtk_widget_unparent);
  g_clear_error (&self->syntax_error);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  g_clear_object (&self->selection);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_FILTER_ENTRY);
  G_OBJECT_CLASS (ls_filter_entry_parent_class)->dispose (object);
}

static void
ls_filter_entry_class_init (LsFilterEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_filter_entry_dispose;
  widget_class->grab_focus = ls_filter_entry_grab_focus;
  signals[ACCEPTED] = g_signal_new ("accepted", LS_TYPE_FILTER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  signals[DISMISSED] = g_signal_new ("dismissed", LS_TYPE_FILTER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  signals[APPLIED] = g_signal_new ("applied", LS_TYPE_FILTER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/filter-entry.ui");
  gtk_widget_class_bind_template_child (widget_class, LsFilterEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, LsFilterEntry, focus);
  gtk_widget_class_bind_template_child (widget_class, LsFilterEntry, help);
  gtk_widget_class_bind_template_callback (widget_class, apply_text);
  gtk_widget_class_bind_template_callback (widget_class, update_bubble);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_clear);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
ls_filter_entry_init (LsFilterEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_popover (self->help, ls_filter_help_new ());
  self->message = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars",
                                BUBBLE_WIDTH_CHARS, NULL);
  /* Without autohide it takes no grab, so typing goes on. */
  self->bubble = g_object_new (GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE, "has-arrow",
                               FALSE, "child", self->message, NULL);
  gtk_widget_add_css_class (self->bubble, "filter-bubble");
  gtk_popover_set_offset (GTK_POPOVER (self->bubble), 0, BUBBLE_GAP_PX);
  gtk_widget_set_parent (self->bubble, GTK_WIDGET (self));
}

void
ls_filter_entry_set_up (LsFilterEntry *self, LsSelection *selection, LsMatchRole role)
{
  gboolean is_filter = role == LS_MATCHES_FILTERED;

  self->selection = g_object_ref (selection);
  self->role = role;
  gtk_entry_set_placeholder_text (self->entry, is_filter ? _ ("Filter: name, lane:gpu, dur>1ms")
                                                         : _ ("Search: name, lane:gpu, dur>1ms"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_filter ? _ ("Filter") : _ ("Search"), -1);
  g_signal_connect_swapped (selection, "matches-changed", G_CALLBACK (show_error), self);
  if (is_filter)
    g_signal_connect_swapped (selection, "filter-changed", G_CALLBACK (follow_selection), self);
  else
    gtk_entry_set_icon_from_icon_name (self->entry, GTK_ENTRY_ICON_PRIMARY, "edit-find-symbolic");
  follow_selection (self);
  show_error (self);
}

void
ls_filter_entry_apply (LsFilterEntry *self)
{
  apply_text (self);
}

char *
ls_filter_entry_dup_status (LsFilterEntry *self)
{
  const LsMatches *matches = ls_selection_get_matches (self->selection, self->role);
  guint64 count = matches ? ls_matches_count (matches) : 0;
  g_autofree char *number = ls_format_count (count);

  if (ls_selection_is_scanning (self->selection, self->role))
    return g_strdup (_ ("Counting…"));
  if (matches == NULL)
    return g_strdup ("");
  if (count > 0)
    return g_strdup_printf (ngettext ("%s match", "%s matches", (gulong) count), number);
  return g_strdup (self->role != LS_MATCHES_FILTERED
                           && *ls_selection_get_filter (self->selection) != '\0'
                       ? _ ("No match within the filter")
                       : _ ("No match"));
}
