/* Draws on the made-up driver, and fails if it can tell that it is recorded.
 * usage: fake-game PLUG-IN */
#include <dlfcn.h>

#include "expect.h"
#include "fake-driver.h"
#include "scenes.h"

static void
check_missing_functions (void)
{
  void *handles[] = { RTLD_DEFAULT, RTLD_NEXT, dlopen (NULL, RTLD_LAZY) };

  for (size_t i = 0; i < sizeof handles / sizeof *handles; i++)
    {
      EXPECT (dlsym (handles[i], "glXSwapBuffers") == NULL && dlerror () != NULL);
      EXPECT (dlsym (handles[i], "glDrawArrays") != NULL && dlerror () == NULL);
    }
  EXPECT (eglGetProcAddress ("glClear") == NULL);
}

static void
check_scopes (const char *plugin_path)
{
  void *plugin = dlopen (plugin_path, RTLD_NOW | RTLD_LOCAL);
  int (*finds_itself) (void) = (int (*) (void)) dlsym (plugin, "plugin_finds_itself");

  EXPECT (dlsym (RTLD_NEXT, "fake_find_next") == (void *) fake_find_next);
  EXPECT (fake_find_next ("fake_find_next") == NULL);
  EXPECT (fake_find_next ("glDrawArrays") == NULL);
  EXPECT (fake_find_next ("getenv") == (void *) getenv);
  EXPECT (plugin != NULL && finds_itself != NULL && finds_itself ());
  EXPECT (dlsym (RTLD_DEFAULT, "plugin_finds_itself") == NULL);
  EXPECT (dlsym (RTLD_DEFAULT, "glFogf") == NULL);
}

int
main (int argc, char **argv)
{
  float (*add_up) (uint32_t, int32_t, int32_t) = eglGetProcAddress ("glGetPathLengthNV");
  int context;

  EXPECT (argc == 2 && add_up != NULL && add_up (3, -1, 2) == 2.5F);
  check_missing_functions ();
  check_scopes (argv[1]);
  eglMakeCurrent (NULL, NULL, NULL, &context);
  for (int i = 0; i < N_SWAPS; i++)
    {
      glPushDebugGroup (0, 0, -1, "Scene");
      glDrawArrays (GL_TRIANGLES, 0, 3);
      glPopDebugGroup ();
      eglSwapBuffers (NULL, &context);
    }
  /* Until the last timestamps are there. */
  eglSwapBuffers (NULL, &context);
  eglSwapBuffers (NULL, &context);
  return EXIT_SUCCESS;
}
