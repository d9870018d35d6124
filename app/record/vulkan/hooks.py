"""What some wrappers do besides recording their call, in C. An alias shares its command's entry.

The code may use the command's parameters and `self`, its LsVkDevice. What comes before and after
is not part of the call's duration.
"""

from wrappers import Argument

_BEGIN_PASS = "ls_vk_begin_render_pass (self, commandBuffer, pRenderPassBegin, {});"
_END_PASS = "ls_vk_end_pass (self, commandBuffer);"
_COLLECT = "ls_vk_collect (self);"

BEFORE = {
    "vkCmdBeginDebugUtilsLabelEXT":
        "ls_vk_begin_label (self, commandBuffer, pLabelInfo->pLabelName);",
    "vkCmdBeginRenderPass": _BEGIN_PASS.format("contents"),
    "vkCmdBeginRenderPass2": _BEGIN_PASS.format("pSubpassBeginInfo->contents"),
    "vkCmdBeginRendering": "ls_vk_begin_rendering (self, commandBuffer, pRenderingInfo);",
    "vkCmdDebugMarkerBeginEXT":
        "ls_vk_begin_label (self, commandBuffer, pMarkerInfo->pMarkerName);",
    "vkCmdDebugMarkerInsertEXT": "ls_vk_write_label (LS_ENTRY_MARK, pMarkerInfo->pMarkerName);",
    "vkCmdExecuteCommands":
        "ls_vk_execute_commands (self, commandBuffer, commandBufferCount, pCommandBuffers);",
    "vkCmdInsertDebugUtilsLabelEXT": "ls_vk_write_label (LS_ENTRY_MARK, pLabelInfo->pLabelName);",
    "vkCmdNextSubpass": "ls_vk_next_subpass (self, commandBuffer, contents);",
    "vkCmdNextSubpass2": "ls_vk_next_subpass (self, commandBuffer, pSubpassBeginInfo->contents);",
    "vkDestroyCommandPool": "ls_vk_remove_pool (self, commandPool);",
    "vkDestroySwapchainKHR": "ls_vk_remove_swapchain (self, swapchain);",
    "vkEndCommandBuffer": "ls_vk_end_commands (self, commandBuffer);",
    "vkFreeCommandBuffers": "ls_vk_remove_commands (self, commandBufferCount, pCommandBuffers);",
    "vkQueueBeginDebugUtilsLabelEXT":
        "ls_vk_begin_queue_label (self, queue, pLabelInfo->pLabelName);",
    "vkQueueInsertDebugUtilsLabelEXT":
        "ls_vk_write_label (LS_ENTRY_MARK, pLabelInfo->pLabelName);",
    "vkResetCommandBuffer": "ls_vk_reset_commands (self, commandBuffer);",
    "vkResetCommandPool": "ls_vk_reset_pool (self, commandPool);",
}

