/* What the layer knows of a device's objects, by handle. A lock guards only a few of the table's
 * buckets, so threads that record different command buffers rarely meet. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#define LS_VK_OBJECT_BUCKETS 1024
#define LS_VK_OBJECT_LOCKS 32

typedef enum
{
  LS_VK_OBJECT_COMMANDS,
  LS_VK_OBJECT_POOL,
  LS_VK_OBJECT_QUEUE,
  LS_VK_OBJECT_SWAPCHAIN,
  LS_VK_OBJECT_NAMED,
  LS_VK_OBJECT_PIPELINE,
  LS_VK_OBJECT_STATISTICS_POOL,
  LS_VK_OBJECT_TINY_SAMPLER,
} LsVkObjectKind;

typedef struct _LsVkObject LsVkObject;

/* The first member of each. */
struct _LsVkObject
{
  uint64_t handle;
  LsVkObjectKind kind;
  LsVkObject *next;
  void (*clear) (LsVkObject *self); /* frees what it holds; may be NULL */
};

typedef struct
{
  pthread_mutex_t locks[LS_VK_OBJECT_LOCKS];
  LsVkObject *buckets[LS_VK_OBJECT_BUCKETS];
  pthread_mutex_t names_lock; /* for what the objects of kind LS_VK_OBJECT_NAMED hold */
  _Atomic uint32_t n_names;
} LsVkObjects;

void ls_vk_objects_init (LsVkObjects *self);
void ls_vk_objects_clear (LsVkObjects *self);

/* Adds an object of @size bytes, zero but for a copy of @header. NULL without memory. */
void *ls_vk_objects_add (LsVkObjects *self, LsVkObject header, size_t size);
/* Takes over an @object from malloc(). */
void ls_vk_objects_insert (LsVkObjects *self, LsVkObject *object);
/* Vulkan's own rules keep other threads from destroying the result. NULL if there is none. */
void *ls_vk_objects_find (LsVkObjects *self, LsVkObjectKind kind, uint64_t handle);
void ls_vk_objects_remove (LsVkObjects *self, LsVkObjectKind kind, uint64_t handle);
