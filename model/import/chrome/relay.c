#include "model/import/chrome/relay.h"

#include "model/base/crew.h"
#include "model/import/chrome/digest-adding.h"

/* A larger window is left to its owner, so that huge events do not pile up. */
#define MAX_QUEUED_TEXT_BYTES ((gsize) 4 << 20)
#define MAX_OPENING_BYTES 64
/* With more, one is free to sort. */
#define MAX_BUSY_CORES 2
/* Of a window in which no cut was found, this part is left to its owner before the next search. */
#define UNCUT_PARTS 4

typedef struct
{
  LsChromeStretch stretch;
  char *text; /* held */
  guint64 offset;
  guint64 line;
} Task;

struct _LsChromeRelay
{
  LsChromeTrace *trace;
  LsTextWindow *window;
  LsChromeDigestFunc digest; /* NULL to take nothing */
  LsCrew *crew;
  LsChromeMemo *memo; /* NULL until something is taken */
  GAsyncQueue *spare_tasks;
  gboolean has_tasks;
  guint64 resume_offset; /* nothing before it is taken */

  GPtrArray *returned;   /* the task that stopped early, and all after it */
  gboolean has_returned; /* atomic */
};

static LsRelayKind chosen_kind;

void
ls_chrome_relay_choose (LsRelayKind kind)
{
  chosen_kind = kind;
}

static void
free_task (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->text, g_atomic_rc_box_release);
  g_free (task->stretch.digests);
  g_array_unref (task->stretch.others);
  g_free (task);
}

LsChromeRelay *
ls_chrome_relay_new (LsChromeTrace *trace, LsTextWindow *window)
{
  LsChromeDigestFunc digest =
      chosen_kind == LS_RELAY_FASTEST ? ls_chrome_find_vector_digest () : NULL;
  LsChromeRelay *self = g_new (LsChromeRelay, 1);

  if (g_get_num_processors () <= MAX_BUSY_CORES)
    ls_builder_sort_in_place (trace->builder);
  if (digest == NULL && chosen_kind != LS_RELAY_NONE)
    digest = ls_chrome_digest_portably;
  *self = (LsChromeRelay){ trace,
                           window,
                           digest,
                           ls_crew_new (),
                           .spare_tasks = g_async_queue_new_full (free_task),
                           .returned = g_ptr_array_new_with_free_func (free_task) };
  return self;
}

void
ls_chrome_relay_free (LsChromeRelay *self)
{
  ls_crew_free (self->crew);
  g_async_queue_unref (self->spare_tasks);
  g_ptr_array_unref (self->returned);
  g_free (self->memo);
  g_free (self);
}

static void
digest (gpointer owner, gpointer task, guint seat)
{
  ((LsChromeRelay *) owner)->digest (&((Task *) task)->stretch);
}

static void
add_stretch (gpointer owner, gpointer data)
{
  LsChromeRelay *self = owner;
  Task *task = data;

  if (self->returned->len == 0)
    ls_chrome_trace_add_stretch (self->trace, self->memo, &task->stretch, task->offset, task->line);
  if (self->returned->len > 0 || task->stretch.stop != task->stretch.end)
    {
      g_ptr_array_add (self->returned, task);
      g_atomic_int_set (&self->has_returned, TRUE);
      return;
    }
  g_clear_pointer (&task->text, g_atomic_rc_box_release);
  g_async_queue_push (self->spare_tasks, task);
}

static gboolean
follows_item (const char *first, const char *at)
{
  while (at > first && g_ascii_isspace (at[-1]))
    at--;
  return at > first && (at[-1] == ',' || at[-1] == '}');
}

/* The last item that opens with the same key as the first does, or NULL. */
static const char *
find_cut (const char *first, const char *end)
{
  const char *colon = memchr (first, ':', (gsize) MIN (end - first, MAX_OPENING_BYTES));
  gsize length = colon ? (gsize) (colon - first) : 0;

  for (const char *at = end - length;
       length > 0 && (at = memrchr (first, '{', (gsize) (at - first))) != first;)
    if (memcmp (at, first, length) == 0 && follows_item (first, at))
      return at;
  return NULL;
}

static Task *
make_task (LsChromeRelay *self, const char *cut)
{
  LsTextWindow *window = self->window;
  Task *task = g_async_queue_try_pop (self->spare_tasks);

  if (task == NULL)
    {
      task = g_new0 (Task, 1);
      task->stretch.others = g_array_new (FALSE, FALSE, sizeof (LsChromeEvent));
    }
  task->stretch.start = window->at;
  task->stretch.end = cut;
  task->stretch.text_end = window->end;
  task->text = ls_text_window_hold (window);
  task->offset = ls_text_window_get_offset (window, window->at);
  task->line = ls_text_window_get_line (window, window->at);
  return task;
}

gboolean
ls_chrome_relay_take (LsChromeRelay *self)
{
  static const LsTaskClass class = { digest, add_stretch };
  LsTextWindow *window = self->window;
  guint64 offset = ls_text_window_get_offset (window, window->at);
  const char *cut;

  if (self->digest == NULL || offset < self->resume_offset || g_atomic_int_get (&self->has_returned)
      || window->capacity > MAX_QUEUED_TEXT_BYTES)
    return FALSE;
  cut = find_cut (window->at, window->end);
  if (cut == NULL)
    {
      self->resume_offset = offset + (guint64) (window->end - window->at) / UNCUT_PARTS;
      return FALSE;
    }
  if (self->memo == NULL)
    self->memo = ls_chrome_memo_new ();
  ls_crew_push (self->crew, &class, self, make_task (self, cut));
  self->has_tasks = TRUE;
  window->at = cut;
  return TRUE;
}

/* None of the text is taken a second time, which keeps the work linear in a badly damaged file. */
static void
give_back (LsChromeRelay *self)
{
  const Task *first = self->returned->pdata[0];
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->returned->len; i++)
    {
      const LsChromeStretch *stretch = &((const Task *) self->returned->pdata[i])->stretch;
      const char *start = i == 0 ? stretch->stop : stretch->start;

      g_string_append_len (text, start, stretch->end - start);
    }
  self->resume_offset = ls_text_window_get_offset (self->window, self->window->at);
  ls_text_window_put_back (self->window, text,
                           first->line
                               + ls_count_line_breaks (first->stretch.start, first->stretch.stop));
  g_ptr_array_set_size (self->returned, 0);
  g_atomic_int_set (&self->has_returned, FALSE);
}

gboolean
ls_chrome_relay_settle (LsChromeRelay *self)
{
  if (!self->has_tasks)
    return FALSE;
  ls_crew_wait (self->crew);
  self->has_tasks = FALSE;
  if (self->returned->len == 0)
    return FALSE;
  give_back (self);
  return TRUE;
}
