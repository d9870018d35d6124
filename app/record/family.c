/* Keeps the session's list of the program's processes. */
#include <stdlib.h>
#include <unistd.h>

#include "app/record/proc-files.h"
#include "app/record/session.h"

#define MAX_PROCESSES 4096

static gboolean
has_id (const GArray *ids, int id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, int, i) == id)
      return TRUE;
  return FALSE;
}

/* FALSE for one that has ended, also if its parent has yet to learn of that. */
static gboolean
find_parent (int pid, int *parent)
{
  g_autofree char *stat = ls_proc_read ("/proc/%d/stat", pid);
  const char *state = ls_proc_skip_name (stat);
  g_autoptr (GArray) tids = NULL;

  if (state == NULL)
    return FALSE;
  *parent = (int) strtol (state + 1, NULL, 10);
  if (*state != 'Z')
    return TRUE;
  /* The main thread may have left the others running. */
  tids = g_array_new (FALSE, FALSE, sizeof (int));
  ls_proc_list_ids (tids, "/proc/%d/task", pid);
  return tids->len > 1;
}

static void
add_if_alive (GArray *family, int pid)
{
  if (family->len < MAX_PROCESSES && !has_id (family, pid) && find_parent (pid, &(int){ 0 }))
    g_array_append_val (family, pid);
}

static void
add_children (GArray *family, int pid)
{
  g_autoptr (GArray) tids = g_array_new (FALSE, FALSE, sizeof (int));

  ls_proc_list_ids (tids, "/proc/%d/task", pid);
  for (guint i = 0; i < tids->len; i++)
    {
      g_autofree char *children =
          ls_proc_read ("/proc/%d/task/%d/children", pid, g_array_index (tids, int, i));

      for (char *at = children; at != NULL && g_ascii_isdigit (*at); at += *at == ' ')
        add_if_alive (family, (int) strtol (at, &at, 10));
    }
}

/* For kernels that list no children. Parents mostly have the lower ids, and the next round finds
 * the rest. */
static void
search_all_processes (GArray *family)
{
  g_autoptr (GArray) pids = g_array_new (FALSE, FALSE, sizeof (int));
  int parent;

  ls_proc_list_ids (pids, "/proc");
  for (guint i = 0; i < pids->len; i++)
    if (find_parent (g_array_index (pids, int, i), &parent)
        && (parent == getpid () || has_id (family, parent)))
      add_if_alive (family, g_array_index (pids, int, i));
}

static void
family_poll (gpointer data, gint64 now_ns)
{
  LsSession *session = data;
  g_autoptr (GArray) known = g_array_copy (session->family);
  GArray *family = g_array_set_size (session->family, 0);

  for (guint i = 0; i < known->len; i++)
    add_if_alive (family, g_array_index (known, int, i));
  if (access ("/proc/thread-self/children", R_OK) != 0)
    {
      search_all_processes (family);
      return;
    }
  add_children (family, getpid ());
  for (guint i = 0; i < family->len; i++)
    add_children (family, g_array_index (family, int, i));
}

void
ls_session_update_family (LsSession *self)
{
  family_poll (self, 0);
}

static gpointer
family_new (LsSession *session)
{
  return session;
}

static void
family_start (gpointer data)
{
  LsSession *session = data;

  add_if_alive (session->family, session->pid);
  family_poll (session, 0);
}

static void
family_free (gpointer data)
{
}

const LsWatcher ls_watcher_family = { 100 * LS_MILLISECOND_NS, family_new, family_start,
                                      family_poll, family_free };
