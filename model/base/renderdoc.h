/* Finds RenderDoc on this machine, and hands its captures over to it. */
#pragma once

#include <glib.h>

#define LS_RENDERDOC_SUFFIX ".rdc"
/* Names librenderdoc.so, where it is not beside RenderDoc's programs. */
#define LS_RENDERDOC_LIBRARY_VARIABLE "LANESCOPE_RENDERDOC"

/* The library that captures, or NULL. */
char *ls_renderdoc_dup_library (void);

/* NULL if the recorder can capture frames in RenderDoc; else a translated sentence on why not. */
const char *ls_renderdoc_explain_absence (void);

/* Whether @path is absolute, and that of a regular .rdc file that starts as RenderDoc's do. */
gboolean ls_renderdoc_is_capture (const char *path);

/* Starts qrenderdoc on @path, which may come from a stranger. A file of that name beside
 * @lanes_path, which may be NULL, is taken first, since the two may have been moved together. */
gboolean ls_renderdoc_open (const char *path, const char *lanes_path, GError **error);
