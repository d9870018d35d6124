#include "model/store/args.h"

#include <string.h>
#include <xxhash.h>

#include "model/store/capture.h"

#define PAGE_BYTES ((gsize) 256 << 10)
#define N_RECENT (1 << 15)
#define MAX_NUMBER (G_MAXINT32 - 1) /* so that a step between two fits a 32-bit column */

/* A 128-bit hash stands in for the text, which is compressed and gone by the time it repeats. */
typedef struct
{
  LsArgsHash hash;
  guint32 number;
} Recent;

typedef struct
{
  guint32 first;
  GString *text;
} FullPage;

struct _LsArgsWriter
{
  LsWorker *worker;
  LsChunkWriter *chunks;
  GArray *pages;
  GString *page; /* entries, each followed by a zero byte */
  guint32 page_first;
  guint32 next_number;
  Recent *recent;
  LsCrew *crew; /* in place of @worker */
};

LsArgsWriter *
ls_args_writer_new (LsWorker *worker, LsChunkWriter *chunks, GArray *pages)
{
  LsArgsWriter *self = g_new (LsArgsWriter, 1);

  *self =
      (LsArgsWriter){ worker, chunks, pages, g_string_new (NULL), 1, 1, g_new0 (Recent, N_RECENT) };
  return self;
}

LsArgsWriter *
ls_args_writer_new_for_crew (LsCrew *crew, LsChunkWriter *chunks, GArray *pages)
{
  LsArgsWriter *self = ls_args_writer_new (NULL, chunks, pages);

  self->crew = crew;
  return self;
}

void
ls_args_writer_free (LsArgsWriter *self)
{
  g_string_free (self->page, TRUE);
  g_free (self->recent);
  g_free (self);
}

static void
store_page (gpointer owner, gpointer data)
{
  LsArgsWriter *self = owner;
  g_autofree FullPage *full = data;
  g_autoptr (GString) text = full->text;
  LsArgsPage page = { full->first, ls_chunk_write (self->chunks, text->str, text->len, 0) };

  g_array_append_val (self->pages, page);
}

void
ls_args_writer_flush (LsArgsWriter *self)
{
  static const LsTaskClass class = { NULL, store_page };
  FullPage full = { self->page_first, self->page };
  gboolean is_huge = self->page->len > PAGE_BYTES;

  if (full.text->len == 0)
    return;
  self->page = g_string_sized_new (PAGE_BYTES - 1);
  self->page_first = self->next_number;
  if (self->crew != NULL)
    ls_crew_push (self->crew, &class, self, g_memdup2 (&full, sizeof full));
  else
    ls_worker_push (self->worker, store_page, self, g_memdup2 (&full, sizeof full));
  /* A queue of huge pages would be as large as the input. */
  if (is_huge && self->crew != NULL)
    ls_crew_wait (self->crew);
  else if (is_huge)
    ls_worker_wait (self->worker);
}

LsArgsHash
ls_args_hash (const char *json, gsize length)
{
  XXH128_hash_t hash = XXH3_128bits (json, length);

  return (LsArgsHash){ hash.low64, hash.high64 };
}

guint32
ls_args_writer_add (LsArgsWriter *self, const char *json, gsize length)
{
  return ls_args_writer_add_hashed (self, json, length, ls_args_hash (json, length));
}

void
ls_args_writer_expect (const LsArgsWriter *self, LsArgsHash hash)
{
  __builtin_prefetch (&self->recent[hash.low % N_RECENT]);
}

guint32
ls_args_writer_add_hashed (LsArgsWriter *self, const char *json, gsize length, LsArgsHash hash)
{
  Recent *recent = &self->recent[hash.low % N_RECENT];

  if (recent->number != 0 && recent->hash.low == hash.low && recent->hash.high == hash.high)
    return recent->number;
  if (self->next_number > MAX_NUMBER)
    return 0;
  if (self->page->len + length + 1 >= PAGE_BYTES)
    ls_args_writer_flush (self);
  g_string_append_len (self->page, json, (gssize) length);
  g_string_append_c (self->page, '\0');
  *recent = (Recent){ hash, self->next_number++ };
  return recent->number;
}

const LsArgsPage *
ls_capture_find_args_page (const LsCapture *capture, guint32 args)
{
  const GArray *pages = capture->args_pages;
  guint low = 0;

  for (guint high = pages->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (pages, LsArgsPage, middle).first <= args)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? &g_array_index (pages, LsArgsPage, low - 1) : NULL;
}

char *
ls_capture_read_args_page (const LsCapture *capture, const LsArgsPage *page, gsize *size)
{
  char *text = (char *) ls_chunk_read (capture->backing, page->chunk, LS_ARGS_MAX_BYTES + 1, size);

  if (text == NULL)
    {
      ls_capture_report_damage (capture, page->chunk);
      *size = 0;
    }
  return text;
}

char *
ls_capture_dup_args (const LsCapture *capture, guint32 args)
{
  const LsArgsPage *page = args > 0 ? ls_capture_find_args_page (capture, args) : NULL;
  g_autofree char *text = NULL;
  gsize size = 0;
  gsize at = 0;
  gsize length;

  if (page == NULL)
    return NULL;
  text = ls_capture_read_args_page (capture, page, &size);
  for (guint32 number = page->first; text != NULL && number < args && at < size; number++)
    at += strlen (text + at) + 1;
  if (text == NULL || at >= size)
    {
      ls_capture_report_damage (capture, page->chunk);
      return NULL;
    }
  length = strlen (text + at);
  memmove (text, text + at, length);
  memset (text + length, 0, LS_CHUNK_PADDING);
  return g_steal_pointer (&text);
}
