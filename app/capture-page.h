/* The content of one tab: a file being loaded, then its capture or why it could not be opened.
 * Emits "settled" when loading has ended either way. Destroying the page cancels the loading. */
#pragma once

#include <adwaita.h>

#include "widgets/capture-view.h"

#define LS_STANDARD_INPUT_PATH "/dev/stdin"

#define LS_TYPE_CAPTURE_PAGE (ls_capture_page_get_type ())
G_DECLARE_FINAL_TYPE (LsCapturePage, ls_capture_page, LS, CAPTURE_PAGE, AdwBin)

LsCapturePage *ls_capture_page_new (GFile *file);

/* The capture of @base together with @file; see ls_captures_merge(). */
LsCapturePage *ls_capture_page_new_merged (LsCapturePage *base, GFile *file, gint64 start_ns);

GFile *ls_capture_page_get_file (LsCapturePage *self);
const char *ls_capture_page_get_title (LsCapturePage *self);
/* The format, length and GPU, in a line. */
char *ls_capture_page_dup_subtitle (LsCapturePage *self);
/* These two are NULL while loading and after a failure. */
LsCaptureView *ls_capture_page_get_view (LsCapturePage *self);
LsCapture *ls_capture_page_get_capture (LsCapturePage *self);

/* Back to how the capture first opens. The page must have a view. */
void ls_capture_page_reset_view (LsCapturePage *self);
