/* Puts the events of all processors in time order, in bounded memory.
 *
 * A rundown may describe a process, a module or a GPU context long after its first use, and ids are
 * reused. So all descriptions come out first, the latest first, which leaves each id with its
 * earliest meaning; those that create an object then come out again at their time.
 *
 * Batches of context switches come out as single switches, and references to cached stacks as the
 * stacks themselves. */
#pragma once

#include "model/import/etl/buffers.h"

typedef struct _LsEtlOrder LsEtlOrder;

/* Borrows @clock, which must be set before the first event. */
LsEtlOrder *ls_etl_order_new (LsBuilder *builder, const LsEtlClock *clock);
void ls_etl_order_free (LsEtlOrder *self);

void ls_etl_order_push (LsEtlOrder *self, LsEtlEvent *event);
/* The event has one role, and its fields hold until the next call. Ends the pushing. */
gboolean ls_etl_order_next (LsEtlOrder *self, LsEtlEvent *event);
/* FALSE if the temporary file has failed. */
gboolean ls_etl_order_check (const LsEtlOrder *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlOrder, ls_etl_order_free)
