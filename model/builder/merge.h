/* Puts two captures of one run on one time axis. Every row is written again, with its times shifted
 * and its labels renumbered; processes that both have become one group. */
#pragma once

#include "model/builder/builder.h"

/* @added starts at @start_ns from the start of @base, and may start before it. With LS_NO_TIME, the
 * captures are placed by the first clock on which they overlap; otherwise they start together,
 * which is noted as a problem. */
LsCapture *ls_captures_merge (const LsCapture *base, const LsCapture *added, gint64 start_ns,
                              GCancellable *cancellable, GError **error);

/* The same, with @base_notes in place of those saved in @base. Either way the notes of both are
 * kept, and those of @added get new numbers where theirs are taken. Neither's view fits the result.
 */
LsCapture *ls_captures_merge_with (const LsCapture *base, const GPtrArray *base_notes,
                                   const LsCapture *added, gint64 start_ns,
                                   GCancellable *cancellable, GError **error);
