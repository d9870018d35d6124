#include "app/record/vulkan/instance.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_GPUS 32
#define NVIDIA 0x10de
#define FNV_PRIME 16777619U

const char **
ls_vk_dup_extensions (const char *const *names, uint32_t *count, const char *const *more,
                      uint32_t n_more)
{
  const char **copy = calloc ((size_t) *count + n_more + 1, sizeof *copy);
  uint32_t n_names = *count;

  if (copy == NULL)
    return NULL;
  for (uint32_t i = 0; i < n_names; i++)
    copy[i] = names[i];
  for (uint32_t i = 0; i < n_more; i++)
    {
      bool is_there = false;

      for (uint32_t j = 0; j < n_names && !is_there; j++)
        is_there = strcmp (names[j], more[i]) == 0;
      if (!is_there)
        copy[(*count)++] = more[i];
    }
  return copy;
}

/* The extensions of a device that the layer uses depend on one of the instance. The loader offers
 * that whatever the drivers are. */
static VkResult
create_with_extension (PFN_vkCreateInstance create, const VkInstanceCreateInfo *info,
                       const VkAllocationCallbacks *allocator, VkInstance *handle)
{
  const char *own = VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME;
  VkInstanceCreateInfo extended = *info;
  const char **names = ls_vk_dup_extensions (info->ppEnabledExtensionNames,
                                             &extended.enabledExtensionCount, &own, 1);
  VkResult result;

  if (names == NULL)
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  extended.ppEnabledExtensionNames = names;
  result = create (&extended, allocator, handle);
  free (names);
  return result;
}

