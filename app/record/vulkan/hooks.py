"""What some wrappers do besides recording their call, in C. An alias shares its command's entry.

The code may use the command's parameters and `self`, its LsVkDevice. What comes before and after
is not part of the call's duration.
"""

from wrappers import Argument

_BEGIN_PASS = "ls_vk_begin_render_pass (self, commandBuffer, pRenderPassBegin, {});"
_END_PASS = "ls_vk_end_pass (self, commandBuffer);"
_COLLECT = "ls_vk_collect (self);"
_BINDINGS = "ls_vk_note_graphics_bindings (self, commandBuffer);"
_DESCRIPTORS = f"if (pipelineBindPoint == VK_PIPELINE_BIND_POINT_GRAPHICS) {_BINDINGS}"
_QUERY = "ls_vk_note_query (self, commandBuffer, queryPool, {});"
_SCISSORS = (
    "VkRect2D room[LS_VK_MAX_SCISSORS]; "
    "pScissors = ls_vk_steer_scissors (self, commandBuffer, scissorCount, pScissors, room);"
)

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
    "vkCmdSetScissor": _SCISSORS,
    "vkCmdSetScissorWithCount": _SCISSORS,
    "vkDestroyCommandPool": "ls_vk_remove_pool (self, commandPool);",
    "vkDestroyPipeline": "ls_vk_remove_pipeline (self, pipeline);",
    "vkDestroyQueryPool": "ls_vk_remove_query_pool (self, queryPool);",
    "vkDestroySampler": "ls_vk_remove_sampler (self, sampler);",
    "vkDestroySwapchainKHR": "ls_vk_remove_swapchain (self, swapchain);",
    "vkEndCommandBuffer": "ls_vk_end_commands (self, commandBuffer);",
    "vkFreeCommandBuffers": "ls_vk_remove_commands (self, commandBufferCount, pCommandBuffers);",
    "vkQueueBeginDebugUtilsLabelEXT":
        "ls_vk_begin_queue_label (self, queue, pLabelInfo->pLabelName);",
    "vkQueueInsertDebugUtilsLabelEXT":
        "ls_vk_write_label (LS_ENTRY_MARK, pLabelInfo->pLabelName);",
    "vkQueueSubmit": "ls_vk_check_batches (self, submitCount, pSubmits);",
    "vkQueueSubmit2": "ls_vk_check_batches2 (self, submitCount, pSubmits);",
    "vkResetCommandBuffer": "ls_vk_reset_commands (self, commandBuffer);",
    "vkResetCommandPool": "ls_vk_reset_pool (self, commandPool);",
}

# For a command that has a VkResult, only if that is VK_SUCCESS.
AFTER = {
    "vkAllocateCommandBuffers": "ls_vk_add_commands (self, pAllocateInfo, pCommandBuffers);",
    "vkBeginCommandBuffer": "ls_vk_begin_commands (self, commandBuffer, pBeginInfo);",
    "vkCmdBeginQuery": _QUERY.format("true"),
    "vkCmdBeginQueryIndexedEXT": _QUERY.format("true"),
    "vkCmdBindDescriptorSets": _DESCRIPTORS,
    "vkCmdBindPipeline": "ls_vk_bind_pipeline (self, commandBuffer, pipelineBindPoint, pipeline);",
    "vkCmdDebugMarkerEndEXT": "ls_vk_end_label (self, commandBuffer);",
    "vkCmdEndDebugUtilsLabelEXT": "ls_vk_end_label (self, commandBuffer);",
    "vkCmdEndQuery": _QUERY.format("false"),
    "vkCmdEndQueryIndexedEXT": _QUERY.format("false"),
    "vkCmdEndRenderPass": _END_PASS,
    "vkCmdEndRenderPass2": _END_PASS,
    "vkCmdEndRendering": _END_PASS,
    "vkCmdEndRendering2EXT": _END_PASS,
    "vkCmdEndRendering2KHR": _END_PASS,
    "vkCmdPushConstants": f"if (stageFlags & VK_SHADER_STAGE_ALL_GRAPHICS) {_BINDINGS}",
    "vkCmdPushDescriptorSet": _DESCRIPTORS,
    "vkCmdPushDescriptorSetKHR": _DESCRIPTORS,
    "vkCmdPushDescriptorSetWithTemplate": _BINDINGS,
    "vkCmdPushDescriptorSetWithTemplateKHR": _BINDINGS,
    "vkCreateCommandPool": "ls_vk_add_pool (self, pCreateInfo, *pCommandPool);",
    "vkCreateImage": "ls_vk_note_image (self, pCreateInfo);",
    "vkCreateQueryPool": "ls_vk_add_query_pool (self, pCreateInfo, *pQueryPool);",
    "vkCreateRenderPass": "ls_vk_note_render_pass (self, pCreateInfo);",
    "vkCreateRenderPass2": "ls_vk_note_render_pass2 (self, pCreateInfo);",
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

# These get the device and the next layer's function before those.
ALTERERS = {
    "vkCreateComputePipelines": "ls_vk_create_compute_pipelines",
    "vkCreateGraphicsPipelines": "ls_vk_create_graphics_pipelines",
    "vkCreateSampler": "ls_vk_create_sampler",
    "vkCreateSwapchainKHR": "ls_vk_create_swapchain",
}

# These also get a place for the call's correlation.
SUBMITTERS = {"vkQueueSubmit": "ls_vk_submit", "vkQueueSubmit2": "ls_vk_submit2"}

# By the start of a command's name; the first that fits counts.
_DRAW_KINDS = {
    "vkCmdDrawMeshTasks": "LS_VK_DRAW_MESHES",
    "vkCmdDrawCluster": "LS_VK_DRAW_MESHES",
    "vkCmdDraw": "LS_VK_DRAW_VERTICES",
    "vkCmdDispatch": "LS_VK_DRAW_DISPATCH",
    "vkCmdTraceRays": "LS_VK_DRAW_RAYS",
}


def get_draw_kind(name: str) -> str | None:
    """The LsVkDrawKind of a command that draws or dispatches."""
    return next((kind for start, kind in _DRAW_KINDS.items() if name.startswith(start)), None)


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
