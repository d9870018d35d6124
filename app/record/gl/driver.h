/* What the driver of the current context can do, and the functions that the recorder calls itself.
 * Nothing is asked of it that could leave an error for the program's glGetError(). */
#pragma once

#include "app/record/gl/functions.h"

typedef struct
{
  uint64_t gpu_key;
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
  void (*query_counter) (uint32_t query, uint32_t target);
} LsGlDriver;

/* Also records its GPU. False if it does not answer. */
bool ls_gl_driver_init (LsGlDriver *self, bool is_egl);

static inline void
ls_gl_notify (const char *text)
{
  ls_inject_write (LS_ENTRY_NOTICE, ls_inject_now (), NULL, 0, text, strlen (text));
}
