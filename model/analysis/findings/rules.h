/* The table of rules. */
#pragma once

#include "model/analysis/findings/finding.h"

extern const LsRule ls_rule_events_lost;

/* Ends with NULL. */
extern const LsRule *const ls_rules[];
