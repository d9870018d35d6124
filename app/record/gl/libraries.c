#include "app/record/gl/libraries.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "app/record/inject/renderdoc.h"

#define VENDOR_PREFIX "libGLX_"

typedef struct
{
  unsigned n_skipped;
  char path[PATH_MAX];
} Search;

bool ls_renderdoc_acts_before_present = true;

static _Atomic LsDlsymFunc real_dlsym;

LsDlsymFunc
ls_libraries_get_dlsym (void)
{
  /* The second is for processors that glibc came to later. */
  static const char *const versions[] = { "GLIBC_2.34", "GLIBC_2.36" };

  for (size_t i = 0; real_dlsym == NULL && i < sizeof versions / sizeof *versions; i++)
    real_dlsym = (LsDlsymFunc) dlvsym (RTLD_NEXT, "dlsym", versions[i]);
  return real_dlsym;
}

void *
ls_libraries_find_next (const char *name)
{
  /* Volatile, since after a tail call libc would take our caller for the one who asks. */
  void *volatile found = ls_libraries_get_dlsym () (RTLD_NEXT, name);

  return found;
}

/* Past RenderDoc, which precedes this library and answers for every OpenGL library with itself. */
static void *
open_loaded (const char *path, int flags)
{
  __typeof__ (dlopen) *open_library = ls_libraries_find_next ("dlopen");

  return open_library (path, RTLD_LAZY | RTLD_NOLOAD | flags);
}

static const struct link_map *
find_map (void *address)
{
  struct dl_find_object object;

  return _dl_find_object (address, &object) == 0 ? object.dlfo_link_map : NULL;
}

static void *
find_in_path (const char *path, const char *name)
{
  void *handle = open_loaded (path, 0);
  void *found;

  if (handle == NULL)
    return NULL;
  found = ls_libraries_get_dlsym () (handle, name);
  dlclose (handle);
  return ls_library_is_ours (found) ? NULL : found;
}

/* Only copies, since opening a library under this lock of the loader can deadlock. */
static int
copy_path (struct dl_phdr_info *library, size_t size, void *data)
{
  Search *search = data;

  if (search->n_skipped-- > 0)
    return 0;
  snprintf (search->path, sizeof search->path, "%s", library->dlpi_name);
  return 1;
}

void *
ls_libraries_find_any (const char *name)
{
  void *found = NULL;
  Search search;

  for (unsigned i = 0; found == NULL; i++)
    {
      search.n_skipped = i;
      if (dl_iterate_phdr (copy_path, &search) == 0)
        break;
      found = find_in_path (search.path, name);
    }
  return found;
}

void *
ls_library_find (void *address, const char *name)
{
  const struct link_map *map = find_map (address);

  return map != NULL ? find_in_path (map->l_name, name) : NULL;
}

void
ls_library_keep (void *address)
{
  const struct link_map *map = find_map (address);

  if (map != NULL)
    open_loaded (map->l_name, RTLD_NODELETE);
}

bool
ls_library_is_same (void *address, void *other)
{
  return find_map (address) == find_map (other);
}

bool
ls_library_is_ours (void *address)
{
  return ls_library_is_same (address, (void *) find_map);
}

bool
ls_library_precedes_ours (void *address)
{
  const struct link_map *map = find_map (address);
  const struct link_map *earlier = find_map ((void *) find_map);

  while (earlier != NULL && earlier->l_prev != map)
    earlier = earlier->l_prev;
  return map != NULL && earlier != NULL;
}

/* Its file's name does not do: programs open "libGL.so" too, and ANGLE's is "libEGL.so". */
static const char *
get_soname (void *address)
{
  const struct link_map *map = find_map (address);
  uintptr_t strings = 0, offset = 0;

  if (map == NULL)
    return "";
  for (const ElfW (Dyn) *entry = map->l_ld; entry != NULL && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == DT_STRTAB)
      strings = entry->d_un.d_ptr;
    else if (entry->d_tag == DT_SONAME)
      offset = entry->d_un.d_val;
  if (strings == 0 || offset == 0)
    return "";
  /* The loader relocates the entry only where it is writable. */
  return (const char *) (strings < map->l_addr ? map->l_addr + strings : strings) + offset;
}

bool
ls_library_is_standard (void *address)
{
  static const char *const sonames[] = { "libGL.so.1",        "libGLX.so.0",    "libOpenGL.so.0",
                                         "libEGL.so.1",       "libGLESv2.so.2", "libGLESv1_CM.so.1",
                                         "libGLdispatch.so.0" };
  const char *soname = get_soname (address);

  for (size_t i = 0; i < sizeof sonames / sizeof *sonames; i++)
    if (strcmp (soname, sonames[i]) == 0)
      return true;
  return false;
}

bool
ls_library_is_dispatcher (void *address)
{
  return ls_library_is_standard (address) && ls_library_find (address, "__glDispatchInit") != NULL;
}

bool
ls_library_is_vendor (void *address)
{
  return strncmp (get_soname (address), VENDOR_PREFIX, strlen (VENDOR_PREFIX)) == 0;
}
