/* Scenes that switch an experiment on and off, and check their pixels and their state. */
#include <string.h>

#include "subject.h"

#define BLACK 0x000000U
#define WHITE 0xffffffU
#define WHITE_BODY "colour = vec4 (1);"
#define IMAGE_BODY "colour = texture (image, at);"
#define N_LEVELS 3
#define IMAGE_PX 4
#define N_PATIENT_FRAMES 5

static const GLuint level_colours[N_LEVELS] = { 0x0000ff, 0x00ff00, 0xff0000 };

static void
switch_to (LsExperiment experiment)
{
  order (experiment);
  canvas_swap (&canvas);
}

static GLuint
read_pixel (int x, int y)
{
  GLuint pixel = 0;

  glReadPixels (x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
  return pixel & WHITE;
}

static GLuint
read_middle (void)
{
  return read_pixel (CANVAS_PX / 2, CANVAS_PX / 2);
}

/* Returns the colour in the middle. */
static GLuint
paint (void)
{
  glClear (GL_COLOR_BUFFER_BIT);
  draw_quad ();
  return read_middle ();
}

static GLuint
read_word (GLenum target, GLintptr index)
{
  GLuint word;

  glMemoryBarrier (GL_ALL_BARRIER_BITS);
  word = *(const GLuint *) glMapBufferRange (target, index * (GLintptr) sizeof word, sizeof word,
                                             GL_MAP_READ_BIT);
  glUnmapBuffer (target);
  return word;
}

static void
check_feedback (void)
{
  const GLuint zeros[6] = { 0 };
  GLuint buffer;

  glGenBuffers (1, &buffer);
  glBindBufferBase (GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  glBufferData (GL_TRANSFORM_FEEDBACK_BUFFER, sizeof zeros, zeros, GL_DYNAMIC_READ);
  glBeginTransformFeedback (GL_TRIANGLES);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  glEndTransformFeedback ();
  EXPECT (read_word (GL_TRANSFORM_FEEDBACK_BUFFER, 2) != 0);
  EXPECT (read_pixel (1, 1) == BLACK);
}

void
play_no_draws (void)
{
  GLuint counter = make_counter ();
  GLuint white = make_program ("White", WHITE_BODY);

  EXPECT (paint () == WHITE);
  switch_to (LS_EXPERIMENT_NO_DRAWS);
  EXPECT (paint () == BLACK);
  check_feedback ();
  glUseProgram (counter);
  glDispatchCompute (1, 1, 1);
  EXPECT (read_word (GL_SHADER_STORAGE_BUFFER, 0) == 0);

  switch_to (LS_EXPERIMENT_NONE);
  glDispatchCompute (1, 1, 1);
  EXPECT (read_word (GL_SHADER_STORAGE_BUFFER, 0) == N_LOCAL_RUNS);
  glUseProgram (white);
  EXPECT (paint () == WHITE);
}

static bool
has_scissor (GLuint index, const GLint *expected)
{
  GLint box[4] = { 0 };

  if (index == 0)
    glGetIntegerv (GL_SCISSOR_BOX, box);
  else
    glGetIntegeri_v (GL_SCISSOR_BOX, index, box);
  return memcmp (box, expected, sizeof box) == 0;
}

static void
check_scissor_array (void)
{
  const GLint second[] = { 1, 2, 3, 4 };

  switch_to (LS_EXPERIMENT_TINY_SCISSOR);
  draw_quad ();
  glScissorIndexedv (1, second);
  glDisablei (GL_SCISSOR_TEST, 1);
  draw_quad ();
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (has_scissor (1, second) && !glIsEnabledi (GL_SCISSOR_TEST, 1)
          && glIsEnabledi (GL_SCISSOR_TEST, 2));
}

void
play_tiny_scissor (void)
{
  const GLint whole[] = { 0, 0, CANVAS_PX, CANVAS_PX }, own[] = { 10, 20, 30, 40 };

  make_program ("White", WHITE_BODY);
  EXPECT (paint () == WHITE);
  glEnable (0);
  switch_to (LS_EXPERIMENT_TINY_SCISSOR);
  /* The clear after a draw is still whole. */
  draw_quad ();
  EXPECT (paint () == BLACK && read_pixel (0, 0) == WHITE && read_pixel (1, 0) == BLACK);
  EXPECT (!glIsEnabled (GL_SCISSOR_TEST));
  draw_quad ();
  EXPECT (has_scissor (0, whole) && glGetError () == GL_INVALID_ENUM);

  draw_quad ();
  glScissor (own[0], own[1], own[2], own[3]);
  draw_quad ();
  glEnable (GL_SCISSOR_TEST);
  paint ();
  EXPECT (read_pixel (10, 20) == WHITE && read_pixel (11, 21) == BLACK);

  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (paint () == BLACK && read_pixel (39, 59) == WHITE && has_scissor (0, own));
  if (!is_es)
    check_scissor_array ();
}

/* It is left bound. Drawn over the canvas it is magnified, and so shows its first level. */
static GLuint
make_texture (int n_levels)
{
  GLuint texture, texels[IMAGE_PX * IMAGE_PX];

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  for (int level = 0; level < n_levels; level++)
    {
      for (int i = 0; i < IMAGE_PX * IMAGE_PX; i++)
        texels[i] = level_colours[level];
      glTexImage2D (GL_TEXTURE_2D, level, GL_RGBA, IMAGE_PX >> level, IMAGE_PX >> level, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, texels);
    }
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, n_levels - 1);
  return texture;
}

static float
get_least_lod (void)
{
  float lod = 0;

  glGetTexParameterfv (GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, &lod);
  return lod;
}

static void
check_sampler (void)
{
  GLuint sampler;
  GLint lod = 0;

  glGenSamplers (1, &sampler);
  switch_to (LS_EXPERIMENT_TINY_TEXTURES);
  draw_quad ();
  glBindSampler (0, sampler);
  EXPECT (paint () == level_colours[N_LEVELS - 1]);
  glGetSamplerParameteriv (sampler, GL_TEXTURE_MIN_LOD, &lod);
  EXPECT (lod == -1000 && paint () == level_colours[N_LEVELS - 1]);
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (paint () == level_colours[0]);
}

void
play_tiny_textures (void)
{
  GLuint older = make_texture (N_LEVELS);
  GLuint newer, deleted;
  GLint unit = 0;

  make_program ("Image", IMAGE_BODY);
  EXPECT (paint () == level_colours[0]);
  glActiveTexture (GL_TEXTURE3);
  switch_to (LS_EXPERIMENT_TINY_TEXTURES);
  EXPECT (paint () == level_colours[N_LEVELS - 1]);
  glGetIntegerv (GL_ACTIVE_TEXTURE, &unit);
  EXPECT (unit == GL_TEXTURE3);
  glActiveTexture (GL_TEXTURE0);
  EXPECT (get_least_lod () == -1000 && paint () == level_colours[N_LEVELS - 1]);

  deleted = make_texture (2);
  EXPECT (paint () == level_colours[1]);
  glDeleteTextures (1, &deleted);
  newer = make_texture (N_LEVELS);
  draw_quad ();
  glTexParameterf (GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 1);
  EXPECT (paint () == level_colours[N_LEVELS - 1]);
  glBindTexture (GL_TEXTURE_2D, older);
  for (int i = 0; i < N_PATIENT_FRAMES; i++)
    {
      draw_quad ();
      canvas_swap (&canvas);
    }

  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (paint () == level_colours[0] && !glIsTexture (deleted));
  glBindTexture (GL_TEXTURE_2D, newer);
  EXPECT (paint () == level_colours[1]);
  check_sampler ();
}

static GLuint
paint_list (GLuint list)
{
  glClear (GL_COLOR_BUFFER_BIT);
  glCallList (list);
  return read_middle ();
}

static void
draw_vertices (void)
{
  glBegin (GL_TRIANGLES);
  glVertex2f (-1, -1);
  glVertex2f (3, -1);
  glVertex2f (-1, 3);
  glEnd ();
}

/* A list that is made during an experiment is whole afterwards, and the state in one is set. */
void
play_legacy (void)
{
  GLint model = 0;

  switch_to (LS_EXPERIMENT_NO_DRAWS);
  glClear (GL_COLOR_BUFFER_BIT);
  draw_vertices ();
  EXPECT (read_middle () == BLACK);
  glNewList (1, GL_COMPILE);
  glShadeModel (GL_FLAT);
  glRectf (-1, -1, 1, 1);
  glEndList ();
  EXPECT (paint_list (1) == BLACK);
  glGetIntegerv (GL_SHADE_MODEL, &model);
  EXPECT (model == GL_FLAT);

  switch_to (LS_EXPERIMENT_TINY_SCISSOR);
  EXPECT (paint_list (1) == BLACK && read_pixel (0, 0) == WHITE);
  glPushAttrib (GL_ALL_ATTRIB_BITS);
  draw_vertices ();
  glPopAttrib ();
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (paint_list (1) == WHITE && !glIsEnabled (GL_SCISSOR_TEST));

  glNewList (2, GL_COMPILE);
  glEnable (GL_SCISSOR_TEST);
  glEndList ();
  switch_to (LS_EXPERIMENT_TINY_SCISSOR);
  draw_vertices ();
  glCallList (2);
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (glIsEnabled (GL_SCISSOR_TEST));
}

/* Begins under no-draws, and goes on to those that it gives nothing to act on, or not at first. */
void
play_from_start (void)
{
  make_texture (1);
  make_program ("Image", IMAGE_BODY);
  EXPECT (paint () == BLACK);
  for (LsExperiment i = LS_EXPERIMENT_TINY_TEXTURES; i <= LS_EXPERIMENT_NO_VSYNC; i++)
    for (int j = 0; j < N_PATIENT_FRAMES; j++)
      {
        switch_to (i);
        EXPECT (paint () == level_colours[0]);
      }
  for (int i = 0; i < N_PATIENT_FRAMES; i++)
    switch_to (LS_EXPERIMENT_TINY_TEXTURES);
  make_texture (2);
  EXPECT (paint () == level_colours[1]);
}
