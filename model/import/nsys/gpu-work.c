/* Kernels, copies and memsets: a group for each GPU, with a lane for each stream of each process.
 */
#include "model/import/nsys/report.h"

#define WORK_COLUMNS LS_NSYS_SPAN_COLUMNS ("globalPid") "deviceId streamId "
enum
{
  DEVICE = LS_NSYS_FIRST_OWN_COLUMN,
  STREAM,
  NAME,
  FIRST_ARGUMENT,
};

#define MAX_LISTED_GPUS 1024
#define MAX_DEVICE_NUMBERS (1 << 16)
#define MAX_NAME_BYTES 256

typedef struct
{
  char *model;
  LsGroup *group; /* NULL while it has no work */
  gint64 first_pid;
  gboolean is_shared; /* by several processes */
} Gpu;

typedef struct
{
  LsTrack *track;
  const Gpu *gpu;
  gint64 pid;
  gint64 id;
} Stream;

typedef struct
{
  LsNsysReport *report;
  GTree *gpus;         /* Gpu by id */
  GHashTable *gpu_ids; /* by "pid device": each process numbers the GPUs that it can see */
  GHashTable *streams; /* Stream by "pid device stream" */
  GString *key;        /* scratch space */
} Work;

typedef const char *(*GetName) (const LsNsysReport *report, LsNsysRows *rows);

static const char *
get_kernel_name (const LsNsysReport *report, LsNsysRows *rows)
{
  return ls_nsys_report_get_string (report, rows, NAME, "Kernel");
}

static const char *
get_copy_name (G_GNUC_UNUSED const LsNsysReport *report, LsNsysRows *rows)
{
  static const char *const names[] = {
    "Memcpy",
    "Memcpy HtoD",
    "Memcpy DtoH",
    "Memcpy HtoA",
    "Memcpy AtoH",
    "Memcpy AtoA",
    "Memcpy AtoD",
    "Memcpy DtoA",
    "Memcpy DtoD",
    "Memcpy HtoH",
    "Memcpy PtoP",
    "Unified memory HtoD",
    "Unified memory DtoH",
    "Unified memory DtoD",
  };
  guint64 kind = ls_nsys_rows_get_integer (rows, NAME, 0);

  return names[kind < G_N_ELEMENTS (names) ? kind : 0];
}

static const char *
get_memset_name (G_GNUC_UNUSED const LsNsysReport *report, G_GNUC_UNUSED LsNsysRows *rows)
{
  return "Memset";
}

static const char *
get_graph_name (G_GNUC_UNUSED const LsNsysReport *report, G_GNUC_UNUSED LsNsysRows *rows)
{
  return "CUDA graph";
}

static const struct Table
{
  const char *name, *columns, *category;
  GetName get_name;
  LsLabelKind kind;
} tables[] = {
  { "CUPTI_ACTIVITY_KIND_KERNEL",
    WORK_COLUMNS "demangledName gridX gridY gridZ blockX blockY blockZ registersPerThread "
                 "staticSharedMemory dynamicSharedMemory localMemoryPerThread graphNodeId",
    "kernel", get_kernel_name, LS_LABEL_GPU_JOB },
  { "CUPTI_ACTIVITY_KIND_MEMCPY", WORK_COLUMNS "copyKind bytes srcDeviceId dstDeviceId graphNodeId",
    "gpu_memcpy", get_copy_name, LS_LABEL_GPU_JOB },
  { "CUPTI_ACTIVITY_KIND_MEMSET", WORK_COLUMNS "memKind bytes value graphNodeId", "gpu_memset",
    get_memset_name, LS_LABEL_GPU_JOB },
  /* A whole graph's span includes the gaps between its nodes, so it is not counted as work. */
  { "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", WORK_COLUMNS "graphExecId graphId", "cuda_graph",
    get_graph_name, LS_LABEL_ANNOTATION },
};

static int
compare_ids (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
  return (GPOINTER_TO_INT (a) > GPOINTER_TO_INT (b)) - (GPOINTER_TO_INT (a) < GPOINTER_TO_INT (b));
}

static void
free_gpu (gpointer data)
{
  Gpu *gpu = data;

  g_free (gpu->model);
  g_free (gpu);
}

static Gpu *
get_gpu (Work *self, int id)
{
  Gpu *gpu = g_tree_lookup (self->gpus, GINT_TO_POINTER (id));

  if (gpu == NULL)
    {
      gpu = g_new0 (Gpu, 1);
      g_tree_insert (self->gpus, GINT_TO_POINTER (id), gpu);
    }
  return gpu;
}

static char *
dup_device_key (gint64 pid, gint64 device)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, pid, device);
}

