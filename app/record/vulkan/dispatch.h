/* Finds the instance or device of a handle, and with it the next layer's functions. Every handle
 * that can be dispatched starts with a pointer, the key, that it shares with its owner. Owners lie
 * in lists that never shrink, so looking one up takes no lock. */
#pragma once

#include "app/record/inject/writer.h"
#include "app/record/vulkan/functions.h"
#include "app/record/vulkan/objects.h"

typedef struct _LsVkOwner LsVkOwner;
typedef struct _LsVkTimer LsVkTimer;

struct _LsVkOwner
{
  _Atomic (void *) key;
  LsVkOwner *older;
  atomic_bool is_taken;
  uint32_t number; /* from 0; a later owner may get it again */
};

typedef struct
{
  LsVkOwner owner;
  VkInstance handle;
  PFN_vkGetInstanceProcAddr look_up;
  LsVkInstanceFunctions next;
} LsVkInstance;

typedef struct
{
  LsVkOwner owner;
  VkDevice handle;
  PFN_vkGetDeviceProcAddr look_up;
  const LsVkInstance *instance;
  VkPhysicalDevice gpu;
  LsVkTimer *timer; /* NULL unless its work is timed */
  bool is_steered;  /* an experiment or per-draw detail may be asked for */
  LsVkDeviceFunctions next;
  LsVkObjects objects;

  /* What experiments need to know of the program. */
  _Atomic uint32_t keeping_frame; /* the latest that used draws of an earlier one, or 0 */
  atomic_bool has_fixed_scissors;
  atomic_bool has_mip_images;
  atomic_bool has_mip_samplers;
  atomic_bool has_lacked_mip_levels;
  _Atomic uint32_t n_tiny_samplers;
  _Atomic uint32_t n_pipelines; /* among the objects */
} LsVkDevice;

typedef struct
{
  const char *name;
  PFN_vkVoidFunction function;
  uint16_t offset; /* among the functions of its owner */
  bool is_of_device;
} LsVkWrapper;

typedef _Atomic (LsVkOwner *) LsVkOwners;

extern LsVkOwners ls_vk_instances;
extern LsVkOwners ls_vk_devices;

/* Generated, and sorted by name. */
extern const LsVkWrapper ls_vk_wrappers[];
extern const size_t ls_vk_n_wrappers;

/* An owner of @size bytes, zero but for its LsVkOwner. NULL without memory. */
void *ls_vk_owner_take (LsVkOwners *list, size_t size);
void ls_vk_owner_give_back (LsVkOwner *self);

/* With the handle and look_up set, these fill in the functions and let the owner be found. */
void ls_vk_instance_publish (LsVkInstance *self);
void ls_vk_device_publish (LsVkDevice *self, const LsVkInstance *instance);

/* What the loader has for layers in the @chain of a create info. It is theirs to change. */
void *ls_vk_find_loader_info (const void *chain, VkStructureType type, VkLayerFunction function);

static inline void *
ls_vk_find_owner (LsVkOwners *list, const void *handle)
{
  const void *key = *(void *const *) handle;
  LsVkOwner *owner = atomic_load_explicit (list, memory_order_acquire);

  while (atomic_load_explicit (&owner->key, memory_order_acquire) != key && owner->older != NULL)
    owner = owner->older;
  return owner;
}

static inline LsVkInstance *
ls_vk_find_instance (const void *handle)
{
  return ls_vk_find_owner (&ls_vk_instances, handle);
}

static inline LsVkDevice *
ls_vk_find_device (const void *handle)
{
  return ls_vk_find_owner (&ls_vk_devices, handle);
}
