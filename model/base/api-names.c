#include "model/base/api-names.h"

#include <string.h>

typedef struct
{
  const char *text;
  const char *api;
} Rule;

/* A prefix is followed by a capitalised word, which keeps out "glTF", "cuBLAS" and "close". */
static const Rule function_prefixes[] = {
  { "vk", "Vulkan" },  { "gl", "OpenGL" },      { "glX", "OpenGL" },     { "glEGL", "OpenGL" },
  { "egl", "OpenGL" }, { "wgl", "OpenGL" },     { "cuda", "CUDA" },      { "cu", "CUDA" },
  { "hip", "HIP" },    { "cl", "OpenCL" },      { "ze", "Level Zero" },  { "wgpu", "WebGPU" },
  { "xr", "OpenXR" },  { "D3D11", "Direct3D" }, { "D3D12", "Direct3D" },
};

/* Of the interfaces whose methods are written "Interface::Method". */
static const Rule interface_prefixes[] = {
  { "ID3D1", "Direct3D" },
  { "IDirect3D", "Direct3D" },
  { "IDXGI", "Direct3D" },
  { "MTL", "Metal" },
};

static const Rule category_names[] = {
  { "vulkan", "Vulkan" },
  { "vk", "Vulkan" },
  { "opengl", "OpenGL" },
  { "opengles", "OpenGL" },
  { "gl", "OpenGL" },
  { "gles", "OpenGL" },
  { "egl", "OpenGL" },
  { "glx", "OpenGL" },
  { "cuda", "CUDA" },
  { "cuda_api", "CUDA" },
  { "cuda_runtime", "CUDA" },
  { "cuda_driver", "CUDA" },
  { "hip", "HIP" },
  { "hip_api", "HIP" },
  { "hip_runtime", "HIP" },
  { "hsa_api", "HSA" },
  { "opencl", "OpenCL" },
  { "sycl", "SYCL" },
  { "level_zero", "Level Zero" },
  { "metal", "Metal" },
  { "webgpu", "WebGPU" },
  { "openxr", "OpenXR" },
  { "direct3d", "Direct3D" },
  { "directx", "Direct3D" },
  { "d3d", "Direct3D" },
  { "d3d9", "Direct3D" },
  { "d3d11", "Direct3D" },
  { "d3d12", "Direct3D" },
  { "dx11", "Direct3D" },
  { "dx12", "Direct3D" },
  { "dxgi", "Direct3D" },
  { "xpu_runtime", "" },
  { "xpu_driver", "" },
  { "mtia_runtime", "" },
  { "privateuse1_runtime", "" },
  { "privateuse1_driver", "" },
};

static const char *
skip_identifier (const char *text)
{
  while (g_ascii_isalnum (*text) || *text == '_')
    text++;
  return text;
}

static const char *
find_by_name (const char *name)
{
  const char *after = skip_identifier (name);
  gboolean is_function = *after == '\0' || *after == '(';

  for (gsize i = 0; is_function && i < G_N_ELEMENTS (function_prefixes); i++)
    {
      gsize length = strlen (function_prefixes[i].text);

      if (strncmp (name, function_prefixes[i].text, length) == 0 && g_ascii_isupper (name[length])
          && g_ascii_islower (name[length + 1]))
        return function_prefixes[i].api;
    }
  for (gsize i = 0; g_str_has_prefix (after, "::") && i < G_N_ELEMENTS (interface_prefixes); i++)
    if (g_str_has_prefix (name, interface_prefixes[i].text))
      return interface_prefixes[i].api;
  return NULL;
}

static const char *
find_by_category (const char *category, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (category_names); i++)
    if (strlen (category_names[i].text) == length
        && g_ascii_strncasecmp (category, category_names[i].text, length) == 0)
      return category_names[i].api;
  return NULL;
}

const char *
ls_find_api (const char *name, const char *categories)
{
  /* The name comes first because Kineto files HIP calls under "cuda_runtime". */
  const char *api = find_by_name (name);

  while (api == NULL && *categories != '\0')
    {
      gsize length = strcspn (categories, ", ");

      api = find_by_category (categories, length);
      categories += length + (categories[length] != '\0');
    }
  return api;
}
