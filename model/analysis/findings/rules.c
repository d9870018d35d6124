#include "model/analysis/findings/rules.h"

const LsRule *const ls_rules[] = {
  &ls_rule_driver_heavy,
  &ls_rule_events_lost,
  &ls_rule_frames_cpu_bound,
  &ls_rule_frames_gpu_bound,
  &ls_rule_gpu_metrics_missing,
  &ls_rule_gpu_saturated,
  &ls_rule_gpu_starved,
  &ls_rule_gpu_sync,
  &ls_rule_hot_function,
  &ls_rule_long_wait,
  &ls_rule_memory_bound,
  &ls_rule_missing_symbols,
  &ls_rule_page_faults,
  &ls_rule_sampler_saturated,
  &ls_rule_stutter,
  &ls_rule_timed_out_waits,
  &ls_rule_tiny_work,
  &ls_rule_too_many_threads,
  NULL,
};
