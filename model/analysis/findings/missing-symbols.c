/* Samples that name no function, or no caller, hide where the time goes. GPU drivers never come
 * with symbols and are charged to their callers instead, so they do not count. */
#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/drivers/evidence.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/module-names.h"
#include "model/base/units.h"

#define MIN_SHARE 0.3
#define MIN_LISTED_SHARE 0.05
#define MAX_LISTED 3

static const char *
get_remedy (const LsCapture *capture, const LsModuleShare *module)
{
  LsModuleNameKind kind = ls_module_name_classify (module->name);

  if (g_str_equal (capture->format, "etl"))
    return _ (
        "Lanescope does not read PDB files. Compare modules here, and look the functions up in "
        "Windows Performance Analyzer or PerfView.");
  if (kind == LS_MODULE_NAME_KERNEL)
    return _ ("Record and read the profile on one machine as root, so that the kernel’s symbols in "
              "/proc/kallsyms can be read.");
  if (kind == LS_MODULE_NAME_GENERATED || kind == LS_MODULE_NAME_NO_FILE
      || kind == LS_MODULE_NAME_EMPTY)
    return _ (
        "This code lies in no known file. If a virtual machine generates it, have that write a "
        "perf map, and record again.");
  if (g_str_equal (capture->format, "perf-data"))
    return _ (
        "Add the folder with the unstripped binaries or their debug files to the symbol path in "
        "Preferences, or turn on debuginfod there, and open the file again.");
  return _ (
      "Build with -g and do not strip, or install the debug packages, and then record again.");
}

static void
check_names (const LsDrivers *drivers, GArray *findings)
{
  const GArray *modules = drivers->nameless_modules;
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *whole = NULL;
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "hotspots" };
  const LsModuleShare *worst = NULL;
  guint n_listed = 0;
  double sum = 0;

  for (guint i = 0; i < modules->len; i++)
    {
      const LsModuleShare *module = &g_array_index (modules, LsModuleShare, i);
      g_autofree char *name = NULL, *share = NULL;

      /* Our own recorder never names the kernel's functions, so no remedy would help. */
      if (ls_capture_is_recording (drivers->capture)
          && ls_module_name_classify (module->name) == LS_MODULE_NAME_KERNEL)
        continue;
      sum += module->share;
      worst = worst ? worst : module;
      if (n_listed >= MAX_LISTED || (n_listed > 0 && module->share < MIN_LISTED_SHARE))
        continue;
      name = ls_finding_dup_name (*module->name ? module->name : "[unknown]");
      share = ls_format_share (module->share);
      g_string_append_printf (list, "%s%s (%s)", n_listed++ > 0 ? ", " : "", name, share);
    }
  if (worst == NULL || sum < MIN_SHARE)
    return;
  whole = ls_format_share (MIN (sum, 1));
  finding.title =
      g_strdup_printf (_ ("%s of the sampled time is in functions without names"), whole);
  finding.evidence = g_strdup_printf (_ ("Symbols are missing most for %s."), list->str);
  finding.next_step = g_strdup (get_remedy (drivers->capture, worst));
  g_array_append_val (findings, finding);
}

static void
check_stacks (const LsDrivers *drivers, GArray *findings)
{
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "drivers" };
  g_autofree char *share = NULL;

  if (!(drivers->cut_share >= MIN_SHARE))
    return;
  share = ls_format_share (drivers->cut_share);
  finding.title = g_strdup (drivers->has_stacks
                                ? _ ("Many stacks end before they reach the program’s own code")
                                : _ ("The samples have no stacks, so library time has no caller"));
  finding.evidence = g_strdup_printf (_ ("%s of the sampled time is outside own code and cannot be "
                                         "charged to a function that caused it."),
                                      share);
  finding.next_step =
      g_strdup (ls_advise (drivers->capture, LS_LACKS_STACKS,
                           g_str_has_prefix (drivers->capture->format, "perf-")
                               ? _ ("Record with “perf record --call-graph dwarf,16384”, "
                                    "which needs no frame pointers. If your "
                                    "code is a library, add it to My Code.")
                               : _ ("Record with whole call stacks, and build with frame "
                                    "pointers. If your code is a library, "
                                    "add it to My Code.")));
  g_array_append_val (findings, finding);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);

  if (drivers == NULL || drivers->n_samples < LS_MIN_EVIDENCE_SAMPLES)
    return;
  check_names (drivers, findings);
  check_stacks (drivers, findings);
}

const LsRule ls_rule_missing_symbols = { "missing-symbols", check };
