#include "model/analysis/knowledge/module-notes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/knowledge/module-table.h"
#include "model/analysis/module-names.h"

/* Mesa calls a queue's threads "PROGRAM:QUEUE0", and shortens the program's name to fit. */
static const LsModuleEntry thread_table[] = {
  { LS_MODULE_SOFTWARE_RENDERER, "llvmpipe-*|lavapipe*|swiftshader*" },
  { LS_MODULE_SHADER_COMPILER,
    "*:sh#|*:sh##|*:shlo#|*:shlo##|*:sh_opt#|dxvk-shader*|dxvk-pcompiler" },
  { LS_MODULE_GPU_DRIVER,
    "*:gdrv#|*:gl#|*:cs#|*:rcs#|*:disk$#|*:zfq#|*:zcq#|*:zcfq#|*:traceq#|gallium_drv*|glthread|"
    "amdgpu_cs:#|radeon_cs:#|dxvk-*|vkd3d_*|vkd3d-*|wined3d_cs|cuda-evthandlr|cuda0000*|"
    "[vkrt] *|[vkcf] *|[vkps] *|wsi swapchain*|mali-*" },
  { LS_MODULE_OTHER },
};

/* "*" is any text, "?" any byte and "#" a digit. The pattern ends at a bar. */
static gboolean
matches_glob (const char *pattern, const char *text)
{
  const char *after_star = NULL, *retry = NULL;
  while (*text != '\0')
    if (*pattern == '*')
      {
        after_star = ++pattern;
        retry = text;
      }
    else if (*pattern != '|'
             && (*pattern == '#' ? g_ascii_isdigit (*text) : *pattern == '?' || *pattern == *text))
      {
        pattern++;
        text++;
      }
    else if (after_star != NULL)
      {
        pattern = after_star;
        text = ++retry;
      }
    else
      return FALSE;
  pattern += strspn (pattern, "*");
  return *pattern == '\0' || *pattern == '|';
}

static const LsModuleEntry *
find_entry (const LsModuleEntry *entry, const char *name)
{
  for (; entry->patterns != NULL; entry++)
    for (const char *pattern = entry->patterns; pattern != NULL; pattern = strchr (pattern, '|'))
      {
        pattern += *pattern == '|';
        if (matches_glob (pattern, name))
          return entry;
      }
  return entry;
}

static void
cut_after (char *name, const char *suffix)
{
  for (char *found = strstr (name, suffix); found != NULL; found = strstr (found + 1, suffix))
    if (found[strlen (suffix)] == '.')
      {
        found[strlen (suffix)] = '\0';
        return;
      }
}

static char *
dup_plain_name (const char *path)
{
  const char *name = path;
  char *plain;
  for (const char *c = path; *c != '\0'; c++)
    if (*c == '/' || *c == '\\')
      name = c + 1;
  plain = g_ascii_strdown (name, -1);
  if (g_str_has_suffix (plain, " (deleted)"))
    *strrchr (plain, ' ') = '\0';
  cut_after (plain, ".so");
  cut_after (plain, ".ko");
  /* Linux takes either for the other in a module's name. */
  return g_str_has_suffix (plain, ".ko") ? g_strdelimit (plain, "-", '_') : plain;
}

LsModuleNote
ls_module_note_find (const char *name)
{
  g_autofree char *plain = dup_plain_name (name);
  const LsModuleEntry *entry = find_entry (ls_module_table, plain);

  /* perf writes a kernel module as "[amdgpu]". */
  if (entry->patterns == NULL && *plain == '[' && g_str_has_suffix (plain, "]"))
    {
      g_autofree char *stem = g_strndup (plain + 1, strlen (plain) - 2);
      g_autofree char *file = g_strconcat (g_strdelimit (stem, "-", '_'), ".ko", NULL);
      entry = find_entry (ls_module_table, file);
    }
  if (entry->patterns != NULL)
    return (LsModuleNote){ entry->kind, _ (entry->explanation) };
  return (LsModuleNote){ ls_module_name_classify (plain) == LS_MODULE_NAME_KERNEL
                             ? LS_MODULE_KERNEL
                             : LS_MODULE_OTHER };
}

const char *
ls_module_kind_get_id (LsModuleKind kind)
{
  static const char *const ids[LS_N_MODULE_KINDS] = {
    "other",       "gpu-driver",       "gpu-kernel-driver",
    "api-runtime", "shader-compiler",  "software-renderer",
    "system",      "language-runtime", "kernel"
  };
  return ids[kind];
}

LsModuleKind
ls_driver_thread_classify (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name ? name : "", -1);
  return find_entry (thread_table, lower)->kind;
}
