/* Which modules are a program's own. */
#include "model/analysis/modules.h"
#include "tests/support.h"

#define SAMPLE(process) process " 7/7 1.0: 1 cycles:\n"
#define NAMED(module) "\t10 work (" module ")\n"
#define NAMELESS(module) "\t10 [unknown] (" module ")\n"

/* A star marks a program, and an exclamation mark the kernel. */
static const struct ModuleCase
{
  const char *path, *profile, *modules;
} cases[] = {
  { "/modules/linux",
    SAMPLE ("game") NAMED ("[kernel.kallsyms]") NAMED ("[amdgpu]") NAMED ("/lib/nvidia.ko.xz")
        NAMED ("[vdso]") NAMED ("/lib/libc.so.6") NAMED ("/lib/radeonsi_dri.so")
            NAMED ("/lib/ld-linux-x86-64.so.2") NAMELESS ("[unknown]") NAMED ("/bin/game"),
    "[amdgpu]!:1 [kernel.kallsyms]!:1 [unknown]:1 [vdso]:1 game*:1 ld-linux-x86-64.so.2:1 "
    "libc.so.6:1 nvidia.ko.xz!:1 radeonsi_dri.so:1" },
  { "/modules/other-name",
    SAMPLE ("dot") NAMED ("/bin/libgvc6-config-update") NAMED ("/bin/my.solver")
        NAMED ("/boot/vmlinux") NAMELESS ("[heap]"),
    "[heap]:1 libgvc6-config-update*:1 my.solver*:1 vmlinux!:1" },
  { "/modules/named-like-a-library", SAMPLE ("game.so") NAMED ("/a/game.so") NAMED ("/a/other.so"),
    "game.so*:1 other.so:1" },
  { "/modules/run-by-the-loader", SAMPLE ("ld.so") NAMED ("/lib/ld.so") NAMED ("/a/game"),
    "game*:1 ld.so:1" },
  { "/modules/windows",
    SAMPLE ("Game.exe") NAMED ("/ntoskrnl.exe") NAMED ("/CLASSPNP.SYS") NAMED ("/hal.dll")
        NAMED ("/ntdll.dll") NAMED ("/game.dll") NAMED ("/Game.exe"),
    "CLASSPNP.SYS!:1 Game.exe*:1 game.dll*:1 hal.dll!:1 ntdll.dll:1 ntoskrnl.exe!:1" },
  { "/modules/android",
    SAMPLE ("com.a.game") NAMED ("/kernel") NAMED ("/base.apk") NAMED ("/base.odex")
        NAMED ("/boot-framework.oat") NAMED ("/framework.jar") NAMED ("/linker64")
            NAMED ("/app_process64") NAMED ("[anon:scudo]") NAMED ("/ERROR") NAMED ("/boot.art]"),
    "ERROR:1 [anon:scudo]:1 app_process64:1 base.apk*:1 base.odex*:1 boot-framework.oat:1 "
    "boot.art]:1 framework.jar:1 kernel!:1 linker64:1" },
  { "/modules/generated",
    SAMPLE ("java") NAMED ("/tmp/perf-7.map") NAMELESS ("/tmp/perf-8.map") NAMED ("/libjvm.so"),
    "libjvm.so:1 perf-7.map*:1 perf-8.map:1" },
  { "/modules/inlined-without-module", SAMPLE ("game") "\t20 step (inlined)\n" NAMED ("/game"),
    ":1 game*:1" },
  { "/modules/idle",
    "swapper 0/0 1.0: 1 cycles:\n" NAMED ("[kernel.kallsyms]") "\n" SAMPLE ("game") NAMED ("/game"),
    "game*:1" },
  { "/modules/folded", "main;read;sys_read_[k];copy_[k] 3\nmain;draw 2\n",
    "*:5 [kernel.kallsyms]!:3" },
  { "/modules/folded-with-modules",
    "db`main;libc.so.1`qsort;db`compare 3\ndb`main;genunix`read 4\n",
    "db*:7 genunix!:4 libc.so.1:3" },
};

static void
assert_modules (const LsCapture *capture, const char *expected)
{
  g_autoptr (GArray) modules = ls_modules_list (capture);
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint i = 0; i < modules->len; i++)
    {
      const LsModule *module = &g_array_index (modules, LsModule, i);

      g_assert_cmpint (module->is_kernel, ==, ls_module_is_kernel (module->name));
      g_string_append_printf (dump, "%s%s%s%s:%" G_GUINT64_FORMAT, i > 0 ? " " : "", module->name,
                              module->is_program ? "*" : "", module->is_kernel ? "!" : "",
                              module->n_samples);
    }
  g_assert_cmpstr (dump->str, ==, expected);
}

static void
test_modules (gconstpointer data)
{
  const struct ModuleCase *c = data;
  g_autoptr (LsCapture) capture = ls_test_load (c->profile);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  assert_modules (capture, c->modules);
  assert_modules (reopened, c->modules);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_modules);
  return g_test_run ();
}
