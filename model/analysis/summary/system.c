/* The machine that a capture was made on, from what its recorder noted and what its events show. */
#include <glib/gi18n.h>

#include "model/analysis/drivers/drivers.h"
#include "model/analysis/knowledge/gpu-types.h"
#include "model/analysis/summary/summary.h"
#include "model/analysis/waits/cores.h"
#include "model/analysis/waits/program.h"
#include "model/base/text.h"

#define MAX_VALUE_CHARACTERS 240
#define MAX_LISTED 4
#define CUDA_MAJOR_UNIT 1000
#define HIP_MAJOR_UNIT 10000000

/* What recorders call each fact. */
#define CPU_KEYS "CPU|cpu-brand"
#define CORE_KEYS "CPUs online|Processors|hardwareConcurrency|num-cpus"
#define GPU_KEYS "GPU|gpu-gl-renderer"
#define DRIVER_KEYS "Driver|gpu-driver"
#define NVIDIA_KEYS "NVIDIA driver"
#define CUDA_KEYS "CUDA driver|cuda_driver_version"
#define HIP_KEYS "hip_driver_version"
#define OS_KEYS "OS|System|os-name"
#define KERNEL_KEYS "Kernel"
#define ARCHITECTURE_KEYS "Architecture"

/* Takes over @value, and adds nothing for NULL. */
static void
add (GArray *lines, const char *key, char *value)
{
  if (value != NULL)
    g_array_append_vals (
        lines, &(LsProperty){ g_strdup (key), ls_text_dup_line (value, MAX_VALUE_CHARACTERS) }, 1);
  g_free (value);
}

/* The first of @keys, parted by bars, that the recorder noted; NULL for none. */
static const char *
find_property (const LsCapture *capture, const char *keys)
{
  g_auto (GStrv) wanted = g_strsplit (keys, "|", 0);

  for (char **key = wanted; *key != NULL; key++)
    for (guint i = 0; i < capture->properties->len; i++)
      {
        const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

        if (g_ascii_strcasecmp (property->key, *key) == 0 && *property->value != '\0'
            && g_ascii_strcasecmp (property->value, "unknown") != 0)
          return property->value;
      }
  return NULL;
}

static char *
dup_cpu (const LsCapture *capture)
{
  const char *name = find_property (capture, CPU_KEYS);
  const char *noted = find_property (capture, CORE_KEYS);
  guint count = ls_cores_count (capture);
  guint64 number;
  g_autofree char *cores = NULL;

  if (noted != NULL && g_ascii_string_to_unsigned (noted, 10, 1, G_MAXUINT16, &number, NULL))
    count = (guint) number;
  if (count > 0)
    cores = g_strdup_printf (ngettext ("%u logical core", "%u logical cores", count), count);
  if (name == NULL)
    return g_strdup (cores ? cores : _ ("not recorded"));
  return g_strjoin (", ", name, cores, NULL);
}

/* Those that did work, or the others, with equal ones counted: "3 × name". NULL for none. */
static char *
dup_gpus (const LsCapture *capture, gboolean are_used)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree guint *tallies = g_new0 (guint, capture->gpus->len + 1);

  for (guint i = 0; i < capture->gpus->len; i++)
    {
      const LsGpu *gpu = &g_array_index (capture->gpus, LsGpu, i);

      if (!gpu->is_used != !are_used)
        continue;
      if (!g_hash_table_contains (counts, gpu->name))
        {
          g_hash_table_insert (counts, gpu->name, &tallies[names->len]);
          g_ptr_array_add (names, gpu->name);
        }
      ++*(guint *) g_hash_table_lookup (counts, gpu->name);
    }
  for (guint i = 0; i < MIN (names->len, MAX_LISTED); i++)
    {
      g_string_append (text, i > 0 ? ", " : "");
      if (tallies[i] > 1)
        g_string_append_printf (text, "%u × ", tallies[i]);
      g_string_append (text, g_ptr_array_index (names, i));
    }
  return names->len > 0 ? g_strconcat (text->str, names->len > MAX_LISTED ? ", …" : NULL, NULL)
                        : NULL;
}

