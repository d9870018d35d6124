/* stripes core|legacy FRAMES. The top half of frame N has a red of 8 N, and the rest is blue. It
 * finds OpenGL as SDL does, and fails if RenderDoc has opened a port or changed its variables. */
#include <GL/glx.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define WIDTH_PX 640
#define HEIGHT_PX 80
#define MAX_FD 256
#define PAUSE_US 5000
#define CALL(name, ...) ((__typeof__ (name) *) find (#name)) (__VA_ARGS__)

static void
require (int condition, const char *what)
{
  if (condition)
    return;
  fprintf (stderr, "stripes: %s\n", what);
  exit (EXIT_FAILURE);
}

static void *
find (const char *name)
{
  static __typeof__ (glXGetProcAddressARB) *get_address;

  if (get_address == NULL)
    get_address = dlsym (dlopen ("libGL.so.1", RTLD_LAZY), "glXGetProcAddressARB");
  require (get_address != NULL, "no OpenGL");
  return get_address ((const GLubyte *) name);
}

static int
count_listeners (void)
{
  int count = 0;

  for (int fd = STDERR_FILENO + 1; fd < MAX_FD; fd++)
    {
      int listens = 0;

      getsockopt (fd, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){ sizeof listens });
      count += listens;
    }
  return count;
}

static void
check_surroundings (void)
{
  const char *folders = getenv ("LD_LIBRARY_PATH");
  int n_before = count_listeners ();
  int fd = socket (AF_UNIX, SOCK_STREAM, 0);

  require (n_before == 0, "a port is open");
  require (bind (fd, &(struct sockaddr){ AF_UNIX }, sizeof (sa_family_t)) == 0
               && listen (fd, 1) == 0 && count_listeners () == 1,
           "it cannot listen itself");
  close (fd);
  require (folders != NULL && strcmp (folders, "/stripes") == 0, "LD_LIBRARY_PATH has changed");
}

static GLXContext
create_context (Display *display, GLXFBConfig config, const char *kind)
{
  PFNGLXCREATECONTEXTATTRIBSARBPROC create = find ("glXCreateContextAttribsARB");
  const int core[] = { GLX_CONTEXT_MAJOR_VERSION_ARB,
                       3,
                       GLX_CONTEXT_MINOR_VERSION_ARB,
                       3,
                       GLX_CONTEXT_PROFILE_MASK_ARB,
                       GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
                       None };

  return strcmp (kind, "core") == 0
             ? create (display, config, NULL, True, core)
             : CALL (glXCreateNewContext, display, config, GLX_RGBA_TYPE, NULL, True);
}

static Window
open_window (Display *display, const char *kind)
{
  const int wishes[] = { GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, None };
  GLXFBConfig *configs =
      CALL (glXChooseFBConfig, display, DefaultScreen (display), wishes, &(int){ 0 });
  XVisualInfo *visual = CALL (glXGetVisualFromFBConfig, display, configs[0]);
  Window root = DefaultRootWindow (display);
  XSetWindowAttributes attributes = { .colormap = XCreateColormap (display, root, visual->visual,
                                                                   AllocNone),
                                      .override_redirect = True };
  Window window =
      XCreateWindow (display, root, 0, 0, WIDTH_PX, HEIGHT_PX, 0, visual->depth, InputOutput,
                     visual->visual, CWColormap | CWBorderPixel | CWOverrideRedirect, &attributes);

  XMapWindow (display, window);
  CALL (glXMakeCurrent, display, window, create_context (display, configs[0], kind));
  return window;
}

static void
fill (int y_px, float red, float blue)
{
  CALL (glScissor, 0, y_px, WIDTH_PX, HEIGHT_PX / 2);
  CALL (glClearColor, red, 0, blue, 1);
  CALL (glClear, GL_COLOR_BUFFER_BIT);
}

int
main (int argc, char **argv)
{
  Display *display = XOpenDisplay (NULL);
  Window window;

  require (argc == 3 && display != NULL, "wrong usage, or no display");
  check_surroundings ();
  window = open_window (display, argv[1]);
  CALL (glEnable, GL_SCISSOR_TEST);
  for (long frame = 1; frame <= strtol (argv[2], NULL, 10); frame++)
    {
      fill (0, 0, 1);
      fill (HEIGHT_PX / 2, (float) (8 * frame) / 255, 0);
      CALL (glXSwapBuffers, display, window);
      usleep (PAUSE_US);
    }
  return EXIT_SUCCESS;
}
