#include "app/record/gl/vsync.h"

#include <pthread.h>

#include "app/record/gl/driver.h"
#include "app/record/gl/lookup.h"

#define GLX_SWAP_INTERVAL_EXT 0x20f1
#define GLX_LATE_SWAPS_TEAR_EXT 0x20f3
#define GLX_SCREEN 0x800c
#define EGL_CONFIG_ID 0x3028
#define EGL_NONE 0x3038
#define EGL_MIN_SWAP_INTERVAL 0x303b
#define EGL_MAX_SWAP_INTERVAL 0x303c
#define EGL_LARGEST_PBUFFER 0x3058

#define MAX_SURFACES 64

typedef enum
{
  CONTROL_EGL,
  CONTROL_EXT,
  CONTROL_MESA,
} Control;

typedef struct
{
  LsGlSurface surface; /* its handle is 0 if the entry is free */
  Control control;
  int32_t own_interval;
  bool is_tried; /* in this experiment, and since the program last set it */
  bool is_changed;
  LsObstacle obstacle;
} Entry;

/* Never held over a call of the driver, so entries are used as copies. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Entry entries[MAX_SURFACES];
static _Atomic bool has_tried;
/* An interval that the program set may be unknown from then on. */
static _Atomic bool has_overflowed;

static Entry *
find_entry (uintptr_t handle)
{
  for (Entry *entry = entries; entry < entries + MAX_SURFACES; entry++)
    if (entry->surface.handle == handle)
      return entry;
  return NULL;
}

static bool
load (uintptr_t handle, Entry *copy)
{
  const Entry *entry;

  pthread_mutex_lock (&lock);
  entry = handle != 0 ? find_entry (handle) : NULL;
  if (entry != NULL)
    *copy = *entry;
  pthread_mutex_unlock (&lock);
  return entry != NULL;
}

static bool
store (const Entry *copy)
{
  Entry *entry;

  pthread_mutex_lock (&lock);
  entry = find_entry (copy->surface.handle);
  entry = entry != NULL ? entry : find_entry (0);
  if (entry != NULL)
    *entry = *copy;
  else
    has_overflowed = true;
  pthread_mutex_unlock (&lock);
  return entry != NULL;
}

static bool
set_interval (const Entry *entry, int32_t interval)
{
  static const char *const names[] = { "eglSwapInterval", "glXSwapIntervalEXT",
                                       "glXSwapIntervalMESA" };
  const LsGlSurface *surface = &entry->surface;
  LsGlPointer set = ls_gl_find (surface->is_egl, names[entry->control], "");

  if (set == NULL)
    return false;
  if (entry->control == CONTROL_EXT)
    {
      ((void (*) (uintptr_t, uintptr_t, int32_t)) set) (surface->display, surface->handle,
                                                        interval);
      return true;
    }
  if (ls_gl_surface_get_current (surface->is_egl) != surface->handle)
    return false;
  return surface->is_egl
             ? ((uint32_t (*) (uintptr_t, int32_t)) set) (surface->display, interval) != 0
             : ((int32_t (*) (int32_t)) set) (interval) == 0;
}

static LsObstacle
examine_egl (const Entry *entry)
{
  const LsGlSurface *surface = &entry->surface;
  uint32_t (*choose) (uintptr_t, const int32_t *, void **, int32_t, int32_t *) =
      (typeof (choose)) ls_gl_resolve_name ("eglChooseConfig");
  uint32_t (*get) (uintptr_t, void *, int32_t, int32_t *) =
      (typeof (get)) ls_gl_resolve_name ("eglGetConfigAttrib");
  const int32_t wishes[] = { EGL_CONFIG_ID, ls_gl_surface_query (surface, EGL_CONFIG_ID, 0),
                             EGL_NONE };
  int32_t count = 0, least = 1, most = 1;
  void *config = NULL;

  /* Only a pbuffer has this attribute, and it is never shown. */
  if (ls_gl_surface_query (surface, EGL_LARGEST_PBUFFER, -1) != -1)
    return LS_OBSTACLE_VSYNC_IS_OFF;
  if (choose != NULL && get != NULL && choose (surface->display, wishes, &config, 1, &count)
      && count > 0)
    {
      get (surface->display, config, EGL_MIN_SWAP_INTERVAL, &least);
      get (surface->display, config, EGL_MAX_SWAP_INTERVAL, &most);
    }
  if (least > 0)
    return LS_OBSTACLE_UNSUPPORTED;
  return most == 0 || entry->own_interval <= 0 ? LS_OBSTACLE_VSYNC_IS_OFF : LS_OBSTACLE_NONE;
}

