#include <string.h>

#include "model/privacy/anonymizer-private.h"

/* A quick look reads this many pages of arguments, spread over the capture, and none that is huge.
 */
#define N_QUICK_PAGES 16
#define MAX_QUICK_CHUNK_BYTES (256 << 10)
#define STRINGS_PER_CHECK 4096

static void
learn_metadata (LsAnonymizer *self, const LsCapture *capture)
{
  for (guint i = 0; i < capture->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

      ls_anonymizer_learn_text (self, NULL, property->key);
      ls_anonymizer_learn_text (self, property->key, property->value);
    }
  for (guint i = 0; i < capture->problems->len; i++)
    ls_anonymizer_learn_text (self, NULL, g_array_index (capture->problems, LsProblem, i).detail);
  for (guint i = 0; i < capture->notes->len; i++)
    ls_anonymizer_learn_text (self, NULL, ls_notes_get (capture->notes, i)->text);
  for (guint i = 0; i < capture->gpus->len; i++)
    ls_anonymizer_learn_text (self, NULL, g_array_index (capture->gpus, LsGpu, i).name);
  for (guint i = 0; i < capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (capture->groups, i);

      ls_anonymizer_learn_text (self, NULL, group->id);
      ls_anonymizer_learn_text (self, NULL, group->name);
      ls_anonymizer_learn_text (self, NULL, group->detail);
    }
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      ls_anonymizer_learn_text (self, NULL, ls_capture_get_lane (capture, i)->id);
      ls_anonymizer_learn_text (self, NULL, ls_capture_get_lane (capture, i)->name);
    }
}

static void
learn_page (LsAnonymizer *self, const LsCapture *capture, const LsArgsPage *page)
{
  gsize size = 0;
  g_autofree char *text = ls_capture_read_args_page (capture, page, &size);

  for (gsize at = 0; at < size; at += strlen (text + at) + 1)
    ls_anonymizer_clean_json (self, LS_KEY_PLAIN, text + at, strlen (text + at), NULL);
}

static void
learn (LsAnonymizer *self, const LsCapture *capture, gboolean is_quick, GCancellable *cancellable)
{
  guint64 n_pages = capture->args_pages->len;
  guint64 n_read = is_quick ? MIN (n_pages, N_QUICK_PAGES) : n_pages;

  learn_metadata (self, capture);
  for (guint32 id = 1; id < ls_interner_get_count (capture->strings); id++)
    {
      if (id % STRINGS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        return;
      ls_anonymizer_learn_text (self, NULL, ls_interner_get (capture->strings, id));
    }
  for (guint64 i = 0; i < n_read && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsArgsPage *page =
          &g_array_index (capture->args_pages, LsArgsPage, i * (n_pages - 1) / MAX (n_read - 1, 1));

      if (!is_quick || page->chunk.size <= MAX_QUICK_CHUNK_BYTES)
        learn_page (self, capture, page);
    }
}

void
ls_anonymizer_learn (LsAnonymizer *self, const LsCapture *capture, GCancellable *cancellable)
{
  learn (self, capture, TRUE, cancellable);
}

void
ls_anonymizer_learn_all (LsAnonymizer *self, const LsCapture *capture, GCancellable *cancellable)
{
  learn (self, capture, FALSE, cancellable);
}
