#include "app/record/system/devices.h"

#include <stdlib.h>

#include "app/record/proc-files.h"
#include "app/record/system/readings.h"

#define DISPLAY_CLASS 0x03
#define AMD_VENDOR 0x1002
#define INTEL_VENDOR 0x8086

typedef struct
{
  guint id;
  LsGpuType type;
  const char *name;
} Vendor;

/* Ends with the entry for any other. Servers have the last two only for their consoles. */
static const Vendor vendors[] = {
  { AMD_VENDOR, LS_GPU_UNKNOWN, "AMD" }, { INTEL_VENDOR, LS_GPU_UNKNOWN, "Intel" },
  { 0x10de, LS_GPU_DISCRETE, "NVIDIA" }, { 0x1af4, LS_GPU_VIRTUAL, "Virtio" },
  { 0x15ad, LS_GPU_VIRTUAL, "VMware" },  { 0x80ee, LS_GPU_VIRTUAL, "VirtualBox" },
  { 0x1234, LS_GPU_VIRTUAL, "QEMU" },    { 0x1b36, LS_GPU_VIRTUAL, "Red Hat" },
  { 0x1013, LS_GPU_VIRTUAL, "Cirrus" },  { 0x1414, LS_GPU_VIRTUAL, "Microsoft" },
  { 0x1d0f, LS_GPU_VIRTUAL, "Amazon" },  { 0x1a03, LS_GPU_VIRTUAL, "ASPEED" },
  { 0x102b, LS_GPU_VIRTUAL, "Matrox" },  { 0, LS_GPU_UNKNOWN, "PCI" },
};

static const Vendor *
find_vendor (guint id)
{
  const Vendor *vendor = vendors;

  while (vendor->id != id && vendor->id != 0)
    vendor++;
  return vendor;
}

static void
free_device (gpointer data)
{
  LsDevice *self = data;

  g_free (self->folder);
  g_free (self->name);
  g_free (self->driver);
  g_free (self->suffix);
  g_free (self);
}

static guint
read_hex (const char *folder, const char *name)
{
  g_autofree char *text = ls_proc_read ("%s/%s", folder, name);

  return text ? (guint) g_ascii_strtoull (text, NULL, 16) : 0;
}

static gboolean
has_file (const LsDevice *self, const char *pattern)
{
  g_auto (GStrv) paths = ls_list_paths (self->folder, pattern);

  return *paths != NULL;
}

static LsGpuType
find_type (const LsDevice *self)
{
  /* It is set aside for a virtual machine. */
  if (g_str_equal (self->driver, "vfio-pci"))
    return LS_GPU_VIRTUAL;

  /* Intel's own lie on the first bus. */
  if (self->vendor == INTEL_VENDOR)
    return strstr (strrchr (self->folder, '/'), ":00:") != NULL ? LS_GPU_INTEGRATED
                                                                : LS_GPU_DISCRETE;

  /* amdgpu gives only APUs a second voltage, and only cards a memory load or a fan. */
  if (self->vendor == AMD_VENDOR && has_file (self, "hwmon/hwmon*/in1_input"))
    return LS_GPU_INTEGRATED;
  if (self->vendor == AMD_VENDOR
      && (has_file (self, "mem_busy_percent") || has_file (self, "hwmon/hwmon*/pwm1")))
    return LS_GPU_DISCRETE;
  return find_vendor (self->vendor)->type;
}

/* In pci.ids, each vendor's line is followed by those of its devices, which start with a tab. */
static char *
dup_listed_model (const char *path, const LsDevice *self)
{
  g_autofree char *vendor = g_strdup_printf ("\n%04x  ", self->vendor);
  g_autofree char *model = g_strdup_printf ("\n\t%04x  ", self->model);
  g_autofree char *list = NULL;
  const char *line = g_file_get_contents (path, &list, NULL, NULL) ? strstr (list, vendor) : NULL;

  while (line != NULL && (line = strchr (line + 1, '\n')) != NULL && !g_ascii_isxdigit (line[1]))
    if (strncmp (line, model, strlen (model)) == 0)
      return g_strndup (line + strlen (model), strcspn (line + strlen (model), "\n"));
  return NULL;
}

