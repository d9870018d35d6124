#include "fake-driver.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scenes.h"

#define GL_RENDERER 0x1f01
#define GL_VERSION 0x1f02
#define GL_QUERY_RESULT_AVAILABLE 0x8867
#define MAX_QUERIES 4096
#define CLOCK_BITS 36
#define WRAPS_AFTER_NS 4000000
#define SWAPS_IN_FLIGHT 2

static struct
{
  uint64_t ticks;
  unsigned swap;
} queries[MAX_QUERIES];
static uint32_t n_queries, n_swaps;
static void *current;

static uint64_t
read_ticks (void)
{
  static uint64_t origin_ns;
  struct timespec now;
  uint64_t now_ns;

  clock_gettime (CLOCK_MONOTONIC, &now);
  now_ns = (uint64_t) now.tv_sec * 1000000000 + (uint64_t) now.tv_nsec;
  origin_ns = origin_ns != 0 ? origin_ns : now_ns + WRAPS_AFTER_NS;
  return ((now_ns - origin_ns) & (((uint64_t) 1 << CLOCK_BITS) - 1)) | 1;
}

uint32_t
eglMakeCurrent (void *display, void *draw, void *read, void *context)
{
  current = context;
  return 1;
}

void *
eglGetCurrentContext (void)
{
  return current;
}

uint32_t
eglSwapBuffers (void *display, void *surface)
{
  n_swaps++;
  nanosleep (&(struct timespec){ 0, WRAPS_AFTER_NS / 4 }, NULL);
  return 1;
}

void
glDrawArrays (uint32_t mode, int32_t first, int32_t count)
{
  nanosleep (&(struct timespec){ 0, 2L * FAKE_JOB_NS }, NULL);
}

void
glPushDebugGroup (uint32_t source, uint32_t id, int32_t length, const char *text)
{
}

void
glPopDebugGroup (void)
{
}

static const char *
get_string (uint32_t name)
{
  if (name == GL_VERSION)
    return getenv (FAKE_NO_TIMER_VARIABLE) != NULL ? "2.1 Fake 1.0" : "3.3 (Core Profile) Fake 1.0";
  return name == GL_RENDERER ? FAKE_RENDERER : "GL_ARB_timer_query_not";
}

static void
get_integer (uint32_t name, int32_t *value)
{
  *value = 0;
}

static void
get_timestamp (uint32_t name, uint64_t *value)
{
  *value = read_ticks ();
}

static void
get_counter_bits (uint32_t target, uint32_t name, int32_t *value)
{
  *value = CLOCK_BITS;
}

static void
gen_queries (int32_t count, uint32_t *names)
{
  for (int32_t i = 0; i < count; i++)
    names[i] = ++n_queries % MAX_QUERIES;
}

static void
delete_queries (int32_t count, const uint32_t *names)
{
}

static void
query_counter (uint32_t query, uint32_t target)
{
  queries[query].ticks = read_ticks ();
  queries[query].swap = n_swaps;
}

static void
get_result (uint32_t query, uint32_t name, uint64_t *value)
{
  uint32_t is_available = n_swaps - queries[query].swap > SWAPS_IN_FLIGHT;

  if (n_swaps == queries[query].swap || (name != GL_QUERY_RESULT_AVAILABLE && !is_available))
    abort ();
  *value = name == GL_QUERY_RESULT_AVAILABLE ? is_available : queries[query].ticks;
}

static float
add_up (uint32_t path, int32_t first, int32_t count)
{
  return (float) path + (float) first / (float) count;
}

void *
eglGetProcAddress (const char *name)
{
  const struct
  {
    const char *name;
    void *function;
  } functions[] = {
    { "glBindBuffer", abort },
    { "glDeleteQueries", delete_queries },
    { "glFlush", abort },
    { "glGenQueries", gen_queries },
    { "glGetInteger64v", get_timestamp },
    { "glGetIntegerv", get_integer },
    { "glGetPathLengthNV", add_up },
    { "glGetQueryObjectui64v", get_result },
    { "glGetQueryiv", get_counter_bits },
    { "glGetString", get_string },
    { "glQueryCounter", query_counter },
  };

  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
    if (strcmp (name, functions[i].name) == 0)
      return functions[i].function;
  return NULL;
}

void *
fake_find_next (const char *name)
{
  void *volatile found = dlsym (RTLD_NEXT, name);

  return found;
}
