#include "app/record/vulkan/dispatch.h"

#include <stdlib.h>

#define LOADER_INTERFACE_VERSION 2

LsVkOwners ls_vk_instances;
LsVkOwners ls_vk_devices;

void *
ls_vk_owner_take (LsVkOwners *list, size_t size)
{
  LsVkOwner *owner;

  for (owner = atomic_load (list); owner != NULL; owner = owner->older)
    if (!atomic_exchange (&owner->is_taken, true))
      {
        memset (owner + 1, 0, size - sizeof *owner);
        return owner;
      }
  owner = calloc (1, size);
  if (owner == NULL)
    return NULL;
  owner->is_taken = true;
  owner->older = atomic_load (list);
  do
    owner->number = owner->older != NULL ? owner->older->number + 1 : 0;
  while (!atomic_compare_exchange_weak (list, &owner->older, owner));
  return owner;
}

void
ls_vk_owner_give_back (LsVkOwner *self)
{
  atomic_store (&self->key, NULL);
  atomic_store (&self->is_taken, false);
}

static void
set_function (void *functions, const LsVkWrapper *wrapper, PFN_vkVoidFunction function)
{
  memcpy ((char *) functions + wrapper->offset, &function, sizeof function);
}

void
ls_vk_instance_publish (LsVkInstance *self)
{
  for (const LsVkWrapper *wrapper = ls_vk_wrappers; wrapper < ls_vk_wrappers + ls_vk_n_wrappers;
       wrapper++)
    if (!wrapper->is_of_device)
      set_function (&self->next, wrapper, self->look_up (self->handle, wrapper->name));
  atomic_store (&self->owner.key, *(void **) self->handle);
}

void
ls_vk_device_publish (LsVkDevice *self, const LsVkInstance *instance)
{
  for (const LsVkWrapper *wrapper = ls_vk_wrappers; wrapper < ls_vk_wrappers + ls_vk_n_wrappers;
       wrapper++)
    if (wrapper->is_of_device)
      {
        PFN_vkVoidFunction function = self->look_up (self->handle, wrapper->name);

        /* These belong to an extension of the instance, and some loaders only have them there. */
        if (function == NULL && strstr (wrapper->name, "DebugUtils") != NULL)
          function = instance->look_up (instance->handle, wrapper->name);
        set_function (&self->next, wrapper, function != wrapper->function ? function : NULL);
      }
  atomic_store (&self->owner.key, *(void **) self->handle);
}

void *
ls_vk_find_loader_info (const void *chain, VkStructureType type, VkLayerFunction function)
{
  /* That of a device starts in the same way. */
  const VkLayerInstanceCreateInfo *info = ls_vk_find_structure (chain, type);

  while (info != NULL && info->function != function)
    info = ls_vk_find_structure (info->pNext, type);
  return (void *) info;
}

static int
compare_with_wrapper (const void *name, const void *wrapper)
{
  return strcmp (name, ((const LsVkWrapper *) wrapper)->name);
}

static const LsVkWrapper *
find_wrapper (const char *name)
{
  return bsearch (name, ls_vk_wrappers, ls_vk_n_wrappers, sizeof *ls_vk_wrappers,
                  compare_with_wrapper);
}

/* What the next layer lacks stays absent, and what the registry lacked is passed through. */
static PFN_vkVoidFunction
look_up_in_device (VkDevice device, const char *name)
{
  const LsVkWrapper *wrapper = find_wrapper (name);
  PFN_vkVoidFunction next;

  if (strcmp (name, "vkGetDeviceProcAddr") == 0)
    return (PFN_vkVoidFunction) look_up_in_device;
  next = ls_vk_find_device (device)->look_up (device, name);
  return next != NULL && wrapper != NULL && wrapper->is_of_device ? wrapper->function : next;
}

static PFN_vkVoidFunction
look_up_in_instance (VkInstance instance, const char *name)
{
  const LsVkWrapper *wrapper = find_wrapper (name);
  PFN_vkVoidFunction next;

  if (strcmp (name, "vkGetInstanceProcAddr") == 0)
    return (PFN_vkVoidFunction) look_up_in_instance;
  if (strcmp (name, "vkGetDeviceProcAddr") == 0)
    return (PFN_vkVoidFunction) look_up_in_device;
  if (strcmp (name, "vkCreateInstance") == 0 || strcmp (name, "vkCreateDevice") == 0)
    return wrapper->function;
  next = instance != NULL ? ls_vk_find_instance (instance)->look_up (instance, name) : NULL;
  return next != NULL && wrapper != NULL ? wrapper->function : next;
}

LS_VK_EXPORT VkResult
vkNegotiateLoaderLayerInterfaceVersion (VkNegotiateLayerInterface *pVersionStruct)
{
  if (pVersionStruct->loaderLayerInterfaceVersion < LOADER_INTERFACE_VERSION)
    return VK_ERROR_INITIALIZATION_FAILED;
  pVersionStruct->loaderLayerInterfaceVersion = LOADER_INTERFACE_VERSION;
  pVersionStruct->pfnGetInstanceProcAddr = look_up_in_instance;
  pVersionStruct->pfnGetDeviceProcAddr = look_up_in_device;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
  return VK_SUCCESS;
}
