/* A made-up recording of 30 frames, of which two may be detailed. Each is one job with a dispatch
 * of 0.5 ms; the pass "Shadows" with two draws of 0.5 ms; and a pass without a name, in which three
 * draws of the pipeline "Water" follow one of 0.5 ms. Its command buffer is recorded once. */
#pragma once

#include "tests/record/recording.h"

#define US G_GINT64_CONSTANT (1000)
#define LS_SCENE_FIRST_DETAILED 10

typedef struct
{
  gint64 water_us[3];
  guint64 vertices; /* these two: of each draw of the water, into 100 by 100 pixels */
  guint64 fragments;
  gint64 idle_us; /* of the GPU, in each frame */
  gboolean lacks_detail;
} LsDrawScene;

extern const LsDrawScene ls_draw_scene_usual;

LsJournal *ls_draw_scene_write (const LsDrawScene *scene);
LsCapture *ls_draw_scene_load (const LsDrawScene *scene);
/* Returns the path of a .lanes file. */
char *ls_draw_scene_save (const LsDrawScene *scene);
