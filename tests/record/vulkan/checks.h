/* What the tests of the layer share. */
#pragma once

#include "tests/record/recording.h"

#define LAVAPIPE "/usr/share/vulkan/icd.d/lvp_icd*.json"
#define SWIFTSHADER "/usr/lib/chromium/vk_swiftshader_icd.json"
#define VALIDATION "VK_LAYER_KHRONOS_validation"
#define MOCK "VK_LAYER_LANESCOPE_mock"

/* FALSE, and the test is skipped, if the driver is missing. */
gboolean choose_driver (const char *pattern, const char *layers);
void assert_went_well (const LsCapture *capture, const char *messages);

void add_steering_tests (void);
