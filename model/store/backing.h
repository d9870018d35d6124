/* The bytes behind a capture: part of an open file, or an append-only buffer that moves to a
 * nameless temporary file once it outgrows its budget. Files are read with pread(), never mapped,
 * so one that shrinks while open gives an error and not a signal.
 *
 * Any number of threads may read, as long as none appends. */
#pragma once

#include <gio/gio.h>

typedef struct _LsBacking LsBacking;

LsBacking *ls_backing_new (gsize memory_budget);
/* Takes over @fd, a regular file of @size bytes. */
LsBacking *ls_backing_new_for_fd (int fd, guint64 size);
void ls_backing_free (LsBacking *self);

/* The descriptor of the file that holds the bytes, for the caller to close; -1 if there is none. */
int ls_backing_steal_fd (LsBacking *self);

/* From now on, offsets count from @offset and at most @size bytes are visible. */
void ls_backing_narrow (LsBacking *self, guint64 offset, guint64 size);
/* Where offset 0 lies in the file. */
guint64 ls_backing_get_base (const LsBacking *self);
guint64 ls_backing_get_size (const LsBacking *self);
gboolean ls_backing_read (const LsBacking *self, guint64 offset, gpointer bytes, gsize size);

/* Returns the offset of the new bytes. A failure sticks until ls_backing_check() reports it, which
 * spares the many small writers an error path each. */
guint64 ls_backing_append (LsBacking *self, gconstpointer bytes, gsize size);
/* May be called while another thread appends. */
gboolean ls_backing_check (const LsBacking *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBacking, ls_backing_free)
