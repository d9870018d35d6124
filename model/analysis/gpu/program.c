/* A GPU serves several processes. It is judged for the one that gives it the most work, unless that
 * only puts the others' pictures on the screen. */
#include "model/analysis/gpu/jobs.h"
#include "model/analysis/gpu/report-private.h"

static gboolean
is_compositor (const LsGroup *process)
{
  static const char *const names[] = { "dwm.exe",
                                       "csrss.exe",
                                       "System",
                                       "Xorg",
                                       "X",
                                       "Xwayland",
                                       "gnome-shell",
                                       "kwin_wayland",
                                       "kwin_x11",
                                       "sway",
                                       "weston",
                                       "Hyprland",
                                       "gamescope",
                                       "gamescope-wl",
                                       "compiz",
                                       "picom",
                                       "surfaceflinger",
                                       "/system/bin/surfaceflinger",
                                       "vrcompositor",
                                       "vrcompositor.exe",
                                       "WindowServer",
                                       NULL };

  return process->name != NULL && g_strv_contains (names, process->name);
}

typedef struct
{
  const LsGroup *process;
  gint64 work_ns;
  gboolean is_in_scope;
  GHashTable *lanes; /* that it submits to */
} Client;

static void
free_client (gpointer client)
{
  g_hash_table_unref (((Client *) client)->lanes);
  g_free (client);
}

static gboolean
outranks (const Client *a, const Client *b)
{
  if (a->is_in_scope != b->is_in_scope)
    return a->is_in_scope;
  if (is_compositor (a->process) != is_compositor (b->process))
    return is_compositor (b->process);
  return a->work_ns != b->work_ns ? a->work_ns > b->work_ns : a->process->index < b->process->index;
}

static GPtrArray *
list_clients (const LsGpuDevice *self, const LsScope *scope, const GPtrArray *lanes,
              GCancellable *cancellable)
{
  g_autoptr (GHashTable) clients = g_hash_table_new (NULL, NULL);
  g_autoptr (LsJobIter) jobs =
      ls_job_iter_new ((const LsLane *const *) lanes->pdata, lanes->len, self->span, cancellable);
  GPtrArray *list = g_ptr_array_new_with_free_func (free_client);
  LsGpuJob job;

  while (ls_job_iter_next (jobs, &job))
    {
      const LsLane *thread = ls_job_iter_get_thread (jobs);
      Client *client;

      if (thread == NULL)
        continue;
      client = g_hash_table_lookup (clients, thread->group);
      if (client == NULL)
        {
          client = g_new (Client, 1);
          *client = (Client){ thread->group, .lanes = g_hash_table_new (NULL, NULL) };
          g_hash_table_insert (clients, (gpointer) thread->group, client);
          g_ptr_array_add (list, client);
        }
      client->work_ns = ls_add_durations (
          client->work_ns,
          (guint64) ls_range_overlap (self->span, job.span.start_ns, job.span.end_ns));
      client->is_in_scope |= ls_scope_has_lane (scope, thread);
      g_hash_table_add (client->lanes, (gpointer) job.row->lane);
    }
  return list;
}

gboolean
ls_gpu_device_find_program (LsGpuDevice *self, const LsScope *scope, const GPtrArray *lanes,
                            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) clients = list_clients (self, scope, lanes, cancellable);
  const Client *best = clients->len > 0 ? g_ptr_array_index (clients, 0) : NULL;
  gboolean is_in_scope;

  for (guint i = 1; i < clients->len; i++)
    if (outranks (g_ptr_array_index (clients, i), best))
      best = g_ptr_array_index (clients, i);
  for (guint i = 0; i < clients->len; i++)
    {
      GHashTableIter iter;
      gpointer lane;

      g_hash_table_iter_init (&iter, ((const Client *) g_ptr_array_index (clients, i))->lanes);
      while (g_hash_table_iter_next (&iter, &lane, NULL))
        ls_gpu_device_find_engine (self, lane)->is_foreign =
            !g_hash_table_contains (best->lanes, lane);
    }
  self->program = best ? best->process : NULL;
  is_in_scope = best != NULL && best->is_in_scope;

  for (guint i = 0; i < lanes->len; i++)
    is_in_scope |= ls_scope_has_lane (scope, g_ptr_array_index (lanes, i));
  return is_in_scope;
}
