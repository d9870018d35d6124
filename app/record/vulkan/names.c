#include "app/record/vulkan/names.h"

#include <stdlib.h>

#define MAX_NAME_BYTES 120
#define MAX_NAMED_OBJECTS 16384

typedef struct
{
  LsVkObject object;
  LsVkName *name;
} Named;

static size_t
measure (const char *text)
{
  return text != NULL ? strnlen (text, MAX_NAME_BYTES) : 0;
}

LsVkName *
ls_vk_name_new (const char *text)
{
  size_t length = measure (text);
  LsVkName *self = length > 0 ? malloc (sizeof *self + length + 1) : NULL;

  if (self == NULL)
    return NULL;
  atomic_init (&self->n_references, 1);
  memcpy (self->text, text, length);
  self->text[length] = '\0';
  return self;
}

LsVkName *
ls_vk_name_ref (LsVkName *self)
{
  if (self != NULL)
    atomic_fetch_add (&self->n_references, 1);
  return self;
}

void
ls_vk_name_unref (LsVkName *self)
{
  if (self != NULL && atomic_fetch_sub (&self->n_references, 1) == 1)
    free (self);
}

static void
clear_named (LsVkObject *object)
{
  ls_vk_name_unref (((Named *) object)->name);
}

LsVkName *
ls_vk_acquire_name (LsVkDevice *device, uint64_t handle)
{
  LsVkObjects *objects = &device->objects;
  LsVkName *name;
  Named *named;

  if (objects->n_names == 0)
    return NULL;
  pthread_mutex_lock (&objects->names_lock);
  named = ls_vk_objects_find (objects, LS_VK_OBJECT_NAMED, handle);
  name = named != NULL ? ls_vk_name_ref (named->name) : NULL;
  pthread_mutex_unlock (&objects->names_lock);
  return name;
}

static void
write_name (uint64_t handle, const char *text)
{
  ls_inject_write (LS_ENTRY_OBJECT_NAME, ls_inject_now (),
                   (const uint64_t[]){ LS_VK_NAME_SPACE, handle }, 2, text, measure (text));
}

static bool
names_work (VkObjectType type)
{
  return type == VK_OBJECT_TYPE_QUEUE || type == VK_OBJECT_TYPE_COMMAND_BUFFER
         || type == VK_OBJECT_TYPE_RENDER_PASS || type == VK_OBJECT_TYPE_FRAMEBUFFER
         || type == VK_OBJECT_TYPE_IMAGE_VIEW;
}

void
ls_vk_name_object (LsVkDevice *device, VkObjectType type, uint64_t handle, const char *text)
{
  LsVkObjects *objects = &device->objects;
  Named *named;

  pthread_mutex_lock (&objects->names_lock);
  named = ls_vk_objects_find (objects, LS_VK_OBJECT_NAMED, handle);
  if (named == NULL && objects->n_names < MAX_NAMED_OBJECTS)
    {
      named = ls_vk_objects_add (
          objects, (LsVkObject){ handle, LS_VK_OBJECT_NAMED, .clear = clear_named }, sizeof *named);
      objects->n_names += named != NULL;
    }
  if (named != NULL)
    {
      ls_vk_name_unref (named->name);
      named->name = names_work (type) ? ls_vk_name_new (text) : NULL;
      write_name (handle, text);
    }
  pthread_mutex_unlock (&objects->names_lock);
}

void
ls_vk_forget_name (LsVkDevice *device, uint64_t handle)
{
  LsVkObjects *objects = &device->objects;

  if (objects->n_names == 0)
    return;
  pthread_mutex_lock (&objects->names_lock);
  if (ls_vk_objects_find (objects, LS_VK_OBJECT_NAMED, handle) != NULL)
    {
      ls_vk_objects_remove (objects, LS_VK_OBJECT_NAMED, handle);
      objects->n_names--;
      write_name (handle, NULL);
    }
  pthread_mutex_unlock (&objects->names_lock);
}

void
ls_vk_write_label (LsEntryKind kind, const char *text)
{
  ls_inject_write (kind, ls_inject_now (), NULL, 0, text, measure (text));
}

void
ls_vk_write_notice (const char *text)
{
  ls_inject_write (LS_ENTRY_NOTICE, ls_inject_now (), NULL, 0, text, strlen (text));
}

void
ls_vk_write_with_texts (LsEntryKind kind, int64_t time_ns, const uint64_t *numbers,
                        size_t n_numbers, const LsVkTexts texts)
{
  char joined[sizeof (LsVkTexts) / sizeof *texts * VK_MAX_DESCRIPTION_SIZE];
  size_t size = 0;

  for (size_t i = 0; i < sizeof (LsVkTexts) / sizeof *texts; i++)
    {
      const char *text = texts[i] != NULL ? texts[i] : "";
      size_t length = strnlen (text, VK_MAX_DESCRIPTION_SIZE - 1);

      memcpy (joined + size, text, length);
      joined[size + length] = '\0';
      size += length + 1;
    }
  ls_inject_write (kind, time_ns, numbers, n_numbers, joined, size - 1);
}
