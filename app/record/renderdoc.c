#include "app/record/renderdoc.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/record/inject/renderdoc.h"
#include "app/record/rdc-thumbnail.h"
#include "model/base/renderdoc.h"
#include "model/import/recording/renderdoc-records.h"
#include "model/store/native-file.h"

#define GUARD "liblanescope-renderdoc.so"

struct _LsRenderdoc
{
  LsSession *session;
  LsRingOrders *shared;
  char *stem;      /* the absolute path of the .lanes file, less its suffix */
  char *part_stem; /* of RenderDoc's own names */
  guint32 last_chosen_frame;
  gboolean awaits_request;
  gboolean has_legacy_context;
  gboolean has_modern_context;
};

/* NULL, after a notice, if LD_PRELOAD cannot name it. */
static char *
dup_preloadable (LsSession *session, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *plain = ls_dup_preloadable_folder (folder);
  g_autofree char *shown = g_filename_display_name (path);

  if (plain != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_build_filename (plain, name, NULL);
  ls_session_take_notice (
      session,
      LS_WORDINGS (_ ("RenderDoc is not used, as %s is missing or cannot be preloaded."), shown));
  return NULL;
}

/* Nearest to the program, so that RenderDoc's captures hold none of the recorder's own queries. It
 * turns its Vulkan layer on by itself. */
static gboolean
preload (LsSession *session)
{
  g_autofree char *injections = ls_dup_injection_folder ();
  g_autofree char *guard_path = g_build_filename (injections, "inject", GUARD, NULL);
  g_autofree char *library_path = ls_renderdoc_dup_library ();
  g_autofree char *guard = dup_preloadable (session, guard_path);
  g_autofree char *library = library_path ? dup_preloadable (session, library_path) : NULL;
  g_autofree char *list = NULL;

  if (guard == NULL || library == NULL)
    return FALSE;
  list =
      g_strjoin (":", guard, library, g_environ_getenv (session->environment, "LD_PRELOAD"), NULL);
  session->environment = g_environ_setenv (session->environment, "LD_PRELOAD", list, TRUE);
  return TRUE;
}

LsRenderdoc *
ls_renderdoc_new (LsSession *session, LsRingOrders *shared)
{
  const LsRecordOptions *options = session->options;
  const char *absence = ls_renderdoc_explain_absence ();
  LsRenderdoc self = { session, shared };

  if (absence != NULL)
    ls_session_take_notice (session, LS_WORDINGS ("%s", ls_renderdoc_explain_absence ()));
  if (absence != NULL || !preload (session))
    return NULL;
  ls_session_take_notice (
      session, LS_WORDINGS (_ ("RenderDoc is loaded into the program, which therefore takes more "
                               "memory and runs slower. Some of the calls are RenderDoc’s own.")));
  self.stem = g_canonicalize_filename (options->output_path, NULL);
  self.stem[strlen (self.stem) - strlen (LS_NATIVE_SUFFIX)] = '\0';
  self.part_stem = g_strconcat (self.stem, ".part-", NULL);
  session->environment =
      g_environ_setenv (session->environment, LS_RENDERDOC_STEM_VARIABLE, self.part_stem, TRUE);
  for (gsize i = 0; i < LS_MAX_FRAME_RANGES; i++)
    self.last_chosen_frame = MAX (self.last_chosen_frame, options->renderdoc_frames[i].last);
  memcpy (shared->renderdoc_frames, options->renderdoc_frames, sizeof shared->renderdoc_frames);
  shared->uses_renderdoc = TRUE;
  return g_memdup2 (&self, sizeof self);
}

void
ls_renderdoc_free (LsRenderdoc *self)
{
  if (self->session->is_recording && (self->awaits_request || self->last_chosen_frame != 0))
    ls_session_take_notice (
        self->session,
        LS_WORDINGS (self->has_legacy_context && !self->has_modern_context
                         ? _ ("RenderDoc cannot capture the program’s legacy OpenGL context.")
                         : _ ("RenderDoc has not captured every frame that was asked for. The "
                              "program may not have reached them.")));
  g_free (self->stem);
  g_free (self->part_stem);
  g_free (self);
}

void
ls_renderdoc_request (LsRenderdoc *self)
{
  self->awaits_request = TRUE;
  self->shared->n_renderdoc_requests++;
}

static const char *
explain_failure (const LsRenderdoc *self, guint64 outcome)
{
  if (outcome == LS_RENDERDOC_NOT_LOADED)
    return _ (
        "It is not loaded into the program, which may have 32 bits, or be started by a script "
        "that sets LD_PRELOAD.");
  if (outcome == LS_RENDERDOC_SILENT_ON_VULKAN)
    return _ ("Its Vulkan layer may not be registered (see “renderdoccmd vulkanlayer --explain”), "
              "or the disk may be full.");
  if (self->has_legacy_context && !self->has_modern_context)
    return _ ("The program uses a legacy OpenGL context, and RenderDoc needs a core profile of 3.2 "
              "or later, or OpenGL ES.");
  return _ (
      "The program may use a legacy OpenGL context or legacy functions. RenderDoc needs a core "
      "profile of 3.2 or later, or OpenGL ES.");
}

/* "game-frame-100.rdc", or "game-frame-100-2.rdc" where an older capture may link to that. A
 * program that has told RenderDoc where to write keeps its own names. */
static char *
give_name (const LsRenderdoc *self, const char *written, guint32 frame)
{
  g_autofree char *path = g_strdup_printf ("%s-frame-%u" LS_RENDERDOC_SUFFIX, self->stem, frame);

  if (!g_str_has_prefix (written, self->part_stem))
    return g_strdup (written);
  for (guint number = 2; g_file_test (path, G_FILE_TEST_EXISTS); number++)
    {
      g_free (path);
      path = g_strdup_printf ("%s-frame-%u-%u" LS_RENDERDOC_SUFFIX, self->stem, frame, number);
    }
  g_chmod (written, S_IRUSR | S_IWUSR);
  return g_strdup (g_rename (written, path) == 0 ? path : written);
}

static void
add_capture (LsRenderdoc *self, const LsEntry *entry, const char *path)
{
  g_auto (LsThumbnail) picture = ls_rdc_read_thumbnail (path);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint64 numbers[LS_N_RENDERDOC_FIELDS] = {
    [LS_RENDERDOC_FIELD_WIDTH] = picture.width_px, [LS_RENDERDOC_FIELD_HEIGHT] = picture.height_px
  };
  LsEntry header = *entry;

  for (gsize i = 0; i < LS_RENDERDOC_FIELD_WIDTH; i++)
    numbers[i] = ls_entry_get_number (entry, i);
  g_byte_array_append (bytes, (const guint8 *) path, (guint) strlen (path) + 1);
  if (picture.pixels != NULL)
    g_byte_array_append (bytes, picture.pixels, (guint) ls_thumbnail_measure (&picture));
  header.n_numbers = LS_N_RENDERDOC_FIELDS;
  header.n_bytes = bytes->len;
  ls_journal_write (self->session->journal, header, numbers, bytes->data);
  self->session->tell (LS_NEWS_RENDERDOC, path);
}

static void
note_outcome (LsRenderdoc *self, const LsEntry *entry)
{
  guint64 outcome = ls_entry_get_number (entry, LS_RENDERDOC_FIELD_OUTCOME);
  guint32 frame = (guint32) ls_entry_get_number (entry, LS_RENDERDOC_FIELD_FRAME);
  g_autofree char *written = g_strndup (ls_entry_get_bytes (entry), entry->n_bytes);
  g_autofree char *path = NULL;

  /* Where a process uses both APIs, the second library reports a file that has been renamed. */
  if (outcome == LS_RENDERDOC_CAPTURED && !ls_renderdoc_is_capture (written))
    return;
  self->awaits_request = FALSE;
  if (frame >= self->last_chosen_frame)
    self->last_chosen_frame = 0;
  if (outcome != LS_RENDERDOC_CAPTURED)
    {
      ls_session_take_notice (self->session,
                              LS_WORDINGS (_ ("RenderDoc did not capture frame %1$u. %2$s"), frame,
                                           explain_failure (self, outcome)));
      return;
    }
  path = give_name (self, written, frame);
  add_capture (self, entry, path);
}

/* Toolkits often make a legacy context first, only to learn what the driver has. */
static void
note_call_type (LsRenderdoc *self, const LsEntry *entry)
{
  g_autofree char *description = g_strndup (ls_entry_get_bytes (entry), entry->n_bytes);

  if (g_str_has_prefix (description, "glXCreateContextAttribs")
      || g_str_has_prefix (description, "eglCreateContext"))
    self->has_modern_context = TRUE;
  else if (g_str_has_prefix (description, "glXCreateContext")
           || g_str_has_prefix (description, "glXCreateNewContext"))
    self->has_legacy_context = TRUE;
}

void
ls_renderdoc_note (LsRenderdoc *self, const LsEntry *entry)
{
  if (entry->kind == LS_ENTRY_CALL_TYPE)
    note_call_type (self, entry);
  else if (entry->kind == LS_ENTRY_RENDERDOC)
    note_outcome (self, entry);
}
