/* Vulkan's types. The few that it borrows from window systems are declared here, so that the layer
 * builds without their headers. */
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

typedef struct _XDisplay Display;
typedef unsigned long Window;
typedef unsigned long VisualID;
typedef unsigned long RROutput;
typedef struct xcb_connection_t xcb_connection_t;
typedef uint32_t xcb_window_t;
typedef uint32_t xcb_visualid_t;
struct wl_display;
struct wl_surface;

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>
#include <vulkan/vulkan_xlib_xrandr.h>

/* The loader opens a layer privately, so its symbols replace nobody's. They are exported to keep
 * their names in a stripped library, for the stacks of samples. */
#define LS_VK_EXPORT __attribute__ ((visibility ("default")))

/* The first structure of @type in the @chain of a pNext, or NULL. */
static inline const void *
ls_vk_find_structure (const void *chain, VkStructureType type)
{
  const VkBaseInStructure *structure = chain;

  while (structure != NULL && structure->sType != type)
    structure = structure->pNext;
  return structure;
}
