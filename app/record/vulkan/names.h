/* The names that a program gives to objects and labels. */
#pragma once

#include "app/record/vulkan/dispatch.h"

#define LS_VK_NAME_SPACE 'V' /* as in the descriptions of the calls */

/* The texts of a record. Each may be NULL. */
typedef const char *LsVkTexts[3];

/* Shared, since work may be read back long after its command buffer is gone. */
typedef struct
{
  _Atomic uint32_t n_references;
  char text[];
} LsVkName;

/* NULL stands for no name in all of these. */
LsVkName *ls_vk_name_new (const char *text);
LsVkName *ls_vk_name_ref (LsVkName *self);
void ls_vk_name_unref (LsVkName *self);

/* Only for the kinds of object that GPU work is named after. */
LsVkName *ls_vk_acquire_name (LsVkDevice *device, uint64_t handle);

void ls_vk_name_object (LsVkDevice *device, VkObjectType type, uint64_t handle, const char *text);
void ls_vk_forget_name (LsVkDevice *device, uint64_t handle);

/* A label or mark in the calling thread's lane. @text may be NULL. */
void ls_vk_write_label (LsEntryKind kind, const char *text);
void ls_vk_write_notice (const char *text);
void ls_vk_write_with_texts (LsEntryKind kind, int64_t time_ns, const uint64_t *numbers,
                             size_t n_numbers, const LsVkTexts texts);
