/* Reads the picture at the head of one of RenderDoc's files. */
#pragma once

#include "model/store/renderdoc-frames.h"

/* Shrunk to fit LS_THUMBNAIL_MAX_PX. Its pixels are NULL if the file has none that can be read. */
LsThumbnail ls_rdc_read_thumbnail (const char *path);
