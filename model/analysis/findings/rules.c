#include "model/analysis/findings/rules.h"

const LsRule *const ls_rules[] = {
  &ls_rule_events_lost,
  NULL,
};
