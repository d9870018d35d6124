#include "model/analysis/knowledge/thread-kinds.h"

static const char *const system_names[] = {
  "kthreadd",
  "khungtaskd",
  "kauditd",
  "khugepaged",
  "ksmd",
  "kdevtmpfs",
  "kthread",
  "oom_reaper",
  "kinteractiveup",
  "sugov",
  "swapper",
  "<idle>",
  "Idle",
  "System",
  "Registry",
  "MemCompression",
  /* Recorders. */
  "perf",
  "perf-exec",
  "trace-cmd",
  "atrace",
  "perfetto",
  "tracebox",
  "traced",
  "traced_probes",
  "traced_perf",
  "heapprofd",
  "simpleperf",
  "nsys",
  "xperf.exe",
  "wpr.exe",
  "PerfView.exe",
  "PerfView64.exe",
  NULL,
};

static const char *const system_starts[] = {
  "kworker/",     "ksoftirqd/",  "migration/", "watchdog/",    "cpuhp/",        "idle_inject/",
  "swapper/",     "irq/",        "jbd2/",      "mmcqd/",       "rcu_",          "rcuc/",
  "rcub/",        "rcuop/",      "rcuos/",     "rcuog/",       "rcuob/",        "kswapd",
  "kcompactd",    "kschedfreq:", "sugov:",     "scsi_eh_",     "f2fs_",         "kgsl_",
  "crtc_commit:", "crtc_event:", "[NSys",      "CUPTI worker", "traced_probes", NULL,
};

static gboolean
is_system_name (const char *name)
{
  if (name == NULL)
    return FALSE;
  for (const char *const *start = system_starts; *start != NULL; start++)
    if (g_str_has_prefix (name, *start))
      return TRUE;
  return g_strv_contains (system_names, name);
}

gboolean
ls_thread_is_of_system (const LsLane *thread)
{
  const LsGroup *group = thread->group;
  gboolean has_process = group->kind == LS_GROUP_PROCESS;

  /* A program may well call one of its own threads "System" or "perf". */
  if (has_process && group->name != NULL && g_strcmp0 (thread->id, group->id) != 0)
    return is_system_name (group->name)
           || (thread->name != NULL && g_str_has_prefix (thread->name, "[NSys"));
  return is_system_name (thread->name) || (has_process && is_system_name (group->name));
}

gboolean
ls_group_is_compositor (const LsGroup *group)
{
  static const char *const names[] = { "dwm.exe",
                                       "csrss.exe",
                                       "surfaceflinger",
                                       "/system/bin/surfaceflinger",
                                       "Xorg",
                                       "Xwayland",
                                       "gnome-shell",
                                       "kwin_wayland",
                                       "kwin_x11",
                                       "weston",
                                       "sway",
                                       "gamescope",
                                       "vrcompositor",
                                       "vrcompositor.exe",
                                       NULL };

  return group->name != NULL && g_strv_contains (names, group->name);
}
