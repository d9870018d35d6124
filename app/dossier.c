#include "app/dossier.h"

#include "model/base/text.h"

LsDossier *
ls_dossier_new (LsCapture *capture, GFile *file, const char *title, const char *stamp)
{
  LsDossier *self = g_rc_box_new0 (LsDossier);

  self->capture = ls_capture_ref (capture);
  self->notebook = ls_notebook_new (capture);
  self->file = g_object_ref (file);
  self->title = g_strdup (title);
  self->stamp = g_strdup (stamp);
  self->is_in_own_file = capture->is_own_file && stamp != NULL;
  self->view = capture->view ? g_variant_ref (capture->view) : NULL;
  return self;
}

LsDossier *
ls_dossier_ref (LsDossier *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_place (LsDossier *self)
{
  g_object_unref (self->file);
  g_free (self->title);
  g_free (self->stamp);
  g_clear_pointer (&self->view, g_variant_unref);
}

static void
clear_dossier (gpointer data)
{
  LsDossier *self = data;

  clear_place (self);
  g_object_unref (self->notebook);
  ls_capture_unref (self->capture);
}

void
ls_dossier_unref (LsDossier *self)
{
  g_rc_box_release_full (self, clear_dossier);
}

void
ls_dossier_mark_saved (LsDossier *self, GFile *file, const char *stamp, GPtrArray *notes,
                       GVariant *view)
{
  g_autofree char *name = g_file_get_basename (file);

  clear_place (self);
  self->file = g_object_ref (file);
  self->title = ls_text_dup_line (name, 0);
  self->stamp = g_strdup (stamp);
  self->is_in_own_file = stamp != NULL;
  self->view = view ? g_variant_ref (view) : NULL;
  ls_notebook_mark_saved (self->notebook, notes);
}
