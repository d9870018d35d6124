#include "app/record/vulkan/objects.h"

#include <stdlib.h>

#define GOLDEN_RATIO UINT64_C (0x9e3779b97f4a7c15)

void
ls_vk_objects_init (LsVkObjects *self)
{
  for (size_t i = 0; i < LS_VK_OBJECT_LOCKS; i++)
    pthread_mutex_init (&self->locks[i], NULL);
  pthread_mutex_init (&self->names_lock, NULL);
}

static void
free_object (LsVkObject *object)
{
  if (object->clear != NULL)
    object->clear (object);
  free (object);
}

void
ls_vk_objects_clear (LsVkObjects *self)
{
  for (size_t i = 0; i < LS_VK_OBJECT_BUCKETS; i++)
    while (self->buckets[i] != NULL)
      {
        LsVkObject *object = self->buckets[i];

        self->buckets[i] = object->next;
        free_object (object);
      }
  for (size_t i = 0; i < LS_VK_OBJECT_LOCKS; i++)
    pthread_mutex_destroy (&self->locks[i]);
  pthread_mutex_destroy (&self->names_lock);
}

static size_t
choose_bucket (uint64_t handle)
{
  return (size_t) (handle * GOLDEN_RATIO >> 40) % LS_VK_OBJECT_BUCKETS;
}

static pthread_mutex_t *
get_lock (LsVkObjects *self, uint64_t handle)
{
  return &self->locks[choose_bucket (handle) % LS_VK_OBJECT_LOCKS];
}

static LsVkObject **
find_link (LsVkObjects *self, LsVkObjectKind kind, uint64_t handle)
{
  LsVkObject **link = &self->buckets[choose_bucket (handle)];

  while (*link != NULL && ((*link)->handle != handle || (*link)->kind != kind))
    link = &(*link)->next;
  return link;
}

void
ls_vk_objects_insert (LsVkObjects *self, LsVkObject *object)
{
  LsVkObject **bucket = &self->buckets[choose_bucket (object->handle)];

  pthread_mutex_lock (get_lock (self, object->handle));
  object->next = *bucket;
  *bucket = object;
  pthread_mutex_unlock (get_lock (self, object->handle));
}

void *
ls_vk_objects_add (LsVkObjects *self, LsVkObject header, size_t size)
{
  LsVkObject *object = calloc (1, size);

  if (object == NULL)
    return NULL;
  *object = header;
  ls_vk_objects_insert (self, object);
  return object;
}

void *
ls_vk_objects_find (LsVkObjects *self, LsVkObjectKind kind, uint64_t handle)
{
  LsVkObject *object;

  pthread_mutex_lock (get_lock (self, handle));
  object = *find_link (self, kind, handle);
  pthread_mutex_unlock (get_lock (self, handle));
  return object;
}

void
ls_vk_objects_remove (LsVkObjects *self, LsVkObjectKind kind, uint64_t handle)
{
  LsVkObject **link;
  LsVkObject *object;

  pthread_mutex_lock (get_lock (self, handle));
  link = find_link (self, kind, handle);
  object = *link;
  if (object != NULL)
    *link = object->next;
  pthread_mutex_unlock (get_lock (self, handle));
  if (object != NULL)
    free_object (object);
}
