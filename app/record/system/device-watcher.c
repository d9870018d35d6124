/* Lists the machine's GPUs, and records each process's use of them and the sensors of those in use.
 * A GPU that the program only has open is left to sleep. */
#include <glib/gi18n.h>

#include "app/record/proc-files.h"
#include "app/record/system/drm-usage.h"
#include "app/record/system/readings.h"
#include "app/record/system/sensors.h"
#include "app/record/system/watchers.h"

#define INTERVAL_NS (100 * LS_MILLISECOND_NS)
#define SEARCH_INTERVAL_NS (500 * LS_MILLISECOND_NS)

/* A GPU is idle after this long without work. It is longer than xe waits before it powers down. */
#define IDLE_NS (2000 * LS_MILLISECOND_NS)

enum
{
  LOAD,
  MEDIA_LOAD,
  MEMORY,
  SYSTEM_MEMORY,
  N_COUNTERS
};

static const char *const counter_names[N_COUNTERS] = { "GPU load (%)", "GPU media load (%)",
                                                       "GPU memory used (bytes)",
                                                       "GPU system memory used (bytes)" };

/* A process that has a GPU open. */
typedef struct
{
  int pid;
  GArray *fds;
  LsDrmUsage *usage;
  gboolean is_known;
  gboolean has_worked;
  gboolean has_counter[N_COUNTERS];
} User;

typedef struct
{
  const LsDevice *device;
  LsSensors *sensors; /* NULL until it is used */
  GPtrArray *users;
  gint64 opened_ns; /* when it last had no user */
  gint64 read_ns;
  gint64 due_ns;
  gint64 idle_from_ns; /* 0 until it has worked */
  gboolean is_mute;    /* its driver does not tell who uses it */
} Gpu;

typedef struct
{
  LsSession *session;
  char *proc_folder;
  char *sys_folder;
  GPtrArray *devices;
  Gpu *gpus; /* one for each */
  LsSensors *cpu_sensors;
  gint64 search_due_ns;
} Watcher;

static void
free_user (gpointer data)
{
  g_array_unref (((User *) data)->fds);
  ls_drm_usage_free (((User *) data)->usage);
  g_free (data);
}

static void
describe (Watcher *self, const Gpu *gpu, gboolean is_used)
{
  const LsDevice *device = gpu->device;
  guint64 numbers[LS_N_GPU_FIELDS] = { [LS_GPU_FIELD_KEY] = (guint64) (gpu - self->gpus),
                                       [LS_GPU_FIELD_TYPE] = device->type,
                                       [LS_GPU_FIELD_VENDOR] = device->vendor,
                                       [LS_GPU_FIELD_DEVICE] = device->model,
                                       [LS_GPU_FIELD_ORDINAL] = device->ordinal,
                                       [LS_GPU_FIELD_IS_USED] = (guint64) is_used };
  g_autoptr (GString) texts = g_string_new (device->name);

  g_string_append (g_string_append_c (texts, '\0'), device->driver);
  ls_journal_write (
      self->session->journal,
      (LsEntry){ (guint32) texts->len, LS_ENTRY_GPU, LS_N_GPU_FIELDS, .time_ns = ls_now () },
      numbers, texts->str);
}

static User *
ensure_user (Gpu *gpu, int pid)
{
  for (guint i = 0; i < gpu->users->len; i++)
    if (((User *) g_ptr_array_index (gpu->users, i))->pid == pid)
      return g_ptr_array_index (gpu->users, i);
  g_ptr_array_add (gpu->users, g_memdup2 (&(User){ pid, g_array_new (FALSE, FALSE, sizeof (int)),
                                                   ls_drm_usage_new () },
                                          sizeof (User)));
  return g_ptr_array_index (gpu->users, gpu->users->len - 1);
}

static void
search_process (Watcher *self, int pid)
{
  g_autoptr (GArray) fds = g_array_new (FALSE, FALSE, sizeof (int));

  ls_proc_list_ids (fds, "%s/%d/fd", self->proc_folder, pid);
  for (guint i = 0; i < fds->len; i++)
    {
      g_autofree char *path =
          g_strdup_printf ("%s/%d/fd/%d", self->proc_folder, pid, g_array_index (fds, int, i));
      g_autofree char *node = g_file_read_link (path, NULL);
      int index = node ? ls_devices_find (self->devices, self->sys_folder, node) : -1;

      if (index >= 0)
        g_array_append_val (ensure_user (&self->gpus[index], pid)->fds,
                            g_array_index (fds, int, i));
      else if (g_strcmp0 (node, "/dev/nvidiactl") == 0)
        ls_session_take_notice (
            self->session,
            LS_WORDINGS (_ ("The load, memory, clocks and power of NVIDIA GPUs were not "
                            "recorded, because their own driver does not report them to the "
                            "kernel. “nvidia-smi dmon” or MangoHud can log them.")));
    }
}

