/* Numbers distinct byte strings 0, 1, 2, ... in order of first appearance. Unlike GHashTable it
 * looks up text that is not NUL-terminated, straight from an importer's read buffer. */
#pragma once

#include <glib.h>

typedef struct _LsInterner LsInterner;

LsInterner *ls_interner_new (void);
void ls_interner_free (LsInterner *self);

/* The number of @bytes. A new string gets the previous count. */
guint32 ls_interner_add (LsInterner *self, gconstpointer bytes, gsize size);
guint32 ls_interner_get_count (const LsInterner *self);
/* NUL-terminated; valid until the interner is freed. */
const char *ls_interner_get (const LsInterner *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsInterner, ls_interner_free)
