/* The program that experiments and per-draw detail are tried on. */
#pragma once

#include "canvas.h"
#include "expect.h"
#include "scenes.h"

extern Canvas canvas;
extern bool is_es;

/* It draws a quad over the viewport in the colour that @body gives to "colour". The body has "at",
 * which runs from 0 to 1, and the sampler "image". The program is left in use. */
GLuint make_program (const char *name, const char *body);
void draw_quad (void);

/* It counts its runs in the storage buffer that is left bound, N_LOCAL_RUNS for each group. */
GLuint make_counter (void);

void play_no_draws (void);
void play_tiny_scissor (void);
void play_tiny_textures (void);
void play_legacy (void);
void play_from_start (void);
