/* Downloads from the servers in DEBUGINFOD_URLS. The client library is loaded on first use, so that
 * nothing needs it, or its network code, until the user asks. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/symbols/build-id.h"

typedef enum
{
  LS_DOWNLOAD_BINARY,
  LS_DOWNLOAD_DEBUG_FILE,
} LsDownload;

/* The file's path in debuginfod's cache, or NULL. Blocks, until @builder is cancelled at most. */
char *ls_debuginfod_fetch (const LsBuildId *id, LsDownload what, LsBuilder *builder);
