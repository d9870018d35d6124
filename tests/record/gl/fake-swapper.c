/* Checks what no-vsync does on the made-up screen. It must be recorded with that experiment.
 * usage: fake-swapper egl|GLX-EXTENSIONS */
#include <string.h>

#include "expect.h"
#include "fake-screen.h"
#include "scenes.h"

static bool is_egl, is_mesa;

/* Returns the interval that it had. */
static int32_t
swap (void)
{
  if (is_egl)
    eglSwapBuffers (NULL, FAKE_WINDOW);
  else
    glXSwapBuffers (NULL, FAKE_WINDOW);
  return fake_get_interval ();
}

static void
set_interval (int32_t interval)
{
  if (is_egl)
    eglSwapInterval (NULL, interval);
  else if (is_mesa)
    glXSwapIntervalMESA (interval);
  else
    glXSwapIntervalEXT (NULL, FAKE_WINDOW, interval);
}

static int32_t
ask_glx (void)
{
  int32_t interval = 0;

  if (is_mesa)
    return glXGetSwapIntervalMESA ();
  glXQueryDrawable (NULL, FAKE_WINDOW, GLX_SWAP_INTERVAL_EXT, &interval);
  return interval;
}

static void
switch_to (LsExperiment experiment)
{
  order (experiment);
  swap ();
}

int
main (int argc, char **argv)
{
  bool is_unsupported;
  int32_t own;

  EXPECT (argc == 2);
  is_egl = strcmp (argv[1], "egl") == 0;
  is_mesa = strstr (argv[1], "MESA") != NULL;
  is_unsupported = strstr (argv[1], "SGI") != NULL;
  own = strstr (argv[1], "tear") != NULL ? -2 : 2;
  fake_set_extensions (argv[1]);
  for (int i = 0; i < N_SWAPS; i++)
    EXPECT (swap () == is_unsupported);
  if (is_unsupported)
    return EXIT_SUCCESS;
  EXPECT (is_egl || ask_glx () == 1);
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (swap () == 1);

  switch_to (LS_EXPERIMENT_NO_VSYNC);
  EXPECT (swap () == 0);
  set_interval (own);
  EXPECT (swap () == 0);
  switch_to (LS_EXPERIMENT_NONE);
  EXPECT (swap () == own);

  set_interval (0);
  for (int i = 0; i < N_SWAPS; i++)
    switch_to (LS_EXPERIMENT_NO_VSYNC);
  return EXIT_SUCCESS;
}
