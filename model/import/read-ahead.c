#include "model/import/read-ahead.h"

#include <string.h>

#include "model/base/worker.h"

typedef struct
{
  guint8 bytes[LS_READ_AHEAD_BYTES];
  gsize size;
} Piece;

typedef struct
{
  LsSource *inner;
  LsWorker *worker; /* NULL until a second piece is needed */
  Piece *current;
  Piece *next; /* the worker's */
  gsize at;
} ReadAhead;

static void
fill (gpointer inner, gpointer data)
{
  Piece *piece = data;

  piece->size = ls_source_read (inner, piece->bytes, sizeof piece->bytes);
}

static void
take_next (ReadAhead *self)
{
  Piece *spare = self->current;

  if (spare == NULL)
    fill (self->inner, self->next);
  else
    ls_worker_wait (self->worker);
  self->current = self->next;
  self->next = spare;
  self->at = 0;
  if (self->current->size < LS_READ_AHEAD_BYTES)
    return;
  if (self->worker == NULL)
    {
      self->worker = ls_worker_new (1);
      self->next = g_new (Piece, 1);
    }
  ls_worker_push (self->worker, fill, self->inner, self->next);
}

static gsize
read_bytes (LsSource *source, gpointer state, guint8 *buffer, gsize size)
{
  ReadAhead *self = state;

  if (self->current == NULL || self->at == LS_READ_AHEAD_BYTES)
    take_next (self);
  size = MIN (size, self->current->size - self->at);
  memcpy (buffer, self->current->bytes + self->at, size);
  self->at += size;
  return size;
}

static void
free_state (gpointer state)
{
  ReadAhead *self = state;

  g_clear_pointer (&self->worker, ls_worker_free);
  g_free (self->current);
  g_free (self->next);
  g_free (self);
}

LsSource *
ls_source_new_read_ahead (LsSource *inner)
{
  static const LsSourceClass class = { read_bytes, free_state };
  ReadAhead *self = g_new (ReadAhead, 1);

  *self = (ReadAhead){ inner, .next = g_new (Piece, 1) };
  return ls_source_new (&class, self, NULL);
}
