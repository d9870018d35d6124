#include "model/import/symbols/debuginfod.h"

#include <dlfcn.h>
#include <unistd.h>

typedef struct _Client Client;
typedef int (*Find) (Client *client, const guint8 *id, int size, char **path);
typedef int (*Progress) (Client *client, long done, long total);

typedef struct
{
  Client *(*begin) (void);
  void (*end) (Client *client);
  void (*set_progress) (Client *client, Progress progress);
  void (*set_data) (Client *client, gpointer data);
  gpointer (*get_data) (Client *client);
  Find find_binary;
  Find find_debug_file;
} Library;

static gpointer
load_library (gpointer unused)
{
  static Library library;
  gpointer handle = dlopen ("libdebuginfod.so.1", RTLD_NOW | RTLD_LOCAL);

  if (handle == NULL)
    return NULL;
  library = (Library){
    dlsym (handle, "debuginfod_begin"),          dlsym (handle, "debuginfod_end"),
    dlsym (handle, "debuginfod_set_progressfn"), dlsym (handle, "debuginfod_set_user_data"),
    dlsym (handle, "debuginfod_get_user_data"),  dlsym (handle, "debuginfod_find_executable"),
    dlsym (handle, "debuginfod_find_debuginfo"),
  };
  /* The youngest of them: a library that has it has all. */
  return library.get_data ? &library : NULL;
}

static const Library *
get_library (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_library, NULL);
}

static int
should_stop (Client *client, long done, long total)
{
  return !ls_builder_check (get_library ()->get_data (client), NULL);
}

char *
ls_debuginfod_fetch (const LsBuildId *id, LsDownload what, LsBuilder *builder)
{
  const Library *library = get_library ();
  Client *client = library && ls_builder_check (builder, NULL) ? library->begin () : NULL;
  char *path = NULL;
  int fd;

  if (client == NULL)
    return NULL;
  library->set_data (client, builder);
  library->set_progress (client, should_stop);
  fd = (what == LS_DOWNLOAD_BINARY ? library->find_binary
                                   : library->find_debug_file) (client, id->bytes, id->size, &path);
  library->end (client);
  if (fd < 0)
    return NULL;
  close (fd);
  return path;
}
