/* What the tests share. */
#pragma once

#include "model/import/load.h"
#include "model/query/details.h"

/* Ends the program on a warning, and keeps the tests away from the user's folders. */
void ls_test_init (int *argc, char ***argv);

/* Registers a test for each element of @cases, an array of structs that start with a path. */
#define LS_TEST_ADD_CASES(cases, function)                                                         \
  for (gsize i_ = 0; i_ < G_N_ELEMENTS (cases); i_++)                                              \
  g_test_add_data_func ((cases)[i_].path, &(cases)[i_], function)

/* @text with each ' turned into ", which keeps JSON readable in C. */
GBytes *ls_test_quote (const char *text);
/* These two assert that loading succeeds. */
LsCapture *ls_test_load_bytes (GBytes *bytes);
LsCapture *ls_test_load (const char *text);

/* A path in the running test's own folder, which is removed at the end. */
char *ls_test_path (const char *name);
char *ls_test_write_file (const char *name, GBytes *content);
GBytes *ls_test_read_file (const char *path);
/* Saves @capture and opens the file. */
LsCapture *ls_test_reopen (const LsCapture *capture);

/* "lane: a[0,9) / b[2,4); lane: ...", with rows parted by slashes and times in nanoseconds. A "?"
 * marks an unclosed slice, a "@" an instant, and "=" a counter's value. */
char *ls_test_dump_lanes (const LsCapture *capture);
/* "a=>b c->d": submissions and flows, in the order of their targets. */
char *ls_test_dump_links (const LsCapture *capture);
/* "overlap:2 stray-end:1". */
char *ls_test_dump_problems (const LsCapture *capture);

/* The first event of that name, which must exist. */
LsLocatedEvent ls_test_find_event (const LsCapture *capture, const char *name);
/* The row's events, as LsEvent. */
GArray *ls_test_list_events (const LsRow *row);

/* Runs a program to its end and returns its exit status. @out and @err may be NULL. */
int ls_test_run (const char *const *arguments, char **out, char **err);

/* What the format of @bytes compresses by itself must count towards the limit on unpacking. */
void ls_test_assert_unpacking_is_limited (GBytes *bytes);