static void
search (Watcher *self, gint64 now_ns)
{
  gint64 start_ns = ls_read_cpu_time ();

  for (guint i = 0; i < self->devices->len; i++)
    for (guint j = 0; j < self->gpus[i].users->len; j++)
      g_array_set_size (((User *) g_ptr_array_index (self->gpus[i].users, j))->fds, 0);
  for (guint i = 0; i < self->session->family->len; i++)
    search_process (self, g_array_index (self->session->family, int, i));
  self->search_due_ns =
      ls_find_due_time (now_ns, SEARCH_INTERVAL_NS, ls_read_cpu_time () - start_ns);
}

/* A counter gets a lane with its first value above 0, so an API's look at each GPU makes none. */
static void
write_counter (Watcher *self, const Gpu *gpu, User *user, guint counter, gint64 time_ns,
               double value)
{
  g_autofree char *name = g_strconcat (counter_names[counter], gpu->device->suffix, NULL);

  user->has_counter[counter] |= user->has_worked && value > 0;
  if (user->has_counter[counter])
    ls_session_add_counter (self->session, user->pid, name, time_ns, value);
}

/* amdgpu lists only the engines that have worked. */
static void
judge_driver (Watcher *self, Gpu *gpu, const LsDrmFigures *first)
{
  const char *driver = gpu->device->driver;

  gpu->is_mute =
      !first->has_engines && (isnan (first->local_bytes) || !g_str_equal (driver, "amdgpu"));
  if (!gpu->is_mute || g_str_equal (driver, "nvidia"))
    return;
  ls_session_take_notice (
      self->session,
      LS_WORDINGS (_ ("The GPU load of each process was not recorded, because the "
                      "kernel’s driver “%s” does not report it. A newer kernel may."),
                   driver));
}

static LsDrmFigures
poll_user (Watcher *self, Gpu *gpu, User *user, GHashTable *counted, gint64 now_ns)
{
  guint n_counted = g_hash_table_size (counted);
  gboolean is_read = FALSE;
  LsDrmFigures figures;

  for (guint i = 0; i < user->fds->len; i++)
    {
      g_autofree char *fdinfo = ls_proc_read ("%s/%d/fdinfo/%d", self->proc_folder, user->pid,
                                              g_array_index (user->fds, int, i));

      ls_drm_usage_add (user->usage, fdinfo, counted);
      is_read |= fdinfo != NULL;
    }
  figures = ls_drm_usage_sum (user->usage, now_ns - gpu->read_ns);
  /* Only at first is a descriptor sure to be the GPU's. A later user may merely share a client. */
  if (is_read && !user->is_known && n_counted == 0)
    judge_driver (self, gpu, &figures);
  user->is_known = TRUE;
  user->has_worked |= figures.has_worked || gpu->is_mute;
  write_counter (self, gpu, user, LOAD, gpu->read_ns, figures.load_percent);
  write_counter (self, gpu, user, MEDIA_LOAD, gpu->read_ns, figures.media_percent);

  /* An integrated GPU may have no memory but the system's. */
  write_counter (self, gpu, user, MEMORY, now_ns,
                 isnan (figures.local_bytes) ? figures.system_bytes : figures.local_bytes);
  write_counter (self, gpu, user, SYSTEM_MEMORY, now_ns,
                 isnan (figures.local_bytes) ? NAN : figures.system_bytes);
  return figures;
}

/* Injected libraries know better which GPU a program uses: another may only copy its frames. */
static void
note_work (Watcher *self, Gpu *gpu, gint64 now_ns)
{
  const LsRecordOptions *options = self->session->options;

  if (gpu->idle_from_ns == 0
      && (options->command == NULL || !(options->collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU))))
    describe (self, gpu, TRUE);
  gpu->idle_from_ns = now_ns + IDLE_NS;
}

