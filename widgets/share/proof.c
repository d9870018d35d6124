#include "widgets/share/proof.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_STEM_CHARACTERS 50

typedef struct
{
  LsPicture *picture;
  LsPictureOptions options;
} Order;

static gboolean
setting_is (GSettings *settings, const char *key, const char *choice)
{
  g_autofree char *value = g_settings_get_string (settings, key);

  return g_str_equal (value, choice);
}

LsPictureOptions
ls_picture_options_read (GSettings *settings)
{
  LsPictureOptions options = {
    .width_px = LS_PICTURE_FORUM_WIDTH_PX,
    .scale = g_settings_get_int (settings, "share-scale"),
    .is_dark = setting_is (settings, "share-theme", "window")
                   ? adw_style_manager_get_dark (adw_style_manager_get_default ())
                   : setting_is (settings, "share-theme", "dark"),
    .is_svg = setting_is (settings, "share-format", "svg"),
    .anonymizes = g_settings_get_boolean (settings, "anonymize"),
    .has_timeline = TRUE,
  };

  if (!setting_is (settings, "share-size", "forum"))
    {
      gboolean is_hd = setting_is (settings, "share-size", "hd");

      options.width_px =
          is_hd ? LS_PICTURE_HD_WIDTH_PX : g_settings_get_int (settings, "share-width");
      options.height_px =
          is_hd ? LS_PICTURE_HD_HEIGHT_PX : g_settings_get_int (settings, "share-height");
    }
  return options;
}

void
ls_proof_start (GCancellable **slot, const LsJobClass *job, gpointer owner, LsPicture *picture,
                const LsPictureOptions *options)
{
  Order order = { ls_picture_ref (picture), *options };

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (options->lanes[side] != NULL)
      g_bytes_ref (options->lanes[side]);
  ls_job_start (slot, job, owner, g_memdup2 (&order, sizeof order));
}

void
ls_proof_free_input (gpointer input)
{
  Order *order = input;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_clear_pointer (&order->options.lanes[side], g_bytes_unref);
  ls_picture_unref (order->picture);
  g_free (order);
}

/* A forum shows the name of an upload, so it is anonymized too. */
static char *
dup_file_name (const LsPrint *print, gboolean is_svg)
{
  g_autofree char *stem = g_utf8_substring (
      print->title, 0, MIN (g_utf8_strlen (print->title, -1), MAX_STEM_CHARACTERS));

  stem[strcspn (stem, ".")] = '\0';
  for (char *at = stem; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at) || strchr ("/\\<>:*?|\"", *at) != NULL)
      *at = '_';
  return g_strconcat (*stem != '\0' ? stem : "capture", is_svg ? ".svg" : ".png", NULL);
}

gpointer
ls_proof_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Order *order = input;
  LsPictureOptions as_png = order->options;
  g_autoptr (LsPrint) print =
      ls_picture_render (order->picture, &order->options, cancellable, error);
  g_autoptr (LsPrint) image = NULL;
  GdkTexture *texture;
  LsProof proof;

  as_png.is_svg = FALSE;
  if (print == NULL
      || (order->options.is_svg
          && (image = ls_picture_render (order->picture, &as_png, cancellable, error)) == NULL))
    return NULL;
  texture = gdk_texture_new_from_bytes ((image ? image : print)->file, error);
  if (texture == NULL)
    return NULL;
  proof = (LsProof){ print,
                     g_bytes_ref ((image ? image : print)->file),
                     texture,
                     order->options.is_svg,
                     order->options.scale,
                     dup_file_name (print, order->options.is_svg) };
  print = NULL;
  return g_memdup2 (&proof, sizeof proof);
}

void
ls_proof_free (gpointer proof)
{
  LsProof *self = proof;

  ls_print_free (self->print);
  g_bytes_unref (self->png);
  g_object_unref (self->texture);
  g_free (self->file_name);
  g_free (self);
}

GdkContentProvider *
ls_proof_new_content (const LsProof *self)
{
  GdkContentProvider *providers[] = {
    gdk_content_provider_new_for_bytes ("image/png", self->png),
    gdk_content_provider_new_typed (GDK_TYPE_TEXTURE, self->texture),
    self->is_svg ? gdk_content_provider_new_for_bytes ("image/svg+xml", self->print->file) : NULL
  };

  return gdk_content_provider_new_union (providers, G_N_ELEMENTS (providers) - !self->is_svg);
}

static void
empty_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
}

GdkContentProvider *
ls_proof_new_dragged_content (const LsProof *self)
{
  g_autofree char *folder =
      g_build_filename (g_get_user_cache_dir (), "lanescope", "dragged", NULL);
  g_autofree char *path = g_build_filename (folder, self->file_name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  empty_folder (folder);
  if (g_mkdir_with_parents (folder, 0700) != 0 || !ls_print_save (self->print, path, NULL))
    return ls_proof_new_content (self);
  return gdk_content_provider_new_union (
      (GdkContentProvider *[]){ gdk_content_provider_new_typed (G_TYPE_FILE, file),
                                ls_proof_new_content (self) },
      2);
}

AdwToast *
ls_proof_copy (const LsProof *self, GtkWidget *widget)
{
  g_autoptr (GdkContentProvider) content = ls_proof_new_content (self);
  g_autofree char *markup = g_markup_printf_escaped (
      _ ("Copied an image of %d × %d. %s"), self->print->width_px * self->scale,
      self->print->height_px * self->scale, self->print->removed ? self->print->removed : "");

  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
  return adw_toast_new (g_strchomp (markup));
}
