/* The content of one tab: a file being loaded, then its capture or why it could not be opened; or
 * the same for two files that are compared. Emits "settled" when loading has ended either way, and
 * when the title has changed; and "notes-changed" when they have been changed or saved. Destroying
 * the page cancels the loading. */
#pragma once

#include <adwaita.h>

#include "app/loading.h"
#include "widgets/capture-view.h"
#include "widgets/compare/compare-view.h"

#define LS_TYPE_CAPTURE_PAGE (ls_capture_page_get_type ())
G_DECLARE_FINAL_TYPE (LsCapturePage, ls_capture_page, LS, CAPTURE_PAGE, AdwBin)

LsCapturePage *ls_capture_page_new (GFile *file);

/* The capture of @base together with @file; see ls_captures_merge(). */
LsCapturePage *ls_capture_page_new_merged (LsCapturePage *base, GFile *file, gint64 start_ns);

/* Takes over @a and @b. */
LsCapturePage *ls_capture_page_new_compared (LsLoading *a, LsLoading *b);
/* Stands for the page's capture, which it must have, and needs no file to be read. */
LsLoading *ls_capture_page_dup_loading (LsCapturePage *self);

GFile *ls_capture_page_get_file (LsCapturePage *self);
/* A line for each file. */
char *ls_capture_page_dup_paths (LsCapturePage *self);
const char *ls_capture_page_get_title (LsCapturePage *self);
/* The format, length and GPU, in a line. */
char *ls_capture_page_dup_subtitle (LsCapturePage *self);
/* These two are NULL while loading, after a failure and for a comparison. */
LsCaptureView *ls_capture_page_get_view (LsCapturePage *self);
LsCapture *ls_capture_page_get_capture (LsCapturePage *self);

LsCompareView *ls_capture_page_get_compare_view (LsCapturePage *self);

/* What the window's commands act on: in a comparison, those of the side that has the focus. */
typedef struct
{
  LsTimeline *timeline;
  LsSearchBar *search_bar;
  GtkWidget *filter_box;
} LsPageParts;

/* All are NULL until something has loaded, and if @self is. */
LsPageParts ls_capture_page_get_parts (LsCapturePage *self);

/* Back to how the capture first opens. The page must have a view. */
void ls_capture_page_reset_view (LsCapturePage *self);

/* Those of a comparison keep the sides that they were opened on. NULL until loaded, and for the
 * second side of a single capture. */
LsDossier *ls_capture_page_get_dossier (LsCapturePage *self, LsSide side);
/* Of the timeline in ls_capture_page_get_parts(), which must be there. */
LsDossier *ls_capture_page_get_focused_dossier (LsCapturePage *self);
gboolean ls_capture_page_has_unsaved_notes (LsCapturePage *self);

/* The view to save in a file, and the way back to the one saved. The page must have a view. */
GVariant *ls_capture_page_dup_view (LsCapturePage *self);
void ls_capture_page_show_saved_view (LsCapturePage *self);
