/* What the tests of OpenGL's recording share. */
#pragma once

#include "tests/record/gl/scenes.h"
#include "tests/record/recording.h"

/* Under this name, the driver is treated as a GPU's. */
#define AS_A_GPU "force_gl_renderer=Quadro"

void ls_test_add_driver_tests (void);
void ls_test_add_preload_tests (void);
void ls_test_add_steering_tests (void);

/* Skips the test if not. @system is as in canvas.h. */
gboolean ls_test_has_driver (const char *system);

/* The events of that name in lanes of that kind, as LsLocatedEvent. */
GArray *ls_test_list_named (const LsCapture *capture, LsLaneKind kind, const char *name);
guint ls_test_count_named (const LsCapture *capture, LsLaneKind kind, const char *name);
guint ls_test_count_lanes (const LsCapture *capture, LsLaneKind kind);

/* Asserts that the arguments of the call at @index among those of that name hold @json, which has
 * ' for ". */
void ls_test_assert_arguments (const LsCapture *capture, const char *name, guint index,
                               const char *json);

/* Asserts that @count calls of that name are each linked to a job, and returns the jobs. */
GArray *ls_test_assert_jobs (const LsCapture *capture, const char *call, guint count);
