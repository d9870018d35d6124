/* Draws on a real driver. usage: painter SYSTEM BINDING SCENE, with the first two as in canvas.h */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "canvas.h"
#include "scenes.h"

#define TEXTURE 7
#define N_LAYERS 60
#define N_BURSTS 51
#define BURST_CALLS 20000
#define BURST_PAUSE_US 20000

static void
play_nothing (const Canvas *canvas)
{
  puts ((const char *) api.glGetString (GL_RENDERER));
}

static void
play_frames (const Canvas *canvas)
{
  const GLuint texture = TEXTURE;

  api.glBindTexture (GL_TEXTURE_2D, texture);
  api.glObjectLabel (GL_TEXTURE, texture, 6, "Bricks and more");
  api.glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  for (int i = 0; i < N_SWAPS; i++)
    {
      api.glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Scene");
      api.glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      api.glPopDebugGroup ();
      api.glDebugMessageInsert (GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                                GL_DEBUG_SEVERITY_LOW, -1, "Halfway");
      api.glBindTexture (GL_TEXTURE_2D, texture);
      api.glDrawArrays (GL_LINES, 0, 2);
      canvas_swap (canvas);
    }
  api.glDeleteTextures (1, &texture);
  api.glBindTexture (GL_TEXTURE_2D, texture);
  if (api.glGetError () != GL_NO_ERROR)
    abort ();
}

static void *
run_thread (void *data)
{
  /* The second context takes the place of the first. */
  for (int i = 0; i < 2; i++)
    {
      Canvas canvas = canvas_open ();

      play_frames (&canvas);
      canvas_close (&canvas);
    }
  return NULL;
}

static void
play_threads (const Canvas *canvas)
{
  pthread_t thread;

  api.glClear (GL_COLOR_BUFFER_BIT);
  pthread_create (&thread, NULL, run_thread, NULL);
  play_frames (canvas);
  pthread_join (thread, NULL);
}

static void
draw_layers (int count)
{
  api.glEnable (GL_BLEND);
  api.glBlendFunc (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (int i = 0; i < count; i++)
    {
      api.glColor4f ((float) (i % 3) / 2, (float) (i % 5) / 4, 1, 0.25F);
      api.glRectf (-1, -1, 1, 1);
    }
}

static unsigned
read_pixel (void)
{
  unsigned pixel = 0;

  api.glReadPixels (1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
  return pixel;
}

/* The frames vary, so that no rate looks like a cap. */
static void
play_readback (const Canvas *canvas)
{
  for (int i = 0; i < 2 * N_SWAPS; i++)
    {
      draw_layers (N_LAYERS * (1 + i % 3));
      read_pixel ();
      think (CLOCK_THREAD_CPUTIME_ID, (int64_t) THINKING_NS * (1 + i % 2));
      draw_layers (1);
      canvas_swap (canvas);
    }
}

static void
play_thinking (const Canvas *canvas)
{
  for (int i = 0; i < N_SWAPS; i++)
    {
      draw_layers (1);
      think (CLOCK_THREAD_CPUTIME_ID, THINKING_NS);
      canvas_swap (canvas);
    }
}

static void
draw_in_groups (const char *name, int depth)
{
  for (int i = 0; i < depth; i++)
    api.glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
  api.glClear (GL_COLOR_BUFFER_BIT);
  for (int i = 0; i < depth; i++)
    api.glPopDebugGroup ();
}

static void
play_groups (const Canvas *canvas)
{
  api.glPopDebugGroup ();
  draw_in_groups ("Nested", N_NESTED_GROUPS);
  for (int i = 0; i < N_GROUPS_IN_A_ROW; i++)
    draw_in_groups ("In a row", 1);
  api.glFinish ();
  draw_in_groups ("Last", 1);
}

static void
print_after_lists (const Canvas *canvas)
{
  api.glNewList (1, GL_COMPILE);
  api.glVertex2f (-1, -1);
  api.glVertex2f (1, -1);
  api.glVertex2f (-1, 1);
  canvas_swap (canvas);
  api.glEndList ();
  canvas_swap (canvas);
  api.glBegin (GL_TRIANGLES);
  api.glCallList (1);
  api.glEnd ();
  printf ("list: error %x, pixel %x\n", api.glGetError (), read_pixel ());
}

static void
print_after_query_buffer (const Canvas *canvas)
{
  GLuint content[2] = { 1, 2 };
  GLint binding = 0;

  api.glBindBuffer (GL_QUERY_BUFFER, 1);
  api.glBufferData (GL_QUERY_BUFFER, sizeof content, content, GL_DYNAMIC_READ);
  draw_layers (1);
  api.glFinish ();
  api.glGetIntegerv (GL_QUERY_BUFFER_BINDING, &binding);
  api.glGetBufferSubData (GL_QUERY_BUFFER, 0, sizeof content, content);
  api.glBindBuffer (GL_QUERY_BUFFER, 0);
  printf ("buffer: error %x, bound %d, holds %u %u\n", api.glGetError (), binding, content[0],
          content[1]);
}

/* Prints all that a recorder's own queries could disturb. */
static void
play_state (const Canvas *canvas)
{
  GLuint n_samples = 0;

  api.glEnable (0);
  api.glClear (GL_COLOR_BUFFER_BIT);
  draw_layers (1);
  canvas_swap (canvas);
  printf ("pending: error %x, query %d\n", api.glGetError (), api.glIsQuery (1));

  api.glBeginQuery (GL_SAMPLES_PASSED, 1);
  api.glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Counted");
  draw_layers (2);
  api.glPopDebugGroup ();
  api.glEndQuery (GL_SAMPLES_PASSED);
  api.glGetQueryObjectuiv (1, GL_QUERY_RESULT, &n_samples);
  printf ("query: error %x, samples %u\n", api.glGetError (), n_samples);
  print_after_lists (canvas);
  print_after_query_buffer (canvas);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const int64_t *) a > *(const int64_t *) b)
         - (*(const int64_t *) a < *(const int64_t *) b);
}

/* Prints the nanoseconds of a trivial call. The pauses let a recorder keep up, since a call that it
 * drops costs less. */
static void
play_calls (const Canvas *canvas)
{
  int64_t times_ns[N_BURSTS];

  for (int i = 0; i < N_BURSTS; i++)
    {
      int64_t start_ns = read_clock (CLOCK_THREAD_CPUTIME_ID);

      for (int j = 0; j < BURST_CALLS; j++)
        api.glStencilMask (1);
      times_ns[i] = read_clock (CLOCK_THREAD_CPUTIME_ID) - start_ns;
      usleep (BURST_PAUSE_US);
    }
  qsort (times_ns, N_BURSTS, sizeof *times_ns, compare_times);
  printf ("%.1f\n", (double) times_ns[N_BURSTS >> 1] / BURST_CALLS);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*play) (const Canvas *canvas);
  } scenes[] = {
    { "calls", play_calls },       { "frames", play_frames },     { "groups", play_groups },
    { "nothing", play_nothing },   { "readback", play_readback }, { "state", play_state },
    { "thinking", play_thinking }, { "threads", play_threads },
  };

  for (size_t i = 0; argc == 4 && i < sizeof scenes / sizeof *scenes; i++)
    if (strcmp (argv[3], scenes[i].name) == 0)
      {
        Canvas canvas;

        canvas_load (argv[1], argv[2]);
        canvas = canvas_open ();
        scenes[i].play (&canvas);
        canvas_close (&canvas);
        return EXIT_SUCCESS;
      }
  fputs ("usage: painter egl|es|glx linked|dlsym|address|PLUG-IN SCENE\n", stderr);
  return EXIT_FAILURE;
}
