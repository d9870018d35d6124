#include "model/analysis/findings/rules.h"

const LsRule *const ls_rules[] = {
  &ls_rule_events_lost,
  &ls_rule_long_wait,
  &ls_rule_timed_out_waits,
  &ls_rule_too_many_threads,
  NULL,
};
