/* All that the generated wrappers call; hooks.py says when. */
#pragma once

#include "app/record/vulkan/command-buffers.h"
#include "app/record/vulkan/device.h"
#include "app/record/vulkan/draws.h"
#include "app/record/vulkan/instance.h"
#include "app/record/vulkan/passes.h"
#include "app/record/vulkan/pipelines.h"
#include "app/record/vulkan/present.h"
#include "app/record/vulkan/queues.h"
#include "app/record/vulkan/samplers.h"
#include "app/record/vulkan/submit.h"
