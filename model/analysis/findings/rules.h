/* The table of rules. */
#pragma once

#include "model/analysis/findings/finding.h"

extern const LsRule ls_rule_events_lost;
extern const LsRule ls_rule_long_wait;
extern const LsRule ls_rule_timed_out_waits;
extern const LsRule ls_rule_too_many_threads;

/* Ends with NULL. */
extern const LsRule *const ls_rules[];
