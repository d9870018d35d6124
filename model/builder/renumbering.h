/* Numbers the members of a set of numbers 0, 1, 2, ... in their order. Takes a bit and a half for
 * each number near a member, so a huge one in a damaged file costs little. */
#pragma once

#include <glib.h>

typedef struct _LsRenumberingLeaf LsRenumberingLeaf;

/* All zeros is an empty set. */
typedef struct
{
  LsRenumberingLeaf **leaves; /* NULL for a stretch without members */
  gsize n_leaves;
} LsRenumbering;

void ls_renumbering_clear (LsRenumbering *self);
void ls_renumbering_add (LsRenumbering *self, guint32 number);
gboolean ls_renumbering_has (const LsRenumbering *self, guint32 number);

/* After this, nothing may be added. */
void ls_renumbering_finish (LsRenumbering *self);

/* The new number of a member, and 0 for any other number. */
guint32 ls_renumbering_get (const LsRenumbering *self, guint32 number);

/* Moves *@number on to the first member that is not below it; FALSE if there is none. */
gboolean ls_renumbering_seek (const LsRenumbering *self, guint64 *number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsRenumbering, ls_renumbering_clear)
