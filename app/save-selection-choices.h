/* What Save Selection can offer, as the timeline was when the dialog opened. */
#pragma once

#include "app/capture-page.h"

/* In the order of the dialog's lists. The last of each is there only if something is selected. */
typedef enum
{
  LS_SAVE_ALL_TIME,
  LS_SAVE_TIME_IN_VIEW,
  LS_SAVE_SELECTED_TIME
} LsSaveTime;
typedef enum
{
  LS_SAVE_ALL_LANES,
  LS_SAVE_SHOWN_LANES,
  LS_SAVE_CHOSEN_LANES,
  LS_SAVE_SELECTED_LANES
} LsSaveLanes;

typedef struct
{
  LsScope selected; /* with the filter */
  gboolean has_selected_time;
  LsRange in_view;
  GBytes *shown_lanes;
  char *filter;
  LsDossier *dossier;
  GVariant *view; /* may be NULL */
} LsSaveChoices;

LsSaveChoices ls_save_choices_make (LsCapturePage *page);
void ls_save_choices_clear (LsSaveChoices *self);

LsRange ls_save_choices_get_range (const LsSaveChoices *self, LsSaveTime time);

/* "1.5 s to 1.52 s (20 ms)", and "3 of 12 lanes". */
char *ls_scope_dup_time_text (const LsScope *scope);
char *ls_scope_dup_lanes_text (const LsScope *scope);
