/* Runs the first part of each task on any core, and the second parts one at a time in the order of
 * the tasks, so results never depend on timing. Whoever would have to wait helps instead. */
#pragma once

#include <glib.h>

#define LS_CREW_MAX_SEATS 8

typedef struct _LsCrew LsCrew;

typedef struct
{
  /* No two run with one @seat at a time, so it may number scratch space. Either may be NULL. */
  void (*work) (gpointer owner, gpointer task, guint seat);
  void (*finish) (gpointer owner, gpointer task);
} LsTaskClass;

/* One thread pushes and waits. Pushing waits while a few tasks for each core are unfinished, which
 * bounds the memory that they hold. */
LsCrew *ls_crew_new (void);
/* Finishes the tasks that are left. */
void ls_crew_free (LsCrew *self);

void ls_crew_push (LsCrew *self, const LsTaskClass *class, gpointer owner, gpointer task);
/* Afterwards the caller may touch what the tasks did, and use seat 0. */
void ls_crew_wait (LsCrew *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsCrew, ls_crew_free)
