/* The slices of all lanes that touch a range, in time order, a parent before its children. Holds
 * one block for each row. */
#pragma once

#include "model/query/scope.h"

typedef struct _LsSliceIter LsSliceIter;

typedef struct
{
  const LsRow *row;
  LsRange span;
  guint32 label;
  gboolean is_unclosed;
} LsSlice;

LsSliceIter *ls_slice_iter_new (const LsCapture *capture, LsRange range);
/* Borrows what @scope refers to. */
LsSliceIter *ls_slice_iter_new_in (const LsScope *scope);
gboolean ls_slice_iter_next (LsSliceIter *self, LsSlice *slice);
void ls_slice_iter_free (LsSliceIter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSliceIter, ls_slice_iter_free)
