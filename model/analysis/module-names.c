#include "model/analysis/module-names.h"

#include <string.h>

#define DELETED_SUFFIX " (deleted)"

/* The first with a pattern that matches counts. Patterns are in lower case, and parted by bars. */
static const struct
{
  LsModuleNameKind kind;
  const char *patterns;
} rules[] = {
  { LS_MODULE_NAME_GENERATED,
    "[jit]|perf-*.map|jitted-*.so|*jit-cache*|*jit-code-cache*|//anon|anon" },
  { LS_MODULE_NAME_NO_FILE,
    "[unknown]|unknown|[vdso*]|linux-vdso*|linux-gate*|[vsyscall]|[vvar]|[vectors]|[sigpage]|["
    "uprobes]|"
    "[heap]|[stack]|[* *]|[*:*]|error|memfd:*|zero|anon_hugepage|sysv????????" },
  { LS_MODULE_NAME_KERNEL,
    "[*]*|kernel|vmlinux|vmlinux-*|vmlinux.*|vmlinuz*|*.ko|*.ko.*|kcore|bpf_prog_*|unix|genunix|"
    "mach_kernel|"
    "*.sys|ntoskrnl.exe|ntkrnl*.exe|ntkrpamp.exe|hal.dll|halmacpi.dll|ci.dll|cdd.dll|pshed.dll" },
  /* What is left of a name in brackets that holds a path. */
  { LS_MODULE_NAME_NO_FILE, "*]" },
  { LS_MODULE_NAME_RUNTIME,
    "ld-*.so*|ld.so*|ld64.so*|linker|linker64|dyld|wine*-preloader|app_process*|boot.*at|boot.vdex|"
    "boot.art|boot-*.oat|boot-*.vdex|boot-*.art|framework-res.apk" },
  { LS_MODULE_NAME_LIBRARY, "*.so|*.so.*|*.dll|*.drv|*.ocx|*.cpl|*.ax|*.pyd|*.node|*.dylib|*.jar" },
  { LS_MODULE_NAME_APP, "*.apk|*.odex|*.vdex|*.dex|*.oat" },
};

static GPtrArray *
compile (const char *patterns)
{
  g_auto (GStrv) texts = g_strsplit (patterns, "|", -1);
  GPtrArray *specs = g_ptr_array_new ();

  for (char **text = texts; *text != NULL; text++)
    g_ptr_array_add (specs, g_pattern_spec_new (*text));
  return specs;
}

static gboolean
follows_rule (const char *name, gsize rule)
{
  static GPtrArray *compiled[G_N_ELEMENTS (rules)];

  if (g_once_init_enter (&compiled[rule]))
    g_once_init_leave (&compiled[rule], compile (rules[rule].patterns));
  for (guint i = 0; i < compiled[rule]->len; i++)
    if (g_pattern_spec_match_string (g_ptr_array_index (compiled[rule], i), name))
      return TRUE;
  return FALSE;
}

LsModuleNameKind
ls_module_name_classify (const char *name)
{
  g_autofree char *plain = g_ascii_strdown (name, -1);

  if (g_str_has_suffix (plain, DELETED_SUFFIX))
    plain[strlen (plain) - strlen (DELETED_SUFFIX)] = '\0';
  if (*plain == '\0')
    return LS_MODULE_NAME_EMPTY;
  for (gsize rule = 0; rule < G_N_ELEMENTS (rules); rule++)
    if (follows_rule (plain, rule))
      return rules[rule].kind;
  return LS_MODULE_NAME_EXECUTABLE;
}
