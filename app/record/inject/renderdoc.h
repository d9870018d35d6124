/* Has RenderDoc, which sits between the program and this library, capture the chosen frames. */
#pragma once

#include <stdbool.h>

#include "app/record/inject/ring.h"

/* What the names of RenderDoc's files start with, until the recorder has named them. */
#define LS_RENDERDOC_STEM_VARIABLE "LANESCOPE_RENDERDOC_STEM"

/* With OpenGL, RenderDoc starts and ends its captures before it passes a present on; with Vulkan,
 * after. The OpenGL library defines this as true. */
extern bool ls_renderdoc_acts_before_present;

/* After the present that ends @frame. Any thread. */
void ls_renderdoc_end_frame (const LsRingOrders *orders, uint32_t frame);
