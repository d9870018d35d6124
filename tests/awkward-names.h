/* Captures whose every name looks like markup, a formula or a command to a terminal. */
#pragma once

#include "tests/support.h"

/* Ends with NULL. */
extern const char *const ls_awkward_names[];

/* Each writes a file in the test's folder, and returns its path. In the trace, a thread draws
 * frames with one stutter and starves a GPU; @stretch makes all of it last longer. */
char *ls_awkward_write_trace (const char *file_name, const char *name, int stretch);
char *ls_awkward_write_samples (const char *file_name, const char *name);
char *ls_awkward_write_frame_log (const char *file_name, const char *name);
/* All the names in one, without line breaks, as long as a name may get without being cut. */
const char *ls_awkward_get_blend (void);

/* Asserts valid UTF-8 without control characters, but for line breaks, or direction overrides. */
void ls_assert_printable (const char *text);
/* What GitHub's renderer makes of it; NULL if cmark-gfm is not installed. */
char *ls_test_render_markdown (const char *markdown);
/* Asserts that @html has only the elements in @allowed, which are parted by spaces, and nothing
 * outside code that a site would turn into a mention, a link or an emoji. */
void ls_assert_only_elements (const char *html, const char *allowed);