static void
add_gpus (GArray *lines, const LsCapture *capture)
{
  char *used = dup_gpus (capture, TRUE);
  char *others = dup_gpus (capture, FALSE);
  gboolean has_jobs = ls_capture_has_source (capture, LS_SOURCE_GPU);
  const char *noted = find_property (capture, GPU_KEYS);

  if (used != NULL && ls_capture_find_software_gpu (capture).name != NULL)
    {
      g_autofree char *name = used;

      used = g_strdup_printf (_ ("%s, a software driver that draws with the CPU"), name);
    }
  if (used == NULL && others == NULL)
    add (lines, _ ("GPU"), g_strdup (noted ? noted : _ ("not recorded")));
  /* Without jobs, the capture cannot tell that a GPU did nothing. */
  add (lines, has_jobs ? _ ("GPU at work") : _ ("GPU"), used);
  add (lines, used == NULL ? _ ("GPU") : _ ("Other GPUs"), others);
}

static void
append_item (GString *text, const char *name, const char *value)
{
  if (value != NULL)
    g_string_append_printf (text, "%s%s%s", text->len > 0 ? ", " : "", name, value);
}

/* CUDA writes its version 12.4 as 12040, and HIP its 6.4 as 60400000 plus the patch. */
static void
append_version (GString *text, const char *name, const char *version, guint major_unit)
{
  guint64 number;
  g_autofree char *dotted = NULL;

  if (version != NULL
      && g_ascii_string_to_unsigned (version, 10, major_unit, (guint64) major_unit * 100, &number,
                                     NULL))
    dotted = g_strdup_printf ("%u.%u", (guint) (number / major_unit),
                              (guint) (number % major_unit * 100 / major_unit));
  append_item (text, name, dotted ? dotted : version);
}

static char *
dup_drivers (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  /* Samples also fall into drivers that the loader only asks about their GPUs. */
  const LsDrivers *drivers =
      find_property (capture, DRIVER_KEYS) ? NULL : ls_inquiry_get (inquiry, &ls_drivers_analysis);
  GString *text = g_string_new (NULL);

  append_item (text, "", find_property (capture, DRIVER_KEYS));
  append_item (text, "NVIDIA ", find_property (capture, NVIDIA_KEYS));
  append_version (text, "CUDA ", find_property (capture, CUDA_KEYS), CUDA_MAJOR_UNIT);
  append_version (text, "HIP ", find_property (capture, HIP_KEYS), HIP_MAJOR_UNIT);
  for (guint i = 0, n_listed = 0; drivers != NULL && i < drivers->gpu_modules->len; i++)
    {
      const LsModuleShare *module = &g_array_index (drivers->gpu_modules, LsModuleShare, i);

      if ((module->note.kind == LS_MODULE_GPU_DRIVER
           || module->note.kind == LS_MODULE_SOFTWARE_RENDERER)
          && n_listed++ < MAX_LISTED)
        append_item (text, "", module->name);
    }
  if (text->len == 0)
    g_string_append (text, _ ("not recorded"));
  return g_string_free (text, FALSE);
}

static char *
dup_operating_system (const LsCapture *capture)
{
  GString *text = g_string_new (NULL);

  append_item (text, "", find_property (capture, OS_KEYS));
  append_item (text, "Linux ", find_property (capture, KERNEL_KEYS));
  append_item (text, "", find_property (capture, ARCHITECTURE_KEYS));
  return g_string_free (text, text->len == 0);
}

GArray *
ls_system_describe (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  LsProgram program = ls_program_choose_in (&inquiry->scope);
  GArray *lines = ls_properties_new ();

  /* Without an id, its name is only one that the importer gave it. */
  if (program.main_thread != NULL && program.main_thread->id != NULL)
    add (lines, _ ("Process"), g_strdup (ls_program_get_name (&program)));
  add (lines, _ ("CPU"), dup_cpu (capture));
  add_gpus (lines, capture);
  add (lines, _ ("GPU driver"), dup_drivers (inquiry));
  add (lines, _ ("OS"), dup_operating_system (capture));
  return lines;
}

gboolean
ls_system_describes_property (const char *key)
{
  static const char *const lists[] = { CPU_KEYS,    CORE_KEYS,        GPU_KEYS, DRIVER_KEYS,
                                       NVIDIA_KEYS, CUDA_KEYS,        HIP_KEYS, OS_KEYS,
                                       KERNEL_KEYS, ARCHITECTURE_KEYS };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_auto (GStrv) keys = g_strsplit (lists[i], "|", 0);

      for (char **known = keys; *known != NULL; known++)
        if (g_ascii_strcasecmp (*known, key) == 0)
          return TRUE;
    }
  return FALSE;
}
