/* A walk through falling snow, with a planted stutter: see docs/tour.md.
 *
 * usage: snowfall [--prefetch] [--frames N] */
#define GL_GLEXT_PROTOTYPES

#include <EGL/egl.h>
#include <GL/gl.h>
#include <X11/Xlib.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Keeps a function in the call stacks of an optimized build. */
#if __has_attribute(noipa)
#define STEP __attribute__ ((noipa))
#else
#define STEP __attribute__ ((noinline))
#endif

#define TILE_WIDTH_PX 480
#define TILE_HEIGHT_PX 270
#define WINDOW_WIDTH_PX 720
#define WINDOW_HEIGHT_PX 405
#define FRAME_NS 16666667
#define SECOND_NS 1000000000
#define FRAMES_PER_TILE 45
#define N_TILES 2 /* on screen */
#define N_OCTAVES 12
#define N_FLAKES 3000
#define USAGE_STATUS 2

/* A stretch of landscape as wide as the window. */
typedef struct
{
  int number;
  uint8_t pixels[TILE_HEIGHT_PX][TILE_WIDTH_PX][4];
} Tile;

typedef struct
{
  Display *x11;
  EGLDisplay display;
  EGLSurface surface;
  GLuint textures[N_TILES];
  float flakes[N_FLAKES][2];
  Tile tile; /* the loader's, while there is one */
  pthread_t loader;
  bool has_loader;
  bool prefetches;
  long frame;
  int64_t due_ns;
} Game;

static float
hash (int x, int y)
{
  uint32_t bits = (uint32_t) x * 374761393U + (uint32_t) y * 668265263U;

  bits = (bits ^ bits >> 13) * 1274126177U;
  return (float) (bits >> 8) / (1 << 24);
}

static float
mix (float from, float to, float share)
{
  return from + (to - from) * share;
}

/* From 0 to 1, for coordinates that are not negative. */
static STEP float
fractal_noise (float x, float y)
{
  float sum = 0;

  for (int octave = 0; octave < N_OCTAVES; octave++)
    {
      float scale = (float) (1 << octave);
      int column = (int) (x * scale);
      int row = (int) (y * scale);
      float across = x * scale - (float) column;
      float below = mix (hash (column, row), hash (column + 1, row), across);
      float above = mix (hash (column, row + 1), hash (column + 1, row + 1), across);

      sum += mix (below, above, y * scale - (float) row) / scale / 2;
    }
  return sum;
}

static STEP void
generate_tile (Tile *tile)
{
  for (int column = 0; column < TILE_WIDTH_PX; column++)
    {
      float x = 2 * ((float) (tile->number % 1000) + (float) column / TILE_WIDTH_PX);
      float ridge = 0.8F * fractal_noise (x, 0);

      for (int row = 0; row < TILE_HEIGHT_PX; row++)
        {
          float y = (float) row / TILE_HEIGHT_PX;
          float rock = fractal_noise (8 * x, 8 * y);
          float light =
              0.5F + 3 * (fractal_noise (6 * x + 0.1F, 4 * y) - fractal_noise (6 * x, 4 * y));
          float shade = y + rock / 4 > ridge ? 215 + 40 * light : 30 + 120 * light;
          uint8_t *pixel = tile->pixels[row][column];

          memset (pixel, (int) fminf (fmaxf (shade, 0), UINT8_MAX), 3);
          pixel[3] = y < ridge ? UINT8_MAX : 0;
        }
    }
}

static void *
run_loader (void *tile)
{
  pthread_setname_np (pthread_self (), "loader");
  generate_tile (tile);
  return NULL;
}

/* The stutter: unless a loader has done it ahead of time, the frame waits for generate_tile(). */
static STEP void
load_tile (Game *game, int number)
{
  glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Load tile");
  if (game->has_loader)
    pthread_join (game->loader, NULL);
  else
    {
      game->tile.number = number;
      generate_tile (&game->tile);
    }
  glBindTexture (GL_TEXTURE_2D, game->textures[number % N_TILES]);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA, TILE_WIDTH_PX, TILE_HEIGHT_PX, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, game->tile.pixels);
  game->tile.number = number + 1;
  game->has_loader =
      game->prefetches && pthread_create (&game->loader, NULL, run_loader, &game->tile) == 0;
  glPopDebugGroup ();
}

static STEP void
move_snow (Game *game)
{
  for (int i = 0; i < N_FLAKES; i++)
    {
      float *flake = game->flakes[i];
      float wind = fractal_noise (3 * flake[1], (float) (game->frame % 100000) / 100) - 0.8F;

      flake[0] = fmodf (flake[0] + 1 + wind / 50, 1);
      flake[1] = fmodf (flake[1] + 0.997F - hash (i, 0) / 200, 1);
    }
}

static STEP void
draw_sky (void)
{
  static const float corners[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } };
  static const float colors[][3] = {
    { 0.9F, 0.7F, 0.6F }, { 0.9F, 0.7F, 0.6F }, { 0.1F, 0.2F, 0.4F }, { 0.1F, 0.2F, 0.4F }
  };

  glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Sky");
  glEnableClientState (GL_COLOR_ARRAY);
  glVertexPointer (2, GL_FLOAT, 0, corners);
  glColorPointer (3, GL_FLOAT, 0, colors);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
  glDisableClientState (GL_COLOR_ARRAY);
  glColor3f (1, 1, 1);
  glPopDebugGroup ();
}