static void
read_devices (Work *self)
{
  LsNsysDatabase *database = self->report->database;
  g_autoptr (LsNsysRows) gpus =
      ls_nsys_database_select (database, "TARGET_INFO_GPU", "id name", NULL);
  g_autoptr (LsNsysRows) numbers =
      ls_nsys_database_select (database, "TARGET_INFO_CUDA_DEVICE", "pid cudaId gpuId", NULL);

  for (guint i = 0; i < MAX_LISTED_GPUS && ls_nsys_rows_next (gpus); i++)
    {
      Gpu *gpu = get_gpu (self, (int) ls_nsys_rows_get_integer (gpus, 0, 0));
      g_autofree char *model = g_strndup (ls_nsys_rows_get_text (gpus, 1), MAX_NAME_BYTES);

      if (gpu->model == NULL && model != NULL)
        gpu->model = g_utf8_make_valid (model, -1);
    }
  for (guint i = 0; i < MAX_DEVICE_NUMBERS && ls_nsys_rows_next (numbers); i++)
    {
      gint64 device = ls_nsys_rows_get_integer (numbers, 1, 0);

      g_hash_table_insert (self->gpu_ids,
                           dup_device_key (ls_nsys_rows_get_integer (numbers, 0, 0), device),
                           GINT_TO_POINTER (ls_nsys_rows_get_integer (numbers, 2, device)));
    }
}

static Gpu *
use_gpu (Work *self, gint64 pid, gint64 device)
{
  g_autofree char *key = dup_device_key (pid, device);
  gpointer listed_id;
  int id = g_hash_table_lookup_extended (self->gpu_ids, key, NULL, &listed_id)
               ? GPOINTER_TO_INT (listed_id)
               : (int) device;
  g_autofree char *id_text = g_strdup_printf ("%d", id);
  Gpu *gpu = get_gpu (self, id);

  if (gpu->group == NULL)
    {
      gpu->group = ls_builder_add_group (self->report->builder, LS_GROUP_GPU, id_text);
      gpu->group->detail = g_strdup (gpu->model);
      gpu->first_pid = pid;
      ls_builder_sort_group (self->report->builder, gpu->group, id);
    }
  gpu->is_shared |= pid != gpu->first_pid;
  return gpu;
}

static LsTrack *
get_stream (Work *self, gint64 pid, gint64 device, gint64 id)
{
  Stream *stream;

  g_string_printf (self->key, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, pid,
                   device, id);
  stream = g_hash_table_lookup (self->streams, self->key->str);
  if (stream == NULL)
    {
      g_autofree char *id_text = g_strdup_printf ("%" G_GINT64_FORMAT, id);

      stream = g_new (Stream, 1);
      *stream = (Stream){ .gpu = use_gpu (self, pid, device), .pid = pid, .id = id };
      stream->track =
          ls_builder_add_track (self->report->builder, LS_LANE_GPU, stream->gpu->group, id_text);
      g_hash_table_insert (self->streams, g_strdup (self->key->str), stream);
    }
  return stream->track;
}

static void
read_table (Work *self, const struct Table *table)
{
  LsNsysReport *report = self->report;
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, table->name, table->columns, NULL);
  LsNsysSpan span;

  while (ls_nsys_rows_next (rows))
    if (ls_nsys_report_read_span (report, rows, &span))
      {
        LsTrack *stream = get_stream (self, span.pid, ls_nsys_rows_get_integer (rows, DEVICE, 0),
                                      ls_nsys_rows_get_integer (rows, STREAM, 0));

        ls_nsys_rows_add_arguments (rows, FIRST_ARGUMENT, report->arguments);
        span.start.args = ls_arguments_store (report->arguments, report->builder);
        span.start.label = ls_builder_intern_label (report->builder, table->get_name (report, rows),
                                                    table->category, table->kind);
        ls_nsys_report_add_slice (report, stream, &span);
      }
}

static void
name_stream (G_GNUC_UNUSED gpointer key, gpointer value, G_GNUC_UNUSED gpointer unused)
{
  const Stream *stream = value;
  g_autoptr (GString) name = g_string_new (NULL);

  g_string_printf (name, "Stream %" G_GINT64_FORMAT, stream->id);
  if (stream->gpu->is_shared)
    g_string_append_printf (name, " of process %" G_GINT64_FORMAT, stream->pid);
  ls_track_set_name (stream->track, name->str);
}

static gboolean
list_gpu (gpointer id, gpointer value, gpointer builder)
{
  const Gpu *gpu = value;
  g_autofree char *numbered = g_strdup_printf ("GPU %d", GPOINTER_TO_INT (id));

  ls_builder_add_gpu (builder, gpu->model ? gpu->model : numbered, gpu->group != NULL);
  return FALSE;
}

void
ls_nsys_read_gpu_work (LsNsysReport *report)
{
  g_autoptr (GTree) gpus = g_tree_new_full (compare_ids, NULL, NULL, free_gpu);
  g_autoptr (GHashTable) gpu_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) streams = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) key = g_string_new (NULL);
  Work self = { report, gpus, gpu_ids, streams, key };

  read_devices (&self);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    read_table (&self, &tables[i]);
  g_hash_table_foreach (streams, name_stream, NULL);
  g_tree_foreach (gpus, list_gpu, report->builder);
}
