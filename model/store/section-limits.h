/* Holds the directory of a capture to the limits, the same whether it is imported, saved or opened,
 * so that no file is written that cannot be read. */
#pragma once

#include "model/base/limits.h"
#include "model/store/sections.h"

/* The one on its number of records. */
LsLimit ls_section_get_limit (const LsSection *section);

gboolean ls_capture_check_limits (const LsCapture *capture, GError **error);

/* Whether the chunks that the directory lists within the data fit into it side by side. If they
 * could share bytes, a tiny file could claim billions of events that all decode. */
gboolean ls_capture_chunks_fit (const LsCapture *capture);