VkResult
ls_vk_create_instance (const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                       VkInstance *handle)
{
  VkLayerInstanceCreateInfo *link = ls_vk_find_loader_info (
      info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
  LsVkInstance *self;
  VkResult result;

  if (link == NULL)
    return VK_ERROR_INITIALIZATION_FAILED;
  self = ls_vk_owner_take (&ls_vk_instances, sizeof *self);
  if (self == NULL)
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  self->look_up = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  result = create_with_extension ((PFN_vkCreateInstance) self->look_up (NULL, "vkCreateInstance"),
                                  info, allocator, handle);
  if (result != VK_SUCCESS)
    {
      ls_vk_owner_give_back (&self->owner);
      return result;
    }
  self->handle = *handle;
  ls_vk_instance_publish (self);
  return VK_SUCCESS;
}

void
ls_vk_destroy_instance (VkInstance handle, const VkAllocationCallbacks *allocator)
{
  LsVkInstance *self;
  PFN_vkDestroyInstance destroy;

  if (handle == NULL)
    return;
  self = ls_vk_find_instance (handle);
  destroy = self->next.vkDestroyInstance;
  /* First, as another thread's new instance may get the same key. */
  ls_vk_owner_give_back (&self->owner);
  destroy (handle, allocator);
}

bool
ls_vk_gpu_has_extension (const LsVkInstance *self, VkPhysicalDevice gpu, const char *name)
{
  VkExtensionProperties *extensions;
  uint32_t count = 0;
  bool is_found = false;

  self->next.vkEnumerateDeviceExtensionProperties (gpu, NULL, &count, NULL);
  extensions = calloc (count + 1, sizeof *extensions);
  if (extensions != NULL
      && self->next.vkEnumerateDeviceExtensionProperties (gpu, NULL, &count, extensions)
             >= VK_SUCCESS)
    for (uint32_t i = 0; i < count && !is_found; i++)
      is_found = strcmp (extensions[i].extensionName, name) == 0;
  free (extensions);
  return is_found;
}

/* Returns the length. */
static size_t
describe_driver (const LsVkInstance *self, VkPhysicalDevice gpu,
                 const VkPhysicalDeviceProperties *properties, char *text, size_t size)
{
  VkPhysicalDeviceDriverProperties driver = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES };
  VkPhysicalDeviceProperties2 all = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver };
  uint32_t version = properties->driverVersion;
  uint32_t api = properties->apiVersion;

  if (self->next.vkGetPhysicalDeviceProperties2KHR != NULL
      && ls_vk_gpu_has_extension (self, gpu, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
    self->next.vkGetPhysicalDeviceProperties2KHR (gpu, &all);
  if (driver.driverInfo[0] == '\0' && properties->vendorID == NVIDIA)
    snprintf (driver.driverInfo, sizeof driver.driverInfo, "%u.%02u", version >> 22,
              version >> 14 & 0xff);
  else if (driver.driverInfo[0] == '\0')
    snprintf (driver.driverInfo, sizeof driver.driverInfo, "%u.%u.%u", version >> 22,
              VK_API_VERSION_MINOR (version), VK_API_VERSION_PATCH (version));
  snprintf (text, size, "%s%s%s, Vulkan %u.%u.%u", driver.driverName,
            driver.driverName[0] != '\0' ? " " : "", driver.driverInfo, VK_API_VERSION_MAJOR (api),
            VK_API_VERSION_MINOR (api), VK_API_VERSION_PATCH (api));
  return strlen (text);
}

static uint32_t
hash_text (const char *text)
{
  uint32_t hash = 0;

  for (; *text != '\0'; text++)
    hash = (hash ^ (unsigned char) *text) * FNV_PRIME;
  return hash;
}

/* The key comes from the name, as handles differ between instances. @models gets the hash of the
 * name at @index, and has those of the earlier GPUs. */
static uint64_t
write_gpu (const LsVkInstance *self, VkPhysicalDevice gpu, bool is_used, uint32_t *models,
           uint32_t index)
{
  char texts[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE + VK_MAX_DRIVER_NAME_SIZE
             + 2 * VK_MAX_DRIVER_INFO_SIZE];
  uint64_t fields[LS_N_GPU_FIELDS] = { [LS_GPU_FIELD_IS_USED] = is_used };
  VkPhysicalDeviceProperties properties;
  size_t size;

  self->next.vkGetPhysicalDeviceProperties (gpu, &properties);
  models[index] = hash_text (properties.deviceName);
  for (uint32_t i = 0; i < index; i++)
    fields[LS_GPU_FIELD_ORDINAL] += models[i] == models[index];
  fields[LS_GPU_FIELD_KEY] = LS_VK_KEY_TAG | fields[LS_GPU_FIELD_ORDINAL] << 32 | models[index];
  fields[LS_GPU_FIELD_TYPE] = properties.deviceType; /* LsGpuType has the same order */
  fields[LS_GPU_FIELD_VENDOR] = properties.vendorID;
  fields[LS_GPU_FIELD_DEVICE] = properties.deviceID;
  size = (size_t) snprintf (texts, sizeof texts, "%s", properties.deviceName) + 1;
  size += describe_driver (self, gpu, &properties, texts + size, sizeof texts - size);
  ls_inject_write (LS_ENTRY_GPU, ls_inject_now (), fields, LS_N_GPU_FIELDS, texts, size);
  return fields[LS_GPU_FIELD_KEY];
}

uint64_t
ls_vk_write_gpus (const LsVkInstance *self, VkPhysicalDevice used)
{
  VkPhysicalDevice gpus[MAX_GPUS];
  uint32_t models[MAX_GPUS + 1];
  uint32_t count = MAX_GPUS;
  uint64_t used_key = 0;

  if (self->next.vkEnumeratePhysicalDevices (self->handle, &count, gpus) < VK_SUCCESS)
    count = 0;
  for (uint32_t i = 0; i < count; i++)
    {
      uint64_t key = write_gpu (self, gpus[i], gpus[i] == used, models, i);

      used_key = gpus[i] == used ? key : used_key;
    }
  return used_key != 0 ? used_key : write_gpu (self, used, true, models, 0);
}
