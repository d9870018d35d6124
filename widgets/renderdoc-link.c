#include "widgets/renderdoc-link.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "model/base/renderdoc.h"
#include "model/store/renderdoc-frames.h"
#include "widgets/toasts.h"

#define HOME_KEY "renderdoc-home"
#define PICTURE_HEIGHT_PX 144
#define BUTTON_HEIGHT_PX 28

void
ls_renderdoc_link_set_home (LsSelection *selection, GFile *file)
{
  g_object_set_data_full (G_OBJECT (selection), HOME_KEY, g_file_get_path (file), g_free);
}

gboolean
ls_details_are_of_renderdoc (const LsDetails *details)
{
  return details != NULL && ls_lane_has_renderdoc_frames (details->own.row->lane);
}

/* From the details, which have been read already. NULL if it is missing or empty. */
static const char *
get_argument (LsSelection *selection, const char *key)
{
  const LsDetails *details = ls_selection_get_details (selection);

  for (guint i = 0; ls_details_are_of_renderdoc (details) && i < details->arguments->len; i++)
    {
      const LsProperty *argument = &g_array_index (details->arguments, LsProperty, i);

      if (g_str_equal (argument->key, key) && *argument->value != '\0')
        return argument->value;
    }
  return NULL;
}

static void
tell_failure (GtkWidget *widget, const char *message)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)),
                                              _ ("Could Not Open the Frame"), message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static const char *
explain_missing_path (void)
{
  return _ ("This capture does not name RenderDoc’s file. It may have been anonymized.");
}

void
ls_renderdoc_link_open (LsSelection *selection, GtkWidget *widget)
{
  const char *path = get_argument (selection, LS_RENDERDOC_KEY_FILE);
  g_autoptr (GError) error = NULL;

  if (!ls_details_are_of_renderdoc (ls_selection_get_details (selection)))
    return;
  if (path == NULL)
    tell_failure (widget, explain_missing_path ());
  else if (ls_renderdoc_open (path, g_object_get_data (G_OBJECT (selection), HOME_KEY), &error))
    ls_toast_show (widget, adw_toast_new (_ ("Starting RenderDoc…")));
  else
    tell_failure (widget, error->message);
}

/* Takes the pixels. */
static GtkWidget *
new_picture (LsThumbnail *thumbnail)
{
  gsize n_bytes = ls_thumbnail_measure (thumbnail);
  g_autoptr (GBytes) pixels = g_bytes_new_take (g_steal_pointer (&thumbnail->pixels), n_bytes);
  g_autoptr (GdkTexture) texture =
      gdk_memory_texture_new ((int) thumbnail->width_px, (int) thumbnail->height_px,
                              GDK_MEMORY_R8G8B8, pixels, n_bytes / thumbnail->height_px);

  return g_object_new (GTK_TYPE_PICTURE, "paintable", texture, "alternative-text",
                       _ ("What the program showed in this frame"), "height-request",
                       PICTURE_HEIGHT_PX, "content-fit", GTK_CONTENT_FIT_SCALE_DOWN,
                       "margin-bottom", 6, NULL);
}

static GtkWidget *
new_button (LsSelection *selection)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Open in RenderDoc"),
                                    "tooltip-text", _ ("See its render targets, pixels and meshes"),
                                    "height-request", BUTTON_HEIGHT_PX, "margin-bottom", 6, NULL);

  g_signal_connect_object (button, "clicked", G_CALLBACK (ls_renderdoc_link_open), selection,
                           G_CONNECT_SWAPPED);
  return button;
}

void
ls_sheet_add_renderdoc_frame (LsSheet *sheet, LsSelection *selection)
{
  const char *path = get_argument (selection, LS_RENDERDOC_KEY_FILE);
  const char *picture = get_argument (selection, LS_RENDERDOC_KEY_PICTURE);
  g_auto (LsThumbnail) thumbnail = ls_thumbnail_parse (picture != NULL ? picture : "");

  if (path != NULL)
    ls_sheet_add_widget (sheet, new_button (selection));
  if (thumbnail.pixels != NULL)
    ls_sheet_add_widget (sheet, new_picture (&thumbnail));
  if (path != NULL)
    ls_sheet_add_pair (sheet, _ ("File"), path);
  else
    ls_sheet_add_paragraph (sheet, explain_missing_path (), "dim-label");
  ls_sheet_add_paragraph (sheet,
                          _ ("RenderDoc slowed this frame and the two beside it, so their times "
                             "count in no frame statistic."),
                          "dim-label");
}
