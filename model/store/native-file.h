/* The .lanes file: a header, the directory in sections, then the capture's chunks as they are.
 * docs/file-format.md specifies it. */
#pragma once

#include "model/base/progress.h"
#include "model/store/capture.h"

#define LS_NATIVE_VERSION 1
#define LS_NATIVE_SUFFIX ".lanes"

gboolean ls_native_has_magic (const guint8 *head, gsize size);

/* Takes over @file and reads only its directory; events are read as they are needed. */
LsCapture *ls_native_open (LsBacking *file, GError **error);

/* On failure or cancellation, whatever was at @path is untouched. */
gboolean ls_native_save (const LsCapture *capture, const char *path, LsProgress *progress,
                         GCancellable *cancellable, GError **error);

/* The same with other notes and another view, which may be NULL. @path may be the capture's own
 * file: the capture goes on reading the one that it opened. */
gboolean ls_native_save_with (const LsCapture *capture, const GPtrArray *notes, GVariant *view,
                              const char *path, LsProgress *progress, GCancellable *cancellable,
                              GError **error);