# For a command that has a VkResult, only if that is VK_SUCCESS.
AFTER = {
    "vkAllocateCommandBuffers": "ls_vk_add_commands (self, pAllocateInfo, pCommandBuffers);",
    "vkBeginCommandBuffer": "ls_vk_begin_commands (self, commandBuffer, pBeginInfo);",
    "vkCmdDebugMarkerEndEXT": "ls_vk_end_label (self, commandBuffer);",
    "vkCmdEndDebugUtilsLabelEXT": "ls_vk_end_label (self, commandBuffer);",
    "vkCmdEndRenderPass": _END_PASS,
    "vkCmdEndRenderPass2": _END_PASS,
    "vkCmdEndRendering": _END_PASS,
    "vkCmdEndRendering2EXT": _END_PASS,
    "vkCmdEndRendering2KHR": _END_PASS,
    "vkCreateCommandPool": "ls_vk_add_pool (self, pCreateInfo, *pCommandPool);",
    "vkCreateRenderPass": "ls_vk_note_render_pass (self, pCreateInfo);",
    "vkCreateRenderPass2": "ls_vk_note_render_pass2 (self, pCreateInfo);",
    "vkCreateSwapchainKHR": "ls_vk_add_swapchain (self, *pSwapchain, pCreateInfo->surface);",
    "vkDebugMarkerSetObjectNameEXT":
        "ls_vk_name_object (self, (VkObjectType) pNameInfo->objectType, pNameInfo->object, "
        "pNameInfo->pObjectName);",
    "vkDeviceWaitIdle": _COLLECT,
    "vkGetDeviceQueue": "ls_vk_add_queue (self, *pQueue, queueFamilyIndex, queueIndex);",
    "vkGetDeviceQueue2":
        "ls_vk_add_queue (self, *pQueue, pQueueInfo->queueFamilyIndex, pQueueInfo->queueIndex);",
    "vkGetFenceStatus": _COLLECT,
    "vkQueueEndDebugUtilsLabelEXT": "ls_vk_end_queue_label (self, queue);",
    "vkQueueWaitIdle": _COLLECT,
    "vkSetDebugUtilsObjectNameEXT":
        "ls_vk_name_object (self, pNameInfo->objectType, pNameInfo->objectHandle, "
        "pNameInfo->pObjectName);",
    "vkWaitForFences": _COLLECT,
    "vkWaitSemaphores": _COLLECT,
}

AFTER_ANY_RESULT = {"vkQueuePresentKHR": "ls_vk_note_present (self, pPresentInfo, result);"}

# These are called instead of the next layer, with the same parameters.
REPLACEMENTS = {
    "vkCreateDevice": "ls_vk_create_device",
    "vkCreateInstance": "ls_vk_create_instance",
    "vkDestroyDevice": "ls_vk_destroy_device",
    "vkDestroyInstance": "ls_vk_destroy_instance",
}

# These also get the device, the next layer's function and a place for the call's correlation.
SUBMITTERS = {"vkQueueSubmit": "ls_vk_submit", "vkQueueSubmit2": "ls_vk_submit2"}


def _fields(pointer: str, *fields: str) -> list[Argument]:
    """Each field is "PATH:TYPE", and its key is the last word of the path."""
    pairs = [field.split(":") for field in fields]
    return [Argument(path.split(".")[-1], letter, f"{pointer}->{path}") for path, letter in pairs]


_AREA = ("renderArea.extent.width:u", "renderArea.extent.height:u")
_PASS = _fields("pRenderPassBegin", "renderPass:V", "framebuffer:V", *_AREA)

# Key arguments that lie behind a pointer which every valid call has.
DEEP_ARGUMENTS = {
    "vkAllocateCommandBuffers": _fields("pAllocateInfo", "level:i", "commandBufferCount:u"),
    "vkAllocateDescriptorSets": _fields("pAllocateInfo", "descriptorSetCount:u"),
    "vkAllocateMemory": _fields("pAllocateInfo", "allocationSize:u", "memoryTypeIndex:u"),
    "vkBeginCommandBuffer": _fields("pBeginInfo", "flags:x"),
    "vkCmdBeginRenderPass": _PASS,
    "vkCmdBeginRenderPass2": _PASS,
    "vkCmdBeginRendering": _fields("pRenderingInfo", "flags:x", "colorAttachmentCount:u", *_AREA),
    "vkCreateBuffer": _fields("pCreateInfo", "size:u", "usage:x"),
    "vkCreateImage": _fields(
        "pCreateInfo", "format:i", "extent.width:u", "extent.height:u", "mipLevels:u", "usage:x"
    ),
    "vkCreateShaderModule": _fields("pCreateInfo", "codeSize:u"),
    "vkCreateSwapchainKHR": _fields(
        "pCreateInfo", "imageExtent.width:u", "imageExtent.height:u", "minImageCount:u",
        "presentMode:i"
    ),
    "vkQueuePresentKHR": _fields("pPresentInfo", "swapchainCount:u"),
    "vkWaitForFences": [Argument("fence", "V", "fenceCount > 0 ? pFences[0] : VK_NULL_HANDLE")],
}
