/* Reads many entries of arguments, keeping the pages that it has unpacked within a budget. */
#pragma once

#include "model/store/capture.h"

typedef struct _LsArgsReader LsArgsReader;

LsArgsReader *ls_args_reader_new (const LsCapture *capture, gsize budget_bytes);
void ls_args_reader_free (LsArgsReader *self);

/* Valid until the next call, and padded as a page is. NULL for 0 and for a damaged page. */
const char *ls_args_reader_get (LsArgsReader *self, guint32 args);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsArgsReader, ls_args_reader_free)