static char *
dup_name (const LsDevice *self)
{
  static const char *const lists[] = { "hwdata/pci.ids", "misc/pci.ids" };
  g_autofree char *model = NULL;

  for (const char *const *folder = g_get_system_data_dirs (); *folder != NULL; folder++)
    for (gsize i = 0; i < G_N_ELEMENTS (lists) && model == NULL; i++)
      {
        g_autofree char *path = g_build_filename (*folder, lists[i], NULL);

        model = dup_listed_model (path, self);
      }
  if (model == NULL)
    model = g_strdup_printf ("GPU %04x:%04x", self->vendor, self->model);
  return g_strjoin (" ", find_vendor (self->vendor)->name, model, NULL);
}

static int
find_folder (const GPtrArray *devices, const char *path)
{
  g_autofree char *folder = realpath (path, NULL);

  /* A virtio GPU is the child of its PCI device. */
  for (guint i = 0; i < devices->len && folder != NULL; i++)
    {
      const char *known = ((const LsDevice *) g_ptr_array_index (devices, i))->folder;

      if (g_str_has_prefix (folder, known)
          && (folder[strlen (known)] == '\0' || folder[strlen (known)] == '/'))
        return (int) i;
    }
  return -1;
}

/* NULL if it is gone, or listed already. */
static LsDevice *
add_device (GPtrArray *devices, const char *path)
{
  g_autofree char *link = g_build_filename (path, "driver", NULL);
  g_autofree char *driver = g_file_read_link (link, NULL);
  LsDevice self = { find_folder (devices, path) < 0 ? realpath (path, NULL) : NULL };

  if (self.folder == NULL)
    return NULL;
  self.driver = driver ? g_path_get_basename (driver) : g_strdup ("");
  g_ptr_array_add (devices, g_memdup2 (&self, sizeof self));
  return g_ptr_array_index (devices, devices->len - 1);
}

static void
tell_apart (const GPtrArray *devices, guint index)
{
  LsDevice *self = g_ptr_array_index (devices, index);
  const char *tag = self->vendor != 0 ? find_vendor (self->vendor)->name : self->driver;

  for (guint i = 0; i < devices->len; i++)
    {
      const LsDevice *other = g_ptr_array_index (devices, i);

      if (i != index && find_vendor (other->vendor) == find_vendor (self->vendor))
        tag = strrchr (self->folder, '/') + 1;
      self->ordinal += i < index && other->vendor == self->vendor && other->model == self->model;
    }
  self->suffix = devices->len > 1 ? g_strdup_printf (" [%s]", tag) : g_strdup ("");
}

GPtrArray *
ls_devices_list (const char *sys_folder)
{
  GPtrArray *devices = g_ptr_array_new_with_free_func (free_device);
  g_auto (GStrv) on_bus = ls_list_paths (sys_folder, "bus/pci/devices/*");
  g_auto (GStrv) renderers = ls_list_paths (sys_folder, "class/drm/renderD*/device");
  LsDevice *device;

  for (char **path = on_bus; *path != NULL; path++)
    if (read_hex (*path, "class") >> 16 == DISPLAY_CLASS
        && (device = add_device (devices, *path)) != NULL)
      {
        device->vendor = read_hex (*path, "vendor");
        device->model = read_hex (*path, "device");
        device->type = find_type (device);
        device->name = dup_name (device);
      }

  /* Those of a system on a chip. One without a driver is made up by the kernel, as vgem is. */
  for (char **path = renderers; *path != NULL; path++)
    if ((device = add_device (devices, *path)) != NULL)
      {
        device->type = LS_GPU_INTEGRATED;
        device->name = g_strdup_printf ("%s GPU", device->driver);
        if (*device->driver == '\0' || g_str_equal (device->driver, "faux_driver"))
          g_ptr_array_remove (devices, device);
      }
  for (guint i = 0; i < devices->len; i++)
    tell_apart (devices, i);
  return devices;
}

int
ls_devices_find (const GPtrArray *devices, const char *sys_folder, const char *node)
{
  g_autofree char *path = NULL;

  if (!g_str_has_prefix (node, "/dev/dri/"))
    return -1;
  path = g_build_filename (sys_folder, "class", "drm", strrchr (node, '/'), "device", NULL);
  return find_folder (devices, path);
}

gboolean
ls_device_is_asleep (const LsDevice *self)
{
  g_autofree char *status = ls_proc_read ("%s/power/runtime_status", self->folder);

  return status != NULL && g_str_has_prefix (status, "suspend");
}

gboolean
ls_device_may_sleep (const LsDevice *self)
{
  g_autofree char *control = ls_proc_read ("%s/power/control", self->folder);

  return control != NULL && g_str_has_prefix (control, "auto");
}
