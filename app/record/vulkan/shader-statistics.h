/* What a driver's compiler says of a pipeline, through VK_KHR_pipeline_executable_properties. */
#pragma once

#include "app/record/vulkan/dispatch.h"

/* For a pipeline that was made to capture them. FALSE if the driver gave none. */
bool ls_vk_write_shader_statistics (const LsVkDevice *device, VkPipeline pipeline);
