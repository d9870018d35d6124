#include "app/record/cpu/refusals.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "app/record/proc-files.h"

/* The strictest at which users may follow their own programs. */
#define MAX_PARANOIA 2
#define PTRACE_SCOPE_ANY 0
#define PTRACE_SCOPE_CHILDREN 1

static int
read_setting (const char *name)
{
  g_autofree char *text = ls_proc_read ("/proc/sys/kernel/%s", name);

  return text ? (int) g_ascii_strtoll (text, NULL, 10) : 0;
}

LsRestrictions
ls_restrictions_read (gboolean is_launched)
{
  g_autofree char *status = ls_proc_read ("/proc/self/status");
  g_autofree char *mode = ls_proc_dup_value (status, "Seccomp");

  return (LsRestrictions){ read_setting ("perf_event_paranoid"), read_setting ("yama/ptrace_scope"),
                           mode != NULL && !g_str_equal (mode, "0"), is_launched };
}

static char *
dup_perf_advice (const LsRestrictions *restrictions, int code)
{
  if (code == 0)
    return g_strdup (_ ("Leave out --no-perf to record the rest."));
  if (restrictions->has_filter && (code == EPERM || code == ENOSYS))
    return g_strdup (_ ("A seccomp filter, as containers have, forbids perf events. Allow "
                        "perf_event_open in it to record the rest."));
  if (restrictions->paranoia > MAX_PARANOIA && (code == EACCES || code == EPERM))
    return g_strdup (_ ("The kernel forbids perf events. “sudo sysctl "
                        "kernel.perf_event_paranoid=2” allows them until the next restart."));
  if (code == ENOMEM)
    return g_strdup (
        _ ("Perf events need more locked memory. Raise the limit that “ulimit -l” shows."));
  return g_strdup_printf (_ ("The kernel gives no perf events for this program: %s."),
                          strerror (code));
}

char *
ls_explain_lack_of_perf (const LsRestrictions *restrictions, int code)
{
  g_autofree char *advice = dup_perf_advice (restrictions, code);

  /* Translators: %s says what would allow more. */
  return g_strdup_printf (_ ("There are no CPU samples, and thread states are only polled, which "
                             "misses short waits. %s"),
                          advice);
}

char *
ls_explain_lack_of_wait_stacks (const LsRestrictions *restrictions, int code)
{
  int allowing_scope = restrictions->is_launched ? PTRACE_SCOPE_CHILDREN : PTRACE_SCOPE_ANY;

  if (restrictions->ptrace_scope > allowing_scope)
    return g_strdup_printf (
        _ ("Waits have no stacks, as the kernel forbids reading other programs. “sudo sysctl "
           "kernel.yama.ptrace_scope=%d” allows it until the next restart."),
        allowing_scope);
  if (restrictions->has_filter && (code == EPERM || code == ENOSYS))
    return g_strdup (_ ("Waits have no stacks, as a seccomp filter forbids reading other programs. "
                        "Allow process_vm_readv in it to record them."));
  return g_strdup_printf (_ ("Some waits have no stacks, as their process cannot be read: %s. It "
                             "may have privileges, or protect itself from debuggers."),
                          strerror (code));
}
