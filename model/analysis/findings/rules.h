/* The table of rules. */
#pragma once

#include "model/analysis/findings/finding.h"

extern const LsRule ls_rule_address_space_full;
extern const LsRule ls_rule_costly_draw;
extern const LsRule ls_rule_costly_shader;
extern const LsRule ls_rule_driver_heavy;
extern const LsRule ls_rule_events_lost;
extern const LsRule ls_rule_experiments;
extern const LsRule ls_rule_frames_cpu_bound;
extern const LsRule ls_rule_frames_gpu_bound;
extern const LsRule ls_rule_gpu_metrics_missing;
extern const LsRule ls_rule_gpu_saturated;
extern const LsRule ls_rule_gpu_starved;
extern const LsRule ls_rule_gpu_sync;
extern const LsRule ls_rule_hot_function;
extern const LsRule ls_rule_long_wait;
extern const LsRule ls_rule_memory_bound;
extern const LsRule ls_rule_missing_symbols;
extern const LsRule ls_rule_page_faults;
extern const LsRule ls_rule_sampler_saturated;
extern const LsRule ls_rule_stutter;
extern const LsRule ls_rule_timed_out_waits;
extern const LsRule ls_rule_tiny_work;
extern const LsRule ls_rule_too_many_threads;
extern const LsRule ls_rule_wrong_gpu;

/* Ends with NULL. */
extern const LsRule *const ls_rules[];
