#include "model/store/cache.h"

/* Bounds the work of one insertion when most blocks are held. */
#define MAX_HELD_SKIPS 16

typedef struct
{
  GList link;
  gconstpointer owner;
  gconstpointer key;
  LsBlock *block;
} Entry;

static struct
{
  GMutex lock;
  GHashTable *entries;
  GQueue by_last_use; /* newest first */
  gsize size_bytes;
  gsize budget_bytes;
} cache = { .budget_bytes = LS_CACHE_DEFAULT_BUDGET };

static void
touch (Entry *entry)
{
  g_queue_unlink (&cache.by_last_use, &entry->link);
  g_queue_push_head_link (&cache.by_last_use, &entry->link);
}

static void
drop (Entry *entry)
{
  g_queue_unlink (&cache.by_last_use, &entry->link);
  g_hash_table_remove (cache.entries, entry->key);
  cache.size_bytes -= entry->block->size_bytes;
  ls_block_release (entry->block);
  g_free (entry);
}

static void
trim (void)
{
  for (guint skips = 0; cache.size_bytes > cache.budget_bytes && skips < MAX_HELD_SKIPS;)
    {
      Entry *oldest = g_queue_peek_tail (&cache.by_last_use);

      if (g_atomic_ref_count_compare (&oldest->block->references, 1))
        drop (oldest);
      else
        {
          touch (oldest);
          skips++;
        }
    }
}

LsBlock *
ls_cache_lookup (gconstpointer key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);
  Entry *entry = cache.entries ? g_hash_table_lookup (cache.entries, key) : NULL;

  if (entry == NULL)
    return NULL;
  touch (entry);
  return ls_block_ref (entry->block);
}

void
ls_cache_insert (gconstpointer owner, gconstpointer key, LsBlock *block)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);
  Entry *entry;

  if (cache.entries == NULL)
    cache.entries = g_hash_table_new (NULL, NULL);
  /* Another thread may have decoded the same block meanwhile. */
  if (g_hash_table_contains (cache.entries, key))
    return;

  entry = g_new (Entry, 1);
  *entry = (Entry){ { .data = entry }, owner, key, ls_block_ref (block) };
  g_hash_table_insert (cache.entries, (gpointer) key, entry);
  g_queue_push_head_link (&cache.by_last_use, &entry->link);
  cache.size_bytes += block->size_bytes;
  trim ();
}

void
ls_cache_forget (gconstpointer owner)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);

  for (GList *link = cache.by_last_use.head; link != NULL;)
    {
      Entry *entry = link->data;

      link = link->next;
      if (entry->owner == owner)
        drop (entry);
    }
}

void
ls_cache_set_budget (gsize budget_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);

  cache.budget_bytes = budget_bytes;
  trim ();
}

gsize
ls_cache_get_size (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);

  return cache.size_bytes;
}
