#include "app/record/gl/lookup.h"

#include <dlfcn.h>
#include <stdio.h>

#include "app/record/gl/libraries.h"

#define MAX_NAME_BYTES 96
#define NO_FUNCTION UINT32_MAX

static int
compare_name (const char *name, const char *description)
{
  for (; *name != '\0' && *name == *description; name++)
    description++;
  return (unsigned char) *name - (*description == ' ' ? 0 : (unsigned char) *description);
}

/* Calls nothing, as allocators and sanitizers use dlsym() before libc is ready for them. */
static uint32_t
find_function (const char *name)
{
  uint32_t low = 0, high = ls_gl_n_functions;
  const char *stem = name + (name[0] == 'e');

  if (stem[0] != 'g' || stem[1] != 'l')
    return NO_FUNCTION;
  while (low < high)
    {
      uint32_t middle = (low + high) / 2;
      int order = compare_name (name, ls_gl_get_description (middle));

      if (order == 0)
        return middle;
      if (order < 0)
        high = middle;
      else
        low = middle + 1;
    }
  return NO_FUNCTION;
}

/* Returns the target, which is another if that came first. */
static void *
bind_target (uint32_t index, void *function)
{
  LsGlState *state = &ls_gl_states[index];
  LsGlPointer earlier = NULL;

  ls_library_keep (function);
  /* Every thread that gets here writes the same. */
  __atomic_store_n (&state->type.description, ls_gl_get_description (index), __ATOMIC_RELAXED);
  return atomic_compare_exchange_strong (&state->target, &earlier, (LsGlPointer) function)
             ? function
             : (void *) earlier;
}

/* Mesa's GLX puts itself into the global scope once it runs, but no program was bound to that. */
static void *
find_linked (const char *name)
{
  void *found = ls_libraries_find_next (name);

  return ls_library_is_vendor (found) ? NULL : found;
}

LsGlPointer
ls_gl_resolve (uint32_t index, void *caller)
{
  const char *description = ls_gl_get_description (index);
  void *target = (void *) atomic_load (&ls_gl_states[index].target);
  char name[MAX_NAME_BYTES];

  if (target != NULL)
    return (LsGlPointer) target;
  snprintf (name, sizeof name, "%.*s", (int) strcspn (description, " "), description);
  target = find_linked (name);
  /* A plug-in's libraries are not in the global scope. */
  if (target == NULL)
    target = ls_library_find (caller, name);
  if (target == NULL)
    target = ls_libraries_find_any (name);
  if (target != NULL)
    target = bind_target (index, target);
  dlerror ();
  return (LsGlPointer) target;
}

LsGlPointer
ls_gl_resolve_name (const char *name)
{
  uint32_t index = find_function (name);

  return index != NO_FUNCTION ? ls_gl_resolve (index, NULL) : NULL;
}

/* @source is an address in the library that gave @found. */
static void *
offer (uint32_t index, const char *name, void *found, void *source)
{
  void *target = (void *) atomic_load (&ls_gl_states[index].target);
  bool is_equal;

  if (ls_library_is_ours (found) || !ls_inject_wants (LS_WANTS_CALLS | LS_WANTS_GPU))
    return found;
  if (target == NULL)
    {
      /* Callers that are linked share the wrapper, and have the first right to it. */
      void *linked = find_linked (name);

      target = bind_target (index, linked != NULL ? linked : found);
    }
  is_equal =
      target == found || (ls_library_is_dispatcher (target) && ls_library_is_dispatcher (source));
  dlerror ();
  return is_equal ? (void *) ls_gl_wrappers[index] : found;
}

LsGlPointer
ls_gl_offer (const char *name, LsGlPointer found, uint32_t getter)
{
  uint32_t index = name != NULL && found != NULL ? find_function (name) : NO_FUNCTION;

  return index != NO_FUNCTION ? (LsGlPointer) offer (index, name, (void *) found,
                                                     (void *) ls_gl_resolve (getter, NULL))
                              : found;
}

static void *
look_up (void *handle, uint32_t index, const char *name, void *caller)
{
  void *found = ls_libraries_get_dlsym () (handle, name);

  if (ls_library_is_ours (found))
    {
      found = ls_libraries_find_next (name);
      if (found == NULL && handle == RTLD_DEFAULT)
        found = ls_library_find (caller, name);
      /* Once more, for the sake of dlerror(). */
      if (found == NULL)
        return ls_libraries_find_next (name);
    }
  /* A translator such as ANGLE is left alone, and what it asks of the system is recorded. */
  return found != NULL && ls_library_is_standard (found) ? offer (index, name, found, found)
                                                         : found;
}

/* Whether RTLD_NEXT would lead @caller to a wrapper that has nothing behind it. */
static __attribute__ ((noinline)) bool
is_next_hollow (const char *name, void *caller)
{
  void *first;

  if (!ls_library_precedes_ours (caller) || ls_libraries_find_next (name) != NULL)
    return false;
  first = ls_libraries_get_dlsym () (RTLD_DEFAULT, name);
  return ls_library_is_ours (first) || ls_library_is_same (first, caller);
}

/* libc tells from the return address whose scope RTLD_NEXT and RTLD_DEFAULT mean, so lookups that
 * are none of ours must reach it by a tail call. That is why this file is always optimised. */
__attribute__ ((visibility ("default"))) void *
dlsym (void *handle, const char *name)
{
  uint32_t index = find_function (name);

  if (index != NO_FUNCTION && handle != RTLD_NEXT)
    return look_up (handle, index, name, __builtin_return_address (0));
  if (index != NO_FUNCTION && is_next_hollow (name, __builtin_return_address (0)))
    return ls_libraries_find_next (name);
  return ls_libraries_get_dlsym () (handle, name);
}
