#pragma once

#include "model/analysis/source/text.h"

/* The path of a regular file, or NULL. */
char *ls_source_search_run (const LsSourceSearch *self, GCancellable *cancellable);
