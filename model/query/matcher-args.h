/* Which arguments of a capture satisfy one arg. term. A page of them is read and judged once, and
 * then kept as a bit for each entry. Any thread may ask, and several at once. */
#pragma once

#include "model/query/filter-private.h"

typedef struct _LsArgsJudge LsArgsJudge;

/* Borrows all three; see ls_pattern_matches() for @ran_away. */
LsArgsJudge *ls_args_judge_new (const LsCapture *capture, const LsTerm *term, int *ran_away);
void ls_args_judge_free (LsArgsJudge *self);

/* Clears @matches[i], from @first up to @last, where the event's arguments do not satisfy it. */
void ls_args_judge_narrow (LsArgsJudge *self, const LsBlock *block, guint first, guint last,
                           guint8 *matches);
