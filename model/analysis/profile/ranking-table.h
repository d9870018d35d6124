/* A ranking as a table, whose rows expand to the next ranking. */
#pragma once

#include "model/analysis/profile/ranking.h"
#include "model/export/table.h"

/* Takes over @ranking. */
LsTable *ls_ranking_table_new (LsRanking *ranking);
const LsRanking *ls_ranking_table_get_ranking (const LsTable *table);
