/* What the tests of rules share. */
#pragma once

#include "model/analysis/findings/rules.h"

/* Asserts that @rule fires on the whole of @capture with every text filled in, and that the title
 * or the evidence of its first finding holds @words. Returns that finding's stake. */
gint64 ls_test_assert_fires (const LsRule *rule, const LsCapture *capture, const char *words);
void ls_test_assert_silent (const LsRule *rule, const LsCapture *capture);