static STEP void
draw_mountains (const Game *game)
{
  static const float texels[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } };

  glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Mountains");
  glEnable (GL_TEXTURE_2D);
  glEnable (GL_BLEND);
  glEnableClientState (GL_TEXTURE_COORD_ARRAY);
  glTexCoordPointer (2, GL_FLOAT, 0, texels);
  for (int i = 0; i < N_TILES; i++)
    {
      float left = (float) i - (float) (game->frame % FRAMES_PER_TILE) / FRAMES_PER_TILE;
      float corners[][2] = { { left, 0 }, { left + 1, 0 }, { left, 1 }, { left + 1, 1 } };

      glBindTexture (GL_TEXTURE_2D, game->textures[(game->frame / FRAMES_PER_TILE + i) % N_TILES]);
      glVertexPointer (2, GL_FLOAT, 0, corners);
      glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
    }
  glDisableClientState (GL_TEXTURE_COORD_ARRAY);
  glDisable (GL_BLEND);
  glDisable (GL_TEXTURE_2D);
  glPopDebugGroup ();
}

static STEP void
draw_snow (const Game *game)
{
  glPushDebugGroup (GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Snow");
  glVertexPointer (2, GL_FLOAT, 0, game->flakes);
  glDrawArrays (GL_POINTS, 0, N_FLAKES);
  glPopDebugGroup ();
}

/* 60 frames a second, also on a display without vsync. */
static STEP void
wait_for_next_frame (Game *game)
{
  struct timespec now;
  int64_t now_ns;

  clock_gettime (CLOCK_MONOTONIC, &now);
  now_ns = (int64_t) now.tv_sec * SECOND_NS + now.tv_nsec;
  if (now_ns < game->due_ns)
    nanosleep (&(struct timespec){ 0, game->due_ns - now_ns }, NULL);
  game->due_ns = (now_ns < game->due_ns ? game->due_ns : now_ns) + FRAME_NS;
}

static STEP void
run_frame (Game *game)
{
  if (game->frame % FRAMES_PER_TILE == 0)
    load_tile (game, (int) (game->frame / FRAMES_PER_TILE) + 1);
  move_snow (game);
  draw_sky ();
  draw_mountains (game);
  draw_snow (game);
  eglSwapBuffers (game->display, game->surface);
  game->frame++;
}

static bool
open_window (Game *game)
{
  static const EGLint wishes[] = { EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE };
  EGLConfig config;
  EGLint n_configs;
  Window window;
  Atom close_request;

  game->x11 = XOpenDisplay (NULL);
  if (game->x11 == NULL)
    return false;
  game->display = eglGetDisplay (game->x11);
  if (!eglInitialize (game->display, NULL, NULL) || !eglBindAPI (EGL_OPENGL_API)
      || !eglChooseConfig (game->display, wishes, &config, 1, &n_configs) || n_configs == 0)
    return false;
  window = XCreateSimpleWindow (game->x11, DefaultRootWindow (game->x11), 0, 0, WINDOW_WIDTH_PX,
                                WINDOW_HEIGHT_PX, 0, 0, 0);
  close_request = XInternAtom (game->x11, "WM_DELETE_WINDOW", False);
  XSetWMProtocols (game->x11, window, &close_request, 1);
  XStoreName (game->x11, window, "Snowfall");
  XMapWindow (game->x11, window);
  game->surface = eglCreateWindowSurface (game->display, config, window, NULL);
  return eglMakeCurrent (game->display, game->surface, game->surface,
                         eglCreateContext (game->display, config, EGL_NO_CONTEXT, NULL));
}

static void
set_up (Game *game)
{
  for (int i = 0; i < N_FLAKES; i++)
    for (int axis = 0; axis < 2; axis++)
      game->flakes[i][axis] = hash (i, axis + 1);
  glOrtho (0, 1, 0, 1, -1, 1);
  glBlendFunc (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glPointSize (2);
  glEnableClientState (GL_VERTEX_ARRAY);
  glGenTextures (N_TILES, game->textures);
  load_tile (game, 0);
}

int
main (int argc, char **argv)
{
  static Game game;
  long n_frames = -1;

  for (int i = 1; i < argc; i++)
    if (strcmp (argv[i], "--prefetch") == 0)
      game.prefetches = true;
    else if (strcmp (argv[i], "--frames") == 0 && i + 1 < argc)
      n_frames = strtol (argv[++i], NULL, 10);
    else
      {
        fputs ("usage: snowfall [--prefetch] [--frames N]\n", stderr);
        return USAGE_STATUS;
      }
  if (!open_window (&game))
    {
      fputs ("snowfall: cannot open an X11 window with OpenGL\n", stderr);
      return EXIT_FAILURE;
    }
  set_up (&game);
  while (game.frame != n_frames && !XCheckTypedEvent (game.x11, ClientMessage, &(XEvent){ 0 }))
    {
      wait_for_next_frame (&game);
      run_frame (&game);
    }
  eglTerminate (game.display);
  return EXIT_SUCCESS;
}
