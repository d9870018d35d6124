#include "model/import/recording/gpu-list.h"

#include "model/base/id-table.h"

#define MAX_GPUS 256
#define MAX_DRIVERS 16

typedef struct
{
  char *name;
  gboolean is_used;
} Driver;

typedef struct
{
  char *name;
  LsGpuType type;
  guint32 vendor;
  guint32 device;
  guint64 ordinal;
  gboolean is_used;
  char *kernel_driver; /* NULL unless the recorder found it in the machine */
  gboolean has_api_name;
  GPtrArray *drivers;
  LsGroup *group; /* NULL until it has work */
} Gpu;

/* A GPU as one process knows it. */
typedef struct
{
  LsIdKey key;
  Gpu *gpu;
  Driver *driver; /* may be NULL */
} View;

struct _LsGpuList
{
  LsBuilder *builder;
  GPtrArray *gpus;
  GHashTable *views;
  LsGroup *unknown; /* for work on a GPU whose record was lost */
};

static void
free_driver (gpointer driver)
{
  g_free (((Driver *) driver)->name);
  g_free (driver);
}

static void
free_gpu (gpointer data)
{
  Gpu *gpu = data;

  g_free (gpu->name);
  g_free (gpu->kernel_driver);
  g_ptr_array_unref (gpu->drivers);
  g_free (gpu);
}

LsGpuList *
ls_gpu_list_new (LsBuilder *builder)
{
  LsGpuList self = { builder, g_ptr_array_new_with_free_func (free_gpu), ls_id_table_new (g_free) };

  return g_memdup2 (&self, sizeof self);
}

/* Drivers add their own words before a model's name, and details in brackets after it. */
static gboolean
mentions_model (const char *name, const char *other)
{
  const char *details = strstr (other, " (");
  g_autofree char *model = g_strndup (other, details ? (gsize) (details - other) : strlen (other));

  return *model != '\0' && strstr (name, model) != NULL;
}

static gboolean
is_same_gpu (const Gpu *a, const Gpu *b)
{
  if (a->ordinal != b->ordinal)
    return FALSE;
  if (a->device != 0 && b->device != 0)
    return a->vendor == b->vendor && a->device == b->device;
  return g_str_equal (a->name, b->name) || mentions_model (a->name, b->name)
         || mentions_model (b->name, a->name);
}

/* The recorder starts the name of a GPU on the PCI bus with its vendor's. */
static gboolean
may_be (const Gpu *installed, const Gpu *report)
{
  g_autofree char *vendor = g_strndup (installed->name, strcspn (installed->name, " "));

  if (installed->kernel_driver == NULL || report->type == LS_GPU_SOFTWARE)
    return FALSE;
  return installed->device == 0
         || (report->device == 0
             && (report->vendor == installed->vendor || strstr (report->name, vendor) != NULL));
}

/* Without ids on both sides, a GPU of the machine is taken only if no other fits. */
static Gpu *
find_gpu (LsGpuList *self, const Gpu *report)
{
  Gpu *candidate = NULL;
  guint n_candidates = 0;

  for (guint i = 0; i < self->gpus->len; i++)
    {
      Gpu *gpu = g_ptr_array_index (self->gpus, i);

      if (is_same_gpu (gpu, report))
        return gpu;
      if (report->has_api_name && may_be (gpu, report) && n_candidates++ == 0)
        candidate = gpu;
    }
  return n_candidates == 1 ? candidate : NULL;
}

/* OpenGL may know neither ids nor type, so a later report fills them in. */
static Gpu *
ensure_gpu (LsGpuList *self, const Gpu *report)
{
  Gpu *gpu = find_gpu (self, report);

  if (gpu != NULL)
    {
      if (report->has_api_name && !gpu->has_api_name)
        {
          g_free (gpu->name);
          gpu->name = g_strdup (report->name);
          gpu->has_api_name = TRUE;
        }
      gpu->type = gpu->type != LS_GPU_UNKNOWN ? gpu->type : report->type;
      gpu->vendor = gpu->vendor != 0 ? gpu->vendor : report->vendor;
      gpu->device = gpu->device != 0 ? gpu->device : report->device;
      return gpu;
    }
  if (self->gpus->len == MAX_GPUS)
    return NULL;
  gpu = g_memdup2 (report, sizeof *gpu);
  gpu->name = g_strdup (report->name);
  gpu->drivers = g_ptr_array_new_with_free_func (free_driver);
  g_ptr_array_add (self->gpus, gpu);
  return gpu;
}

