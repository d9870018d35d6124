/* Is opened with RTLD_LOCAL, so only its own lookups see its symbols. */
#include <dlfcn.h>

int plugin_finds_itself (void);
void glFogf (void);

void
glFogf (void)
{
}

int
plugin_finds_itself (void)
{
  return dlsym (RTLD_DEFAULT, "plugin_finds_itself") != 0 && dlsym (RTLD_DEFAULT, "glFogf") != 0;
}
