/* What Hotspots, Call Tree and Flame Graph share: the profile that they show, and a subject that
 * any of them may choose. */
#pragma once

#include "model/analysis/profile/call-tree.h"
#include "widgets/panes/pane.h"
#include "widgets/panes/subject.h"
#include "widgets/table/table-view.h"

#define LS_TYPE_PROFILE_PANE (ls_profile_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LsProfilePane, ls_profile_pane, LS, PROFILE_PANE, LsPane)

struct _LsProfilePaneClass
{
  LsPaneClass parent_class;

  /* Another pane has chosen the subject, or there is none any more. */
  void (*unselect) (LsProfilePane *self);
  /* For those with a table: the calls that a row stands for. */
  LsCallPath *(*dup_path) (const LsTable *table, guint64 index);
  /* For those that keep the inherited refresh(), which grows a call tree. */
  void (*show_tree) (LsProfilePane *self, LsCallTree *tree);
};

/* Called once. */
void ls_profile_pane_set_subject (LsProfilePane *self, LsSubject *subject);

LsProfile *ls_profile_pane_new_profile (LsProfilePane *self);
/* Shows the content, or else says why the profile is empty. */
void ls_profile_pane_show (LsProfilePane *self, gboolean has_content);
/* NULL gives the subject up, if it is this pane's. */
void ls_profile_pane_choose (LsProfilePane *self, const LsCallPath *path);

/* The context menu's items for the subject. */
GMenu *ls_profile_pane_new_menu (LsProfilePane *self);
/* Makes a table the content, whose selected row is the subject. */
LsTableView *ls_profile_pane_add_table (LsProfilePane *self, const char *name);
/* A label for the tools that says when a tree had to be cut. */
GtkWidget *ls_profile_pane_new_cut_note (LsProfilePane *self);
