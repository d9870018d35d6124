/* A stream of bytes that can be looked ahead in: a file, a pipe, or what another source unpacks to.
 *
 * A failure ends the stream like the end of a file does and leaves its cause behind, so that an
 * importer keeps everything that came before it. */
#pragma once

#include <gio/gio.h>

/* How much of the start of a stream is looked at to recognise it. */
#define LS_SOURCE_HEAD_BYTES ((gsize) 64 << 10)

typedef struct _LsSource LsSource;

typedef struct
{
  /* Returns 0 at the end and after ls_source_fail(); fewer bytes than asked for mean nothing. */
  gsize (*read) (LsSource *source, gpointer state, guint8 *buffer, gsize size);
  GDestroyNotify free_state;
} LsSourceClass;

/* @inner, if any, is what the new source reads from; it must outlive it. */
LsSource *ls_source_new (const LsSourceClass *class, gpointer state, LsSource *inner);
LsSource *ls_source_new_for_bytes (GBytes *bytes);
/* Borrows @fd. A wait for a pipe ends when @cancellable is cancelled. */
LsSource *ls_source_new_for_fd (int fd, GCancellable *cancellable);
void ls_source_free (LsSource *self);

/* Fills @buffer, unless the stream ends first. */
gsize ls_source_read (LsSource *self, gpointer buffer, gsize size);
/* The first LS_SOURCE_HEAD_BYTES or all there is, followed by a zero byte. Only before reading. */
const guint8 *ls_source_peek (LsSource *self, gsize *size);

/* G_IO_ERROR_PARTIAL_INPUT says that the data was cut short. Only the first cause is kept. */
void ls_source_fail (LsSource *self, GIOErrorEnum code, const char *message);
/* Why the stream ended early, from the innermost source that failed; NULL if none did. */
const GError *ls_source_get_error (const LsSource *self);
/* The bytes produced so far. */
guint64 ls_source_get_position (const LsSource *self);
/* If the source is a regular file as it lies on disk, its descriptor and *@size; else -1. */
int ls_source_get_plain_fd (const LsSource *self, guint64 *size);
/* How much of the underlying file has been read; negative for a pipe. */
double ls_source_get_fraction (const LsSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSource, ls_source_free)
