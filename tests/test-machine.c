/* What the About window learns of the computer, from files that stand in for the kernel's. */
#include <string.h>

#include "model/base/machine.h"
#include "tests/support.h"

static void
put (const char *name, const char *text)
{
  g_autofree char *path = ls_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_known (void)
{
  g_autofree char *root = ls_test_path ("");
  g_autofree char *cpu = NULL;
  g_auto (GStrv) gpus = NULL;

  put ("proc/cpuinfo", "processor\t: 0\nmodel\t\t: 33\nmodel name\t: Some CPU 9\n");
  put ("sys/class/drm/card0/device/uevent", "DRIVER=green\nPCI_ID=10DE:AB01\n");
  put ("sys/class/drm/card2/device/uevent", "DRIVER=red\nPCI_ID=1002:AB01\n");
  put ("sys/class/drm/card3/device/uevent", "DRIVER=v3d\n");
  put ("sys/module/green/version", "550.1\n");
  put ("usr/share/misc/pci.ids",
       "# List\n1002  Red\n\t0001  Old\n10de  Green\n# Note\n\tab01  Fast One\n");
  cpu = ls_machine_dup_cpu (root);
  gpus = ls_machine_dup_gpus (root);
  g_assert_cmpstr (cpu, ==, "Some CPU 9");
  g_assert_cmpstrv (gpus, ((const char *[]){ "Fast One, PCI 10DE:AB01, green 550.1",
                                             "PCI 1002:AB01, red", "v3d", NULL }));
}

static void
test_unknown (void)
{
  g_autofree char *root = ls_test_path ("");
  g_auto (GStrv) gpus = ls_machine_dup_gpus (root);

  g_assert_null (ls_machine_dup_cpu (root));
  g_assert_null (gpus[0]);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/machine/known", test_known);
  g_test_add_func ("/machine/unknown", test_unknown);
  return g_test_run ();
}
