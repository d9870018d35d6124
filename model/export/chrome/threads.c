#include "model/export/chrome/threads.h"

#include "model/base/wordings.h"

/* Above any id that Linux or Windows hands out. */
#define FIRST_MADE_ID (1 << 30)
#define NO_THREAD G_MAXUINT

typedef struct
{
  GHashTable *taken;
  guint32 next_made;
} Ids;

/* 0 is the idle task to Perfetto. */
static guint32
take_id (Ids *ids, const char *wish)
{
  guint64 id;

  if (wish != NULL && g_ascii_string_to_unsigned (wish, 10, 1, FIRST_MADE_ID - 1, &id, NULL)
      && g_hash_table_add (ids->taken, GUINT_TO_POINTER (id)))
    return (guint32) id;
  return ids->next_made++;
}

/* NULL for a row that goes on its lane's own thread. A file holds no translated text. */
static const char *
get_suffix (const LsRow *row)
{
  switch (row->role)
    {
    case LS_ROW_OVERLAPPING:
      return "overlapping";
    case LS_ROW_JOBS:
      return row->depth > 0 ? "overlapping" : NULL;
    case LS_ROW_ANNOTATIONS:
      return "annotations";
    case LS_ROW_QUEUED:
      return "queued";
    case LS_ROW_STATES:
      return "state";
    case LS_ROW_SAMPLES:
      return "samples";
    default:
      return NULL;
    }
}

static guint
add_thread (LsChromeThreads *self, Ids *tids, const LsLane *lane, const char *suffix)
{
  g_autofree char *wordings = LS_WORDINGS_OF (ls_lane_dup_title (lane));
  const char *title = ls_wordings_get_plain (wordings);
  LsChromeThread thread = {
    self->pids[lane->group->index],
    take_id (tids, suffix == NULL && lane->kind == LS_LANE_THREAD ? lane->id : NULL),
    suffix ? g_strdup_printf ("%s (%s)", title, suffix) : g_strdup (title)
  };

  return g_array_append_val (self->threads, thread)->len - 1;
}

/* API calls share the thread of @owner, which is *@own once that is made. */
static void
add_lane (LsChromeThreads *self, Ids *tids, const LsLane *lane, const LsLane *owner, guint *own)
{
  guint stack = NO_THREAD;

  for (guint i = 0; i < lane->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);
      guint *thread = &self->of_rows[row->id];

      if (get_suffix (row) == NULL)
        *thread = *own = *own != NO_THREAD ? *own : add_thread (self, tids, owner, NULL);
      else if (row->role == LS_ROW_OVERLAPPING && row->depth > 0 && stack != NO_THREAD)
        *thread = stack;
      else
        *thread = stack = add_thread (self, tids, owner, get_suffix (row));
    }
}

static void
clear_thread (gpointer thread)
{
  g_free (((LsChromeThread *) thread)->name);
}

LsChromeThreads
ls_chrome_threads_make (const LsCapture *capture)
{
  LsChromeThreads self = { g_new (guint32, capture->groups->len),
                           g_array_new (FALSE, FALSE, sizeof (LsChromeThread)),
                           g_new (guint, capture->rows->len) };
  g_autoptr (GHashTable) pids = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) tids = g_hash_table_new (NULL, NULL);
  Ids ids = { pids, FIRST_MADE_ID };

  g_array_set_clear_func (self.threads, clear_thread);
  for (guint i = 0; i < capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (capture->groups, i);

      self.pids[i] = take_id (&ids, group->kind == LS_GROUP_PROCESS ? group->id : NULL);
    }
  ids.taken = tids;
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      const LsLane *api_lane = ls_capture_get_api_lane (capture, lane);
      guint own = NO_THREAD;

      add_lane (&self, &ids, lane, lane, &own);
      if (api_lane != NULL)
        add_lane (&self, &ids, api_lane, lane, &own);
      i += api_lane != NULL;
    }
  return self;
}

void
ls_chrome_threads_clear (LsChromeThreads *self)
{
  g_free (self->pids);
  g_free (self->of_rows);
  g_array_unref (self->threads);
}
