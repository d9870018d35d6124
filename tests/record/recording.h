/* What the tests of the recorder share. */
#pragma once

#include "app/record/journal.h"
#include "tests/support.h"

/* A program that the tests have built, such as "cpu/waiter". */
char *ls_test_dup_program (const char *name);

/* Runs "lanescope-cli record -o FILE" with @arguments, which must succeed, and opens the capture.
 * @messages, which may be NULL, gets its standard error. */
LsCapture *ls_test_record (const char *const *arguments, char **messages);

/* The first of that key, or NULL. */
const char *ls_test_get_property (const LsCapture *capture, const char *key);

/* For records that are made up. It starts at time 0. */
LsJournal *ls_test_journal_new (void);
LsCapture *ls_test_journal_load (LsJournal *journal);
