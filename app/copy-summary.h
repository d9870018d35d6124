/* Copy Summary: the tab in front as a post on the clipboard, written by a job. */
#pragma once

#include "app/window.h"

/* The tab must show a capture or a comparison. @markup_id is as for ls_markup_parse(). */
void ls_copy_summary (LsWindow *window, const char *markup_id);
