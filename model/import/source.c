#include "model/import/source.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/import/source-limits.h"

/* Each layer of packing has its own count, so that bytes which pass through several count once. */
#define N_COUNTED_LAYERS 8

struct _LsSource
{
  const LsSourceClass *class;
  gpointer state;
  LsSource *inner;
  LsSource *file; /* the innermost source, which keeps the account */
  guint layer;
  _Atomic guint64 bytes_by_layer[N_COUNTED_LAYERS];
  _Atomic LsLimit passed_limit;

  guint64 position;
  guint64 size; /* 0 if unknown */
  gboolean has_ended;
  GError *error;

  guint8 *head;
  gsize head_size;
  gsize head_read;
};

LsSource *
ls_source_new (const LsSourceClass *class, gpointer state, LsSource *inner)
{
  LsSource *self = g_new (LsSource, 1);

  *self = (LsSource){ .class = class, .state = state, .inner = inner };
  self->file = self;
  if (inner != NULL)
    ls_source_share_limits (self, inner);
  return self;
}

void
ls_source_free (LsSource *self)
{
  self->class->free_state (self->state);
  g_clear_error (&self->error);
  g_free (self->head);
  g_free (self);
}

void
ls_source_share_limits (LsSource *self, const LsSource *parent)
{
  self->file = parent->file;
  self->layer = parent->layer + 1;
}

void
ls_source_refuse (LsSource *self, LsLimit limit)
{
  LsLimit none = LS_LIMIT_NONE;

  atomic_compare_exchange_strong (&self->file->passed_limit, &none, limit);
}

gboolean
ls_source_check_limits (const LsSource *self, GError **error)
{
  return ls_limit_refuse (self->file->passed_limit, error);
}

static void
count_bytes (LsSource *file, guint layer, guint64 size, guint64 packed_size)
{
  guint64 total =
      atomic_fetch_add (&file->bytes_by_layer[MIN (layer, N_COUNTED_LAYERS - 1)], size) + size;

  if (layer == 0 || total <= ls_limit_get (LS_LIMIT_FREELY_UNPACKED_BYTES))
    return;
  if (total > ls_limit_get (LS_LIMIT_UNPACKED_BYTES))
    ls_source_refuse (file, LS_LIMIT_UNPACKED_BYTES);
  else if (total / ls_limit_get (LS_LIMIT_UNPACKING_RATIO) > packed_size)
    ls_source_refuse (file, LS_LIMIT_UNPACKING_RATIO);
}

/* A format that is read in any order does not move its source, so the whole size stands in. */
void
ls_source_count_unpacked (LsSource *self, guint64 size)
{
  guint64 n_read = self->file->bytes_by_layer[0];

  count_bytes (self->file, self->layer + 1, size, MAX (n_read, self->file->size));
}

static gsize
produce (LsSource *self, guint8 *buffer, gsize size)
{
  gsize done = 0;

  while (done < size && !self->has_ended)
    {
      gsize count = self->class->read (self, self->state, buffer + done, size - done);

      count_bytes (self->file, self->layer, count, self->file->bytes_by_layer[0]);
      self->has_ended =
          count == 0 || self->error != NULL || self->file->passed_limit != LS_LIMIT_NONE;
      self->position += count;
      done += count;
    }
  return done;
}

gsize
ls_source_read (LsSource *self, gpointer buffer, gsize size)
{
  gsize from_head = MIN (size, self->head_size - self->head_read);

  if (from_head > 0)
    memcpy (buffer, self->head + self->head_read, from_head);
  self->head_read += from_head;
  return from_head + produce (self, (guint8 *) buffer + from_head, size - from_head);
}

const guint8 *
ls_source_peek (LsSource *self, gsize *size)
{
  if (self->head == NULL)
    {
      self->head = g_malloc (LS_SOURCE_HEAD_BYTES + 1);
      self->head_size = produce (self, self->head, LS_SOURCE_HEAD_BYTES);
      self->head[self->head_size] = '\0';
    }
  *size = self->head_size;
  return self->head;
}

void
ls_source_fail (LsSource *self, GIOErrorEnum code, const char *message)
{
  if (self->error == NULL)
    self->error = g_error_new_literal (G_IO_ERROR, (int) code, message);
}

const GError *
ls_source_get_error (const LsSource *self)
{
  const GError *error = NULL;

  for (; self != NULL; self = self->inner)
    error = self->error ? self->error : error;
  return error;
}

guint64
ls_source_get_position (const LsSource *self)
{
  return self->position;
}

double
ls_source_get_fraction (const LsSource *self)
{
  return self->file->size > 0 ? (double) self->file->bytes_by_layer[0] / (double) self->file->size
                              : -1;
}

static gsize
read_bytes (LsSource *source, gpointer bytes, guint8 *buffer, gsize size)
{
  gsize count = MIN (size, source->size - source->position);

  if (count > 0)
    memcpy (buffer, (const guint8 *) g_bytes_get_data (bytes, NULL) + source->position, count);
  return count;
}

LsSource *
ls_source_new_for_bytes (GBytes *bytes)
{
  static const LsSourceClass class = { read_bytes, (GDestroyNotify) g_bytes_unref };
  LsSource *self = ls_source_new (&class, g_bytes_ref (bytes), NULL);

  self->size = g_bytes_get_size (bytes);
  return self;
}

typedef struct
{
  GPollFD waits[2]; /* the file, and the cancellable if there is one */
  guint n_waits;
  GCancellable *cancellable;
} File;

static gsize
read_file (LsSource *source, gpointer state, guint8 *buffer, gsize size)
{
  File *file = state;

  while (!g_cancellable_is_cancelled (file->cancellable))
    {
      gssize count;

      if (g_poll (file->waits, file->n_waits, -1) <= 0 || file->waits[0].revents == 0)
        continue;
      count = read (file->waits[0].fd, buffer, size);
      if (count >= 0)
        return (gsize) count;
      if (errno != EINTR && errno != EAGAIN)
        {
          int code = errno;

          ls_source_fail (source, g_io_error_from_errno (code), g_strerror (code));
          break;
        }
    }
  return 0;
}

static void
free_file (gpointer state)
{
  File *file = state;

  if (file->n_waits > 1)
    g_cancellable_release_fd (file->cancellable);
  g_clear_object (&file->cancellable);
  g_free (file);
}

LsSource *
ls_source_new_for_fd (int fd, GCancellable *cancellable)
{
  static const LsSourceClass class = { read_file, free_file };
  File *file = g_new0 (File, 1);
  LsSource *self = ls_source_new (&class, file, NULL);
  struct stat status;

  file->waits[0] = (GPollFD){ .fd = fd, .events = G_IO_IN };
  file->cancellable = cancellable ? g_object_ref (cancellable) : NULL;
  file->n_waits = g_cancellable_make_pollfd (cancellable, &file->waits[1]) ? 2 : 1;
  if (fstat (fd, &status) == 0 && S_ISREG (status.st_mode))
    self->size = (guint64) status.st_size;
  return self;
}

int
ls_source_get_plain_fd (const LsSource *self, guint64 *size)
{
  *size = self->size;
  return self->class->read == read_file && self->size > 0
             ? ((const File *) self->state)->waits[0].fd
             : -1;
}
