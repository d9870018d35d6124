/* Stacks what waits in a GPU queue, oldest at the bottom, so that the stack's height is the queue's
 * depth. When a packet leaves, those above it step down, and each step is an event of its own.
 * Packets must come in the order in which they start to wait. */
#pragma once

#include "model/builder/row-writer.h"

/* Deeper packets are drawn once they have come down this far. */
#define LS_QUEUE_MAX_LEVELS 32

typedef struct _LsQueueStack LsQueueStack;

LsQueueStack *ls_queue_stack_new (LsRowContext *context);
void ls_queue_stack_add (LsQueueStack *self, const LsEvent *packet);
/* Appends the rows to @lane, highest first, and frees the stack. */
void ls_queue_stack_finish (LsQueueStack *self, LsLane *lane);
