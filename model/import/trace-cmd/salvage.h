/* Version 7 lists its buffers after them, so a file that is cut short has lost the list. */
#pragma once

#include "model/import/trace-cmd/container.h"

/* Adds the buffers that lie between @pages and @end, numbering their processors in order. That is
 * right unless a processor recorded nothing. */
void ls_dat_salvage_buffers (LsDatContainer *self, guint64 pages, guint64 end,
                             gboolean is_compressed);
