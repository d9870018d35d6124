/* Draws or their groups as a table, the longest first. A group's children are its draws. */
#pragma once

#include "model/analysis/draws/draws.h"
#include "model/export/table.h"

/* Columns past these hold statistics and counters, and so differ between captures. */
#define LS_N_FIXED_DRAW_COLUMNS 19

LsTable *ls_draw_table_new (LsDraws *draws, LsDrawGrouping grouping);

/* These take that table or one of its children. */
const LsDraws *ls_draw_table_get_draws (const LsTable *table);
const LsDraw *ls_draw_table_get_draw (const LsTable *table, guint64 index);
const char *ls_draw_table_get_name (const LsTable *table, guint64 index);
char *ls_draw_table_dup_term (const LsTable *table, guint64 index);

/* "vkCmdDraw #12"; the number counts within its frame. */
char *ls_draw_dup_title (const LsDraw *self);
/* "120 draws in 3 frames take 12 ms a frame." */
char *ls_draws_dup_caption (const LsDraws *self);
