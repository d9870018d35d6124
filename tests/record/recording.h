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

/* "no-draws tiny-textures:samplers-made": the experiments in order, with their obstacles. */
char *ls_test_dump_experiments (const LsCapture *capture);

/* For records that are made up. It starts at time 0. */
LsJournal *ls_test_journal_new (void);
LsCapture *ls_test_journal_load (LsJournal *journal);
/* A record of the main thread of @pid, with its numbers last. A "|" parts its @texts. */
#define LS_TEST_WRITE(journal, kind, pid, time_ns, texts, ...)                                     \
  ls_test_journal_write (journal,                                                                  \
                         (LsEntry){ 0, kind,                                                       \
                                    sizeof ((guint64[]){ __VA_ARGS__ }) / sizeof (guint64), pid,   \
                                    pid, time_ns },                                                \
                         (guint64[]){ __VA_ARGS__ }, texts)
void ls_test_journal_write (LsJournal *journal, LsEntry header, const guint64 *numbers,
                            const char *texts);
