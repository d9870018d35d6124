#pragma once

#include <dlfcn.h>
#include <renderdoc_app.h>
#include <stddef.h>

/* NULL unless RenderDoc is preloaded. */
static inline const RENDERDOC_API_1_1_0 *
ls_renderdoc_find_api (void)
{
  pRENDERDOC_GetAPI get_api = (pRENDERDOC_GetAPI) dlsym (RTLD_DEFAULT, "RENDERDOC_GetAPI");
  void *api = NULL;

  /* The program must not find an error of ours there. */
  dlerror ();
  return get_api != NULL && get_api (eRENDERDOC_API_Version_1_1_0, &api) ? api : NULL;
}
