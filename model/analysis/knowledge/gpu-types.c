#include "model/analysis/knowledge/gpu-types.h"

LsNotedGpu
ls_capture_find_noted_gpu (const LsCapture *capture, const char *use, const char *type)
{
  g_autofree char *prefix = g_strdup_printf ("%s %s ", use, type);

  for (guint i = 0; i < capture->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);
      LsNotedGpu gpu;
      char *at;

      if (!g_str_equal (property->key, "GPU type") || !g_str_has_prefix (property->value, prefix))
        continue;
      gpu.vendor = (guint) g_ascii_strtoull (property->value + strlen (prefix), &at, 16);
      gpu.device = *at == ':' ? (guint) g_ascii_strtoull (at + 1, &at, 16) : 0;
      gpu.name = at + (*at == ' ');
      return gpu;
    }
  return (LsNotedGpu){ 0 };
}

LsNotedGpu
ls_capture_find_software_gpu (const LsCapture *capture)
{
  static const char *const real_types[] = { "discrete", "integrated", "virtual", "unknown" };

  for (gsize i = 0; i < G_N_ELEMENTS (real_types); i++)
    if (ls_capture_find_noted_gpu (capture, "used", real_types[i]).name != NULL)
      return (LsNotedGpu){ 0 };
  return ls_capture_find_noted_gpu (capture, "used", "software");
}
