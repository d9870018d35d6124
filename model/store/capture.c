#include "model/store/capture.h"

#include <glib/gi18n.h>

#include "model/base/messages.h"
#include "model/store/cache.h"
#include "model/store/surroundings.h"

struct _LsDamage
{
  GMutex lock;
  GHashTable *offsets; /* of the damaged chunks, so that each counts once */
  guint64 first_offset;
};

static void
clear_gpu (gpointer gpu)
{
  g_free (((LsGpu *) gpu)->name);
}

static void
clear_property (gpointer data)
{
  LsProperty *property = data;

  g_free (property->key);
  g_free (property->value);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

GArray *
ls_properties_new (void)
{
  return new_array (sizeof (LsProperty), clear_property);
}

LsCapture *
ls_capture_new (LsBacking *backing)
{
  LsCapture *self = g_atomic_rc_box_new0 (LsCapture);

  self->backing = backing;
  for (guint clock = 0; clock < LS_N_CLOCKS; clock++)
    self->clock_origins_ns[clock] = LS_NO_TIME;
  self->strings = ls_interner_new ();
  ls_interner_add (self->strings, "", 0);
  self->labels = g_array_set_size (new_array (sizeof (LsLabel), NULL), 1);
  self->stacks = g_array_set_size (new_array (sizeof (LsStack), NULL), 1);
  self->source_lines = g_array_set_size (new_array (sizeof (LsSourceLine), NULL), 1);
  self->program_modules = new_array (sizeof (guint32), NULL);
  self->groups = g_ptr_array_new_with_free_func ((GDestroyNotify) ls_group_free);
  self->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) ls_lane_free);
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) ls_row_free);
  self->gpus = new_array (sizeof (LsGpu), clear_gpu);
  self->properties = ls_properties_new ();
  self->problems = ls_problems_new ();
  self->notes = ls_notes_new ();
  self->args_pages = new_array (sizeof (LsArgsPage), NULL);
  for (guint direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    self->link_pages[direction] = new_array (sizeof (LsLinkPage), NULL);

  self->damage = g_new0 (LsDamage, 1);
  g_mutex_init (&self->damage->lock);
  self->damage->offsets = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->damage->first_offset = LS_NO_OFFSET;
  return self;
}

static void
clear_capture (gpointer data)
{
  LsCapture *self = data;

  ls_cache_forget (self);
  g_free (self->format);
  ls_interner_free (self->strings);
  g_array_unref (self->labels);
  g_array_unref (self->stacks);
  g_array_unref (self->source_lines);
  g_array_unref (self->program_modules);
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->lanes);
  g_ptr_array_unref (self->rows);
  g_array_unref (self->gpus);
  g_array_unref (self->properties);
  g_array_unref (self->problems);
  g_clear_pointer (&self->surroundings, ls_surroundings_free);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->view, g_variant_unref);
  g_array_unref (self->args_pages);
  for (guint direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    g_array_unref (self->link_pages[direction]);
  ls_backing_free (self->backing);

  g_mutex_clear (&self->damage->lock);
  g_hash_table_unref (self->damage->offsets);
  g_free (self->damage);
}

LsCapture *
ls_capture_ref (LsCapture *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ls_capture_unref (LsCapture *self)
{
  g_atomic_rc_box_release_full (self, clear_capture);
}

void
ls_capture_shift_clocks (LsCapture *self, gint64 shift_ns)
{
  for (gint64 *origin_ns = self->clock_origins_ns; origin_ns < self->clock_origins_ns + LS_N_CLOCKS;
       origin_ns++)
    if (*origin_ns != LS_NO_TIME && __builtin_add_overflow (*origin_ns, shift_ns, origin_ns))
      *origin_ns = LS_NO_TIME;
}

const LsLane *
ls_capture_get_api_lane (const LsCapture *self, const LsLane *thread)
{
  const LsLane *next =
      thread->index + 1 < self->lanes->len ? ls_capture_get_lane (self, thread->index + 1) : NULL;

  return next != NULL && next->kind == LS_LANE_API ? next : NULL;
}

const char *
ls_capture_get_name (const LsCapture *self, guint32 label)
{
  return ls_interner_get (self->strings, ls_capture_get_label (self, label)->name);
}

const char *
ls_capture_get_category (const LsCapture *self, guint32 label)
{
  return ls_interner_get (self->strings, ls_capture_get_label (self, label)->category);
}

gboolean
ls_capture_has_event (const LsCapture *self, LsEventId id)
{
  guint32 row = ls_event_id_get_row (id);

  return row < self->rows->len
         && ls_event_id_get_index (id) < ls_capture_get_row (self, row)->n_events;
}

gboolean
ls_capture_get_event (const LsCapture *self, LsEventId id, LsEvent *event)
{
  const LsRow *row = ls_capture_get_row (self, ls_event_id_get_row (id));
  guint32 index = ls_event_id_get_index (id);
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, index / LS_BLOCK_EVENTS);

  if (block != NULL)
    *event = ls_block_get_event (block, index % LS_BLOCK_EVENTS);
  return block != NULL;
}

void
ls_capture_report_damage (const LsCapture *self, LsChunk chunk)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->damage->lock);
  guint64 offset = ls_backing_get_base (self->backing) + chunk.offset;

  g_hash_table_add (self->damage->offsets, g_memdup2 (&offset, sizeof offset));
  self->damage->first_offset = MIN (self->damage->first_offset, offset);
}

gboolean
ls_capture_is_damaged (const LsCapture *self, LsChunk chunk)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->damage->lock);
  guint64 offset = ls_backing_get_base (self->backing) + chunk.offset;

  return g_hash_table_contains (self->damage->offsets, &offset);
}

guint
ls_capture_count_damage (const LsCapture *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->damage->lock);

  return g_hash_table_size (self->damage->offsets);
}

GArray *
ls_capture_dup_problems (const LsCapture *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->damage->lock);
  GArray *problems = ls_problems_new ();
  LsProblem damage = {
    .kind = LS_PROBLEM_DAMAGED_BLOCK,
    .count = g_hash_table_size (self->damage->offsets),
    .offset = self->damage->first_offset,
  };
  g_autoptr (GError) change = NULL;

  if (!ls_backing_check (self->backing, &change))
    damage = (LsProblem){ LS_PROBLEM_READ_FAILED, 1, LS_NO_OFFSET, .detail = change->message };

  for (guint i = 0; i < self->problems->len; i++)
    ls_problems_add (problems, &g_array_index (self->problems, LsProblem, i));
  if (damage.count > 0)
    ls_problems_add (problems, &damage);
  return problems;
}

void
ls_capture_print_problems (const LsCapture *self, const char *path)
{
  g_autoptr (GArray) problems = ls_capture_dup_problems (self);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *message = ls_problem_dup_message (&g_array_index (problems, LsProblem, i));
      g_autofree char *warning = g_strdup_printf (_ ("warning: %s"), message);

      ls_print_message (path, warning);
    }
}
