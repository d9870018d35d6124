/* A library that is preloaded just before RenderDoc's, and keeps it from harming the program. As it
 * loads, RenderDoc would listen to every host for remote control, and would wipe the variables by
 * which the program's children find their libraries. It has no option for either. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/record/inject/renderdoc-api.h"
#include "app/record/inject/renderdoc.h"

#define EXPORTED __attribute__ ((visibility ("default")))

/* The loader starts preloaded libraries from last to first, so RenderDoc is done when this is. */
static bool has_started;

static bool
is_renderdoc_loading (void *caller)
{
  Dl_info library;

  return !has_started && dladdr (caller, &library) != 0 && library.dli_fname != NULL
         && strstr (basename (library.dli_fname), "renderdoc") != NULL;
}

/* RenderDoc goes on without the port, and without the thread that would serve it. */
EXPORTED int
listen (int fd, int n)
{
  static __typeof__ (listen) *_Atomic next;

  if (is_renderdoc_loading (__builtin_return_address (0)))
    {
      errno = EACCES;
      return -1;
    }
  if (next == NULL)
    next = dlsym (RTLD_NEXT, "listen");
  return next (fd, n);
}

EXPORTED int
setenv (const char *name, const char *value, int replace)
{
  static __typeof__ (setenv) *_Atomic next;

  if (is_renderdoc_loading (__builtin_return_address (0))
      && (strcmp (name, "LD_PRELOAD") == 0 || strcmp (name, "LD_LIBRARY_PATH") == 0))
    return 0;
  if (next == NULL)
    next = dlsym (RTLD_NEXT, "setenv");
  return next (name, value, replace);
}

/* Before the first frame, which would have the overlay. The keys stay the program's. */
__attribute__ ((constructor)) static void
set_up (void)
{
  const RENDERDOC_API_1_1_0 *api = ls_renderdoc_find_api ();
  const char *stem = getenv (LS_RENDERDOC_STEM_VARIABLE);
  char template[PATH_MAX];

  has_started = true;
  if (api == NULL)
    return;
  api->MaskOverlayBits (eRENDERDOC_Overlay_None, eRENDERDOC_Overlay_None);
  api->SetCaptureKeys (NULL, 0);
  api->SetFocusToggleKeys (NULL, 0);
  if (stem != NULL
      && snprintf (template, sizeof template, "%s%d", stem, getpid ()) < (int) sizeof template)
    api->SetCaptureFilePathTemplate (template);
}
