/* Reads several strands as one list in time order. Events that start together come in the order of
 * their strands. It starts anywhere in the list without reading what is before: it bisects time,
 * which decompresses a few blocks of each strand. For one thread at a time. */
#pragma once

#include "model/analysis/events/strand.h"

typedef struct _LsBraid LsBraid;

/* @strands is an array of LsStrand, none of them empty, which must outlive the braid. It starts at
 * event number @first, which must exist. */
LsBraid *ls_braid_new (const GArray *strands, guint64 first);
void ls_braid_free (LsBraid *self);

/* Whether reading on to event number @number is cheaper than a new braid. */
gboolean ls_braid_is_near (const LsBraid *self, guint64 number);
/* Reads on to event number @number, which must exist and lie ahead. @strand and @position, which
 * may be NULL, say where it is from. */
LsListedEvent ls_braid_read (LsBraid *self, guint64 number, guint *strand, guint32 *position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBraid, ls_braid_free)
