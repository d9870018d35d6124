#include "tests/glib-order.h"

void
ls_test_link_glib_order (void)
{
}

#ifdef __SANITIZE_THREAD__

#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>
#include <sched.h>

#define N_TURNS 4093

/* These functions must add no ordering of their own by being watched. */
#define UNWATCHED __attribute__ ((no_sanitize_thread))

/* GLib's own @function. */
#define REAL(function)                                                                             \
  ({                                                                                               \
    static void *found_;                                                                           \
    if (__atomic_load_n (&found_, __ATOMIC_RELAXED) == NULL)                                       \
      __atomic_store_n (&found_, dlsym (RTLD_NEXT, #function), __ATOMIC_RELAXED);                  \
    (__typeof__ (&(function))) found_;                                                             \
  })

/* For memory that is GLib's alone, and that it guards with locks that nothing can stand in for. */
#define PRIVATELY(statement)                                                                       \
  do                                                                                               \
    {                                                                                              \
      AnnotateIgnoreWritesBegin (__FILE__, __LINE__);                                              \
      statement;                                                                                   \
      AnnotateIgnoreWritesEnd (__FILE__, __LINE__);                                                \
    }                                                                                              \
  while (0)

void AnnotateIgnoreWritesBegin (const char *file, int line);
void AnnotateIgnoreWritesEnd (const char *file, int line);

UNWATCHED const char *
g_intern_string (const char *text)
{
  const char *interned;

  PRIVATELY (interned = REAL (g_intern_string) (text));
  return interned;
}

/* Locks. */

UNWATCHED void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

UNWATCHED gboolean
g_mutex_trylock (GMutex *mutex)
{
  gboolean is_locked = REAL (g_mutex_trylock) (mutex);

  if (is_locked)
    __tsan_acquire (mutex);
  return is_locked;
}

UNWATCHED void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

UNWATCHED void
g_cond_wait (GCond *condition, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (condition, mutex);
  __tsan_acquire (mutex);
}

UNWATCHED gboolean
g_cond_wait_until (GCond *condition, GMutex *mutex, gint64 end_us)
{
  gboolean is_signalled;

  __tsan_release (mutex);
  is_signalled = REAL (g_cond_wait_until) (condition, mutex, end_us);
  __tsan_acquire (mutex);
  return is_signalled;
}

/* Doing something once. The macros in front of these make an atomic load, which is seen. */

UNWATCHED
gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first;

  PRIVATELY (is_first = REAL (g_once_init_enter) (location));
  if (!is_first)
    __tsan_acquire ((void *) location);
  return is_first;
}

UNWATCHED void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  PRIVATELY (REAL (g_once_init_leave) (location, result));
}

typedef struct
{
  GOnce *once;
  GThreadFunc run;
  gpointer data;
} Once;

static UNWATCHED gpointer
run_once (gpointer data)
{
  const Once *call = data;
  gpointer result = call->run (call->data);

  __tsan_release ((void *) &call->once->status);
  return result;
}

UNWATCHED gpointer
g_once_impl (GOnce *once, GThreadFunc run, gpointer data)
{
  gpointer result = REAL (g_once_impl) (once, run_once, &(Once){ once, run, data });

  __tsan_acquire ((void *) &once->status);
  return result;
}

/* Handing over: only the item is ordered, not the queue. */

UNWATCHED void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  __tsan_release (item);
  PRIVATELY (REAL (g_async_queue_push) (queue, item));
}

UNWATCHED gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  gpointer item;

  PRIVATELY (item = REAL (g_async_queue_try_pop) (queue));
  if (item != NULL)
    __tsan_acquire (item);
  return item;
}

typedef struct
{
  GFunc run;
  gpointer data;
} Pool;

static UNWATCHED void
run_in_pool (gpointer item, gpointer data)
{
  Pool *pool = data;

  __tsan_acquire (item);
  pool->run (item, pool->data);
  __tsan_release (pool);
}

UNWATCHED GThreadPool *
g_thread_pool_new (GFunc run, gpointer data, int max_threads, gboolean is_exclusive, GError **error)
{
  Pool *pool = g_memdup2 (&(Pool){ run, data }, sizeof *pool);
  GThreadPool *threads;

  PRIVATELY (threads =
                 REAL (g_thread_pool_new) (run_in_pool, pool, max_threads, is_exclusive, error));
  return threads;
}

UNWATCHED gboolean
g_thread_pool_push (GThreadPool *threads, gpointer item, GError **error)
{
  gboolean is_pushed;

  __tsan_release (item);
  PRIVATELY (is_pushed = REAL (g_thread_pool_push) (threads, item, error));
  return is_pushed;
}

UNWATCHED void
g_thread_pool_free (GThreadPool *threads, gboolean is_immediate, gboolean waits)
{
  Pool *pool = threads->user_data;

  PRIVATELY (REAL (g_thread_pool_free) (threads, is_immediate, waits));
  if (!waits)
    return;
  __tsan_acquire (pool);
  g_free (pool);
}

/* References: whoever drops the last comes after all who dropped one. */

static __thread GDestroyNotify clear_box;

static UNWATCHED void
clear_last (gpointer box)
{
  __tsan_acquire (box);
  if (clear_box != NULL)
    clear_box (box);
}

UNWATCHED void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  clear_box = clear;
  __tsan_release (box);
  REAL (g_atomic_rc_box_release_full) (box, clear_last);
}

UNWATCHED void
g_atomic_rc_box_release (gpointer box)
{
  g_atomic_rc_box_release_full (box, NULL);
}

UNWATCHED gboolean
g_atomic_ref_count_dec (gatomicrefcount *count)
{
  gboolean is_last;

  __tsan_release (count);
  is_last = REAL (g_atomic_ref_count_dec) (count);
  if (is_last)
    __tsan_acquire (count);
  return is_last;
}

/* A container does not tell which reference was its last. So each drop comes after those before it,
 * as the atomic operation does, and threads take turns to make the order that is told the true one.
 */
static gpointer turns[N_TURNS];

/* NULL if another container has the slot: waiting for that one could be waiting for ourselves. */
static UNWATCHED gpointer *
take_turn (gpointer container)
{
  gpointer *slot = &turns[GPOINTER_TO_SIZE (container) % N_TURNS];
  gpointer holder;

  while ((holder = __sync_val_compare_and_swap (slot, NULL, container)) == container)
    sched_yield ();
  __tsan_acquire (container);
  __tsan_release (container);
  return holder == NULL ? slot : NULL;
}

#define ORDER_UNREF(function, Type)                                                                \
  UNWATCHED void function (Type *container)                                                        \
  {                                                                                                \
    gpointer *slot = container ? take_turn (container) : NULL;                                     \
    REAL (function) (container);                                                                   \
    if (slot != NULL)                                                                              \
      __atomic_store_n (slot, NULL, __ATOMIC_SEQ_CST);                                             \
  }

ORDER_UNREF (g_array_unref, GArray)
ORDER_UNREF (g_bytes_unref, GBytes)
ORDER_UNREF (g_hash_table_unref, GHashTable)
ORDER_UNREF (g_ptr_array_unref, GPtrArray)

#endif