static const char *
get_glx_extensions (uintptr_t display)
{
  uintptr_t (*get_context) (void) =
      (typeof (get_context)) ls_gl_resolve_name ("glXGetCurrentContext");
  int32_t (*query) (uintptr_t, uintptr_t, int32_t, int32_t *) =
      (typeof (query)) ls_gl_resolve_name ("glXQueryContext");
  const char *(*list) (uintptr_t, int32_t) =
      (typeof (list)) ls_gl_resolve_name ("glXQueryExtensionsString");
  int32_t screen = 0;

  if (get_context == NULL || query == NULL || list == NULL || get_context () == 0)
    return NULL;
  query (display, get_context (), GLX_SCREEN, &screen);
  return list (display, screen);
}

/* Negative if it cannot be known. */
static int32_t
get_glx_interval (const Entry *entry)
{
  int32_t (*get) (void);

  if (entry->control == CONTROL_EXT)
    return ls_gl_surface_query (&entry->surface, GLX_SWAP_INTERVAL_EXT, -1);
  get = (typeof (get)) ls_gl_find (false, "glXGetSwapIntervalMESA", "");
  return get != NULL ? get () : -1;
}

/* GLX_SGI_swap_control is of no use, as it refuses 0. */
static LsObstacle
examine_glx (Entry *entry)
{
  const char *extensions = get_glx_extensions (entry->surface.display);

  entry->control = ls_gl_has_word (extensions, "GLX_EXT_swap_control") ? CONTROL_EXT : CONTROL_MESA;
  if (entry->control == CONTROL_MESA && !ls_gl_has_word (extensions, "GLX_MESA_swap_control"))
    return LS_OBSTACLE_UNSUPPORTED;
  entry->own_interval = get_glx_interval (entry);
  if (entry->own_interval <= 0)
    return entry->own_interval == 0 ? LS_OBSTACLE_VSYNC_IS_OFF : LS_OBSTACLE_UNSUPPORTED;
  if (entry->control == CONTROL_EXT && ls_gl_has_word (extensions, "GLX_EXT_swap_control_tear")
      && ls_gl_surface_query (&entry->surface, GLX_LATE_SWAPS_TEAR_EXT, 0) != 0)
    entry->own_interval = -entry->own_interval;
  return LS_OBSTACLE_NONE;
}

LsObstacle
ls_gl_vsync_switch_off (const LsGlSurface *surface)
{
  Entry entry = { *surface, CONTROL_EGL, 1 };

  if (!load (surface->handle, &entry)
      && (has_overflowed || surface->handle == 0 || !store (&entry)))
    return LS_OBSTACLE_UNSUPPORTED;
  if (entry.is_tried)
    return entry.obstacle;
  has_tried = entry.is_tried = true;
  entry.obstacle = surface->is_egl ? examine_egl (&entry) : examine_glx (&entry);
  if (entry.obstacle == LS_OBSTACLE_NONE)
    {
      entry.is_changed = set_interval (&entry, 0);
      /* The user's settings may have the driver ignore it. */
      if (!entry.is_changed || (!surface->is_egl && get_glx_interval (&entry) != 0))
        entry.obstacle = LS_OBSTACLE_UNSUPPORTED;
    }
  store (&entry);
  return entry.obstacle;
}

void
ls_gl_vsync_restore (const LsGlSurface *surface)
{
  Entry entry;

  if (!has_tried || !load (surface->handle, &entry) || !entry.is_tried
      || (entry.is_changed && !set_interval (&entry, entry.own_interval)))
    return;
  entry.is_tried = entry.is_changed = false;
  store (&entry);
}

void
ls_gl_vsync_lift (bool is_egl, uintptr_t handle)
{
  if (has_tried)
    ls_gl_vsync_restore (
        &(LsGlSurface){ .handle = handle != 0 ? handle : ls_gl_surface_get_current (is_egl) });
}

void
ls_gl_vsync_follow_egl (uintptr_t display, int32_t interval)
{
  uintptr_t handle = ls_inject_wants (LS_WANTS_STEERING) ? ls_gl_surface_get_current (true) : 0;

  if (handle != 0)
    store (&(Entry){ { true, display, handle }, CONTROL_EGL, interval });
}

void
ls_gl_vsync_forget (uintptr_t display, uintptr_t handle)
{
  pthread_mutex_lock (&lock);
  for (Entry *entry = entries; entry < entries + MAX_SURFACES; entry++)
    if (handle != 0 ? entry->surface.handle == handle : entry->surface.display == display)
      *entry = (Entry){ 0 };
  pthread_mutex_unlock (&lock);
}
