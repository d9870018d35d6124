#include "app/record/gl/contexts.h"

#include <pthread.h>
#include <stdlib.h>

#include "app/record/gl/draws.h"
#include "app/record/gl/lookup.h"

#define MAX_CONTEXTS 256
/* Each takes 70 kB of the program's address space. */
#define MAX_TIMERS 16

typedef struct
{
  LsGlContext context;
  uintptr_t handle; /* 0 if the slot is free */
  uintptr_t (*get_current) (void);
  bool is_egl;
  bool is_current;
  bool is_destroyed;
  bool is_prepared;
  uint32_t number; /* of its timer, from 1 */
} Slot;

_Thread_local LsGlContext *ls_gl_current_context;
_Atomic uint32_t ls_gl_listed_state;

/* Never held over a call of the driver. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Slot slots[MAX_CONTEXTS];
static bool is_number_taken[MAX_TIMERS + 1];

bool
ls_gl_context_is_reachable (const LsGlContext *self)
{
  const Slot *slot = (const Slot *) self;

  /* The program may have changed contexts through a function that is not wrapped. */
  return self != NULL && !self->is_in_primitive && !self->is_in_list && slot->get_current != NULL
         && slot->get_current () == slot->handle;
}

bool
ls_gl_context_is_usable (const LsGlContext *self)
{
  return self != NULL && ls_inject_wants (LS_WANTS_CALLS | LS_WANTS_GPU)
         && ls_gl_context_is_reachable (self);
}

/* The lowest, so that a context which replaces another goes on in its lane. 0 if none is left. */
static uint32_t
take_number (void)
{
  uint32_t number = 0;

  pthread_mutex_lock (&lock);
  for (uint32_t i = 1; number == 0 && i <= MAX_TIMERS; i++)
    if (!is_number_taken[i])
      number = i;
  is_number_taken[number] = true;
  pthread_mutex_unlock (&lock);
  return number;
}

void
ls_gl_context_prepare (LsGlContext *self)
{
  Slot *slot = (Slot *) self;

  if (slot->is_prepared)
    return;
  slot->is_prepared = true;
  if (!ls_gl_driver_init (&self->driver, slot->is_egl))
    return;
  if (ls_inject_wants (LS_WANTS_STEERING))
    ls_gl_tools_init (&self->tools, &self->driver);
  if (!ls_inject_wants (LS_WANTS_GPU))
    return;
  if (self->driver.timestamp_bits <= 0)
    {
      ls_gl_notify ("The GPU work of an OpenGL context is not recorded, as it has no timestamps. "
                    "They need OpenGL 3.3, GL_ARB_timer_query or GL_EXT_disjoint_timer_query.");
      return;
    }
  slot->number = take_number ();
  self->timer = slot->number != 0 ? ls_gl_timer_new (&self->driver, slot->number) : NULL;
  if (self->timer == NULL)
    ls_gl_notify ("The GPU work of an OpenGL context is not recorded, to save the program’s "
                  "memory. It would be if fewer contexts drew at a time.");
}

static void
clear_if_unused (Slot *slot)
{
  if (slot->is_current || !slot->is_destroyed)
    return;
  is_number_taken[slot->number] = false;
  ls_gl_draws_free (slot->context.draws);
  free (slot->context.mip_levels.changes);
  free (slot->context.timer);
  *slot = (Slot){ 0 };
}

static Slot *
find_slot (uintptr_t handle)
{
  for (Slot *slot = slots; slot < slots + MAX_CONTEXTS; slot++)
    if (slot->handle == handle && !slot->is_destroyed)
      return slot;
  return NULL;
}

static Slot *
ensure_slot (const Slot *wanted)
{
  Slot *slot = find_slot (wanted->handle);

  if (slot == NULL && (slot = find_slot (0)) != NULL)
    *slot = *wanted;
  return slot;
}

void
ls_gl_contexts_make_current (bool is_egl, uintptr_t display, uintptr_t handle)
{
  Slot *old = (Slot *) ls_gl_current_context;
  Slot wanted = { .context.display = display, .handle = handle, .is_egl = is_egl };
  Slot *slot;

  /* EGL does not release a context of GLX, nor the reverse. */
  if (old != NULL && (handle == 0 ? old->is_egl != is_egl : old->handle == handle))
    return;
  if (handle != 0)
    wanted.get_current = (typeof (wanted.get_current)) ls_gl_resolve_name (
        is_egl ? "eglGetCurrentContext" : "glXGetCurrentContext");

  pthread_mutex_lock (&lock);
  if (old != NULL)
    {
      old->is_current = false;
      clear_if_unused (old);
    }
  slot = handle != 0 ? ensure_slot (&wanted) : NULL;
  if (slot != NULL)
    slot->is_current = true;
  pthread_mutex_unlock (&lock);

  ls_gl_current_context = slot != NULL ? &slot->context : NULL;
  if (handle != 0 && slot == NULL)
    ls_gl_notify (
        "The GPU work of an OpenGL context is not recorded, as the program has too many.");
}

void
ls_gl_contexts_forget (uintptr_t display, uintptr_t handle)
{
  pthread_mutex_lock (&lock);
  for (Slot *slot = slots; slot < slots + MAX_CONTEXTS; slot++)
    if (slot->handle != 0
        && (handle != 0 ? slot->handle == handle : slot->context.display == display))
      {
        slot->is_destroyed = true;
        clear_if_unused (slot);
      }
  pthread_mutex_unlock (&lock);
}
