#include "model/import/chrome/digest-adding.h"

#include "model/import/text-window.h"

/* Two to a set, so that a pair of hot names does not keep driving each other out. */
#define LABEL_SETS_LOG 13
#define THREAD_SETS_LOG 8
#define WAYS 2
#define LOOKAHEAD 16

typedef struct
{
  guint64 key;
  LsChromeMeaning meaning;
} KnownLabel;

typedef struct
{
  guint64 key;
  LsChromeThread *thread;
} KnownThread;

struct _LsChromeMemo
{
  KnownLabel labels[1 << LABEL_SETS_LOG][WAYS];
  KnownThread threads[1 << THREAD_SETS_LOG][WAYS];
};

LsChromeMemo *
ls_chrome_memo_new (void)
{
  return g_new0 (LsChromeMemo, 1);
}

static inline KnownLabel *
get_label_set (LsChromeMemo *memo, const LsChromeDigest *digest)
{
  return memo->labels[digest->label_key >> (64 - LABEL_SETS_LOG)];
}

static inline KnownThread *
get_thread_set (LsChromeMemo *memo, const LsChromeDigest *digest)
{
  return memo->threads[digest->thread_key >> (64 - THREAD_SETS_LOG)];
}

/* Scans the event again, for what the memo lacks. */
static void
learn (LsChromeTrace *self, LsChromeMemo *memo, const LsChromeStretch *stretch,
       const LsChromeDigest *digest)
{
  KnownLabel *labels = get_label_set (memo, digest);
  KnownThread *threads = get_thread_set (memo, digest);
  LsChromeEvent event;

  ls_chrome_event_scan (&(LsJsonScanner){ stretch->start + digest->at, stretch->text_end }, &event);
  if (labels[0].key != digest->label_key && labels[1].key != digest->label_key)
    {
      labels[1] = labels[0];
      labels[0] = (KnownLabel){ digest->label_key, ls_chrome_labels_get (self->labels, &event) };
    }
  if (threads[0].key != digest->thread_key && threads[1].key != digest->thread_key)
    {
      threads[1] = threads[0];
      threads[0] =
          (KnownThread){ digest->thread_key, ls_chrome_tracks_find_thread (self->tracks, &event) };
    }
}

static inline void
add_digest (LsChromeTrace *self, LsChromeMemo *memo, const LsChromeStretch *stretch,
            const LsChromeDigest *digest, guint64 offset)
{
  const KnownLabel *label = get_label_set (memo, digest);
  const KnownThread *known = get_thread_set (memo, digest);
  LsOccurrence occurrence = { digest->start_ns, .correlation = digest->correlation,
                              .offset = offset + digest->at };
  LsChromeThread *thread;
  LsTrack *track;

  if (label[label->key != digest->label_key].key != digest->label_key
      || known[known->key != digest->thread_key].key != digest->thread_key)
    learn (self, memo, stretch, digest);
  label += label->key != digest->label_key;
  thread = known[known->key != digest->thread_key].thread;
  occurrence.label = label->meaning.label;
  if (digest->args_length > 0)
    occurrence.args = ls_args_writer_add_hashed (ls_builder_get_args_writer (self->builder),
                                                 stretch->start + digest->args_at,
                                                 digest->args_length, digest->args_hash);
  if (digest->phase == 'E' && !digest->has_category && thread->begun != NULL)
    track = thread->begun;
  else
    track =
        ls_chrome_thread_get_track (self->tracks, thread, label->meaning.place == LS_CHROME_ON_GPU);
  if (digest->phase == 'X')
    ls_builder_add_slice (self->builder, track, &occurrence, digest->end_ns);
  else if (digest->phase == 'B')
    ls_builder_begin_slice (self->builder, thread->begun = track, &occurrence);
  else
    ls_builder_end_slice (self->builder, track, &occurrence);
}

void
ls_chrome_trace_add_stretch (LsChromeTrace *self, LsChromeMemo *memo,
                             const LsChromeStretch *stretch, guint64 offset, guint64 line)
{
  const LsChromeEvent *other = (const LsChromeEvent *) (gconstpointer) stretch->others->data;
  const LsArgsWriter *args = ls_builder_get_args_writer (self->builder);
  const char *counted = stretch->start;

  for (gsize i = 0; i < stretch->n_digests; i++)
    {
      const LsChromeDigest *digest = &stretch->digests[i];
      LsChromeOutcome outcome;

      if (i + LOOKAHEAD < stretch->n_digests)
        ls_args_writer_expect (args, digest[LOOKAHEAD].args_hash);
      if (digest->phase != 0)
        {
          add_digest (self, memo, stretch, digest, offset);
          continue;
        }
      outcome = ls_chrome_trace_add_event (self, other++, offset + digest->at);
      if (outcome == LS_CHROME_TAKEN)
        continue;
      line += ls_count_line_breaks (counted, stretch->start + digest->at);
      counted = stretch->start + digest->at;
      ls_chrome_trace_complain (self, other - 1, outcome, offset + digest->at, line);
    }
}