static Driver *
ensure_driver (Gpu *gpu, const char *name)
{
  Driver *driver;

  for (guint i = 0; i < gpu->drivers->len; i++)
    if (g_str_equal (((Driver *) g_ptr_array_index (gpu->drivers, i))->name, name))
      return g_ptr_array_index (gpu->drivers, i);
  if (*name == '\0' || gpu->drivers->len == MAX_DRIVERS)
    return NULL;
  driver = g_new0 (Driver, 1);
  driver->name = g_strdup (name);
  g_ptr_array_add (gpu->drivers, driver);
  return driver;
}

static void
mark_used (const View *view)
{
  view->gpu->is_used = TRUE;
  if (view->driver != NULL)
    view->driver->is_used = TRUE;
}

gboolean
ls_gpu_list_add (LsGpuList *self, const LsEntry *entry)
{
  g_autofree char *name = ls_entry_dup_text (entry, 0);
  g_autofree char *driver = ls_entry_dup_text (entry, 1);
  guint64 type = ls_entry_get_number (entry, LS_GPU_FIELD_TYPE);
  Gpu *gpu =
      ensure_gpu (self, &(Gpu){ name, type <= LS_GPU_SOFTWARE ? (LsGpuType) type : LS_GPU_UNKNOWN,
                                (guint32) ls_entry_get_number (entry, LS_GPU_FIELD_VENDOR),
                                (guint32) ls_entry_get_number (entry, LS_GPU_FIELD_DEVICE),
                                ls_entry_get_number (entry, LS_GPU_FIELD_ORDINAL),
                                .has_api_name = entry->pid > 0 });
  View *view;

  if (gpu == NULL)
    return FALSE;
  view = ls_id_table_ensure (self->views, (guint64) entry->pid,
                             ls_entry_get_number (entry, LS_GPU_FIELD_KEY), sizeof *view);
  view->gpu = gpu;
  if (entry->pid > 0)
    view->driver = ensure_driver (gpu, driver);
  else if (gpu->kernel_driver == NULL)
    gpu->kernel_driver = g_steal_pointer (&driver);
  if (ls_entry_get_number (entry, LS_GPU_FIELD_IS_USED) != 0)
    mark_used (view);
  return TRUE;
}

const LsGroup *
ls_gpu_list_use (LsGpuList *self, gint32 pid, guint64 key)
{
  const View *view = ls_id_table_find (self->views, (guint64) pid, key);
  g_autofree char *id = NULL;
  guint index = 0;

  if (view == NULL)
    {
      if (self->unknown == NULL)
        self->unknown = ls_builder_add_group (self->builder, LS_GROUP_GPU, NULL);
      return self->unknown;
    }
  mark_used (view);
  if (view->gpu->group == NULL)
    {
      g_ptr_array_find (self->gpus, view->gpu, &index);
      id = g_strdup_printf ("%u", index);
      view->gpu->group = ls_builder_add_group (self->builder, LS_GROUP_GPU, id);
      view->gpu->group->detail = g_strdup (view->gpu->name);
      ls_builder_sort_group (self->builder, view->gpu->group, index);
    }
  return view->gpu->group;
}

static void
list_gpu (LsBuilder *builder, const Gpu *gpu)
{
  static const char *const types[] = { "unknown", "integrated", "discrete", "virtual", "software" };
  g_autofree char *type = g_strdup_printf ("%s %s %04x:%04x %s", gpu->is_used ? "used" : "unused",
                                           types[gpu->type], gpu->vendor, gpu->device, gpu->name);

  ls_builder_add_gpu (builder, gpu->name, gpu->is_used);
  ls_builder_add_property (builder, "GPU type", type);
  if (gpu->kernel_driver != NULL)
    {
      g_autofree char *text = g_strdup_printf (
          "%s, for %s", *gpu->kernel_driver ? gpu->kernel_driver : "none", gpu->name);

      ls_builder_add_property (builder, "Kernel driver", text);
    }
  for (guint i = 0; i < gpu->drivers->len; i++)
    {
      const Driver *driver = g_ptr_array_index (gpu->drivers, i);
      g_autofree char *unused = g_strdup_printf ("%s, for %s", driver->name, gpu->name);

      ls_builder_add_property (builder, driver->is_used ? "Driver" : "Unused driver",
                               driver->is_used ? driver->name : unused);
    }
}

void
ls_gpu_list_finish (LsGpuList *self)
{
  for (guint i = 0; i < self->gpus->len; i++)
    list_gpu (self->builder, g_ptr_array_index (self->gpus, i));
  g_ptr_array_unref (self->gpus);
  g_hash_table_unref (self->views);
  g_free (self);
}
