#include "model/analysis/source/search.h"

#include <string.h>
#include <sys/stat.h>

/* The user may have chosen the home folder. */
#define MAX_VISITED_ENTRIES 30000
#define MAX_PATH_BYTES 4096

static gboolean
is_regular (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

/* Leaves out whatever would climb out of the folder. */
static char *
try_endings (const char *folder, const char *recorded)
{
  for (const char *slash = recorded; slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *path =
          strstr (slash, "/../") ? NULL : g_build_filename (folder, slash, NULL);

      if (path != NULL && is_regular (path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static guint
count_shared_parts (const char *first, const char *second)
{
  guint count = 0;

  for (gsize a = strlen (first), b = strlen (second);
       a > 0 && b > 0 && first[a - 1] == second[b - 1]; a--, b--)
    count += first[a - 1] == '/';
  return count;
}

typedef struct
{
  const char *recorded;
  GQueue folders;
  guint n_visited;
  char *best;
  guint best_parts;
  gboolean is_tied;
} Walk;

static void
visit (Walk *self, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  guint parts = count_shared_parts (path, self->recorded);
  struct stat status;

  if (lstat (path, &status) == 0 && S_ISDIR (status.st_mode))
    g_queue_push_tail (&self->folders, g_steal_pointer (&path));
  else if (parts > 0 && parts >= self->best_parts && is_regular (path))
    {
      self->is_tied = parts == self->best_parts;
      self->best_parts = parts;
      g_free (self->best);
      self->best = g_steal_pointer (&path);
    }
}

/* For a path that was recorded without its start, such as perf's bare file names. The wrong file is
 * worse than none, so a tie finds nothing. */
static char *
walk (const char *root, const char *recorded, GCancellable *cancellable)
{
  Walk self = { recorded, G_QUEUE_INIT };

  g_queue_push_tail (&self.folders, g_strdup (root));
  while (self.folders.length > 0 && !g_cancellable_is_cancelled (cancellable)
         && self.n_visited < MAX_VISITED_ENTRIES)
    {
      g_autofree char *folder = g_queue_pop_head (&self.folders);
      g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
      const char *name;

      while (entries != NULL && self.n_visited++ < MAX_VISITED_ENTRIES
             && (name = g_dir_read_name (entries)) != NULL)
        if (*name != '.')
          visit (&self, folder, name);
    }
  g_queue_clear_full (&self.folders, g_free);
  if (self.is_tied)
    g_clear_pointer (&self.best, g_free);
  return self.best;
}

char *
ls_source_search_run (const LsSourceSearch *self, GCancellable *cancellable)
{
  gboolean is_in_place =
      g_path_is_absolute (self->recorded_path) && is_regular (self->recorded_path);
  char *path = NULL;

  if (self->folder != NULL && *self->folder != '\0' && (self->prefers_folder || !is_in_place)
      && strlen (self->recorded_path) < MAX_PATH_BYTES)
    {
      /* The capture may come from Windows. */
      g_autofree char *recorded =
          g_strdelimit (g_strconcat ("/", self->recorded_path, NULL), "\\", '/');

      path = try_endings (self->folder, recorded);
      if (path == NULL)
        path = walk (self->folder, recorded, cancellable);
    }
  return path == NULL && is_in_place ? g_strdup (self->recorded_path) : path;
}
