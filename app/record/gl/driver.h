/* What the driver of the current context can do, and the functions that the recorder calls itself.
 * Nothing is asked of it that could leave an error for the program's glGetError(). */
#pragma once

#include "app/record/gl/functions.h"

#define LS_GL_VERSION(major, minor) (10 * (major) + (minor))
#define LS_GL_NEVER LS_GL_VERSION (99, 0)

typedef struct
{
  uint64_t gpu_key;
  long version; /* 0 if it does not answer */
  bool is_egl;
  bool is_es;
  bool is_software;
  bool has_pixel_buffers;
  bool has_query_buffers;
  int32_t timestamp_bits; /* 0 if it has no timer queries */

  void (*bind_buffer) (uint32_t target, uint32_t buffer);
  void (*delete_queries) (int32_t count, const uint32_t *queries);
  void (*flush) (void);
  void (*gen_queries) (int32_t count, uint32_t *queries);
  void (*get_integer) (uint32_t name, int32_t *value);
  void (*get_integer64) (uint32_t name, uint64_t *value);
  void (*get_query_result) (uint32_t query, uint32_t name, uint64_t *value);
  void (*get_query) (uint32_t target, uint32_t name, int32_t *value);
  const char *(*get_string) (uint32_t name);
  void (*query_counter) (uint32_t query, uint32_t target);
} LsGlDriver;

/* Also records its GPU. False if it does not answer. */
bool ls_gl_driver_init (LsGlDriver *self, bool is_egl);

/* Whether it has that version of OpenGL or of OpenGL ES, or @extension, which may be NULL. */
bool ls_gl_driver_has (const LsGlDriver *self, long version, long es_version,
                       const char *extension);

/* Like glGetIntegerv(), for one value. */
int32_t ls_gl_driver_get (const LsGlDriver *self, uint32_t name);

void ls_gl_driver_make_queries (const LsGlDriver *self, int32_t count, uint32_t *queries);

/* Results are read between these two. The second takes what the first returned. */
uint32_t ls_gl_driver_begin_reading (const LsGlDriver *self);
void ls_gl_driver_end_reading (const LsGlDriver *self, uint32_t buffer);

/* Never waits: false if the result is not there yet. */
bool ls_gl_driver_read_query (const LsGlDriver *self, uint32_t query, uint64_t *result);

/* The driver's function of that name. That it is found does not mean that it is supported. */
LsGlPointer ls_gl_find (bool is_egl, const char *stem, const char *ending);

/* @list has spaces between its words, and may be NULL. */
bool ls_gl_has_word (const char *list, const char *word);

static inline void
ls_gl_notify (const char *text)
{
  ls_inject_write (LS_ENTRY_NOTICE, ls_inject_now (), NULL, 0, text, strlen (text));
}