static void
poll_users (Watcher *self, Gpu *gpu, gint64 now_ns)
{
  g_autoptr (GHashTable) counted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gint64 start_ns = ls_read_cpu_time ();

  for (guint i = 0; i < gpu->users->len;)
    {
      User *user = g_ptr_array_index (gpu->users, i);
      LsDrmFigures figures = poll_user (self, gpu, user, counted, now_ns);

      if (figures.load_percent > 0 || figures.media_percent > 0)
        note_work (self, gpu, now_ns);
      if (user->fds->len == 0)
        g_ptr_array_remove_index (gpu->users, i);
      else
        i++;
    }
  gpu->read_ns = now_ns;
  gpu->due_ns = ls_find_due_time (now_ns, INTERVAL_NS, ls_read_cpu_time () - start_ns);

  /* With xe, even reading "fdinfo" keeps the GPU awake. */
  if (now_ns >= MAX (gpu->idle_from_ns, gpu->opened_ns + IDLE_NS)
      && g_str_equal (gpu->device->driver, "xe") && ls_device_may_sleep (gpu->device))
    gpu->due_ns = now_ns + IDLE_NS;
}

static void
poll_gpu (Watcher *self, Gpu *gpu, gint64 now_ns)
{
  gboolean is_awake = gpu->users->len > 0 && !ls_device_is_asleep (gpu->device);
  gboolean may_be_used = gpu->is_mute || gpu->idle_from_ns > 0;

  if (gpu->users->len == 0 || gpu->opened_ns == 0)
    gpu->opened_ns = now_ns;
  if (is_awake && now_ns >= gpu->due_ns)
    poll_users (self, gpu, now_ns);
  else if (!is_awake)
    {
      /* What sleeps does no work. */
      for (guint i = 0; i < gpu->users->len; i++)
        write_counter (self, gpu, g_ptr_array_index (gpu->users, i), LOAD, gpu->read_ns, 0);
      gpu->read_ns = now_ns;
    }

  if (is_awake
      && (now_ns < gpu->idle_from_ns || (may_be_used && !ls_device_may_sleep (gpu->device))))
    {
      if (gpu->sensors == NULL)
        gpu->sensors = ls_sensors_new_for_gpu (self->session, gpu->device);
      ls_sensors_poll (gpu->sensors, now_ns);
    }
  else if (gpu->sensors != NULL)
    ls_sensors_pause (gpu->sensors, now_ns);
}

static void
devices_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;

  if (!self->session->is_recording || self->cpu_sensors == NULL)
    return;
  if (self->devices->len > 0 && now_ns >= self->search_due_ns)
    search (self, now_ns);
  for (guint i = 0; i < self->devices->len; i++)
    poll_gpu (self, &self->gpus[i], now_ns);
  ls_sensors_poll (self->cpu_sensors, now_ns);
}

gpointer
ls_device_watcher_new (LsSession *session, const char *proc_folder, const char *sys_folder)
{
  Watcher self = { session, g_strdup (proc_folder), g_strdup (sys_folder),
                   ls_devices_list (sys_folder) };

  self.gpus = g_new0 (Gpu, self.devices->len + 1);
  for (guint i = 0; i < self.devices->len; i++)
    {
      self.gpus[i] = (Gpu){ g_ptr_array_index (self.devices, i),
                            .users = g_ptr_array_new_with_free_func (free_user) };
      describe (&self, &self.gpus[i], FALSE);
    }
  if (session->options->collect & LS_COLLECT_MEMORY)
    self.cpu_sensors = ls_sensors_new_for_cpu (session, sys_folder);
  return g_memdup2 (&self, sizeof self);
}

static gpointer
devices_new (LsSession *session)
{
  return ls_device_watcher_new (session, "/proc", "/sys");
}

static void
devices_free (gpointer data)
{
  Watcher *self = data;

  for (guint i = 0; i < self->devices->len; i++)
    {
      g_clear_pointer (&self->gpus[i].sensors, ls_sensors_free);
      g_ptr_array_unref (self->gpus[i].users);
    }
  g_clear_pointer (&self->cpu_sensors, ls_sensors_free);
  g_ptr_array_unref (self->devices);
  g_free (self->gpus);
  g_free (self->proc_folder);
  g_free (self->sys_folder);
  g_free (self);
}

const LsWatcher ls_watcher_devices = { INTERVAL_NS, devices_new, NULL, devices_poll, devices_free };
