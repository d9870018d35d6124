/* The one cache of decoded blocks, shared by every open capture. When it outgrows its budget, the
 * blocks used longest ago go first; one that somebody still holds stays. Any thread. */
#pragma once

#include "model/store/block.h"

#define LS_CACHE_DEFAULT_BUDGET ((gsize) 192 << 20)

/* A reference to the block stored under @key, or NULL. */
LsBlock *ls_cache_lookup (gconstpointer key);
void ls_cache_insert (gconstpointer owner, gconstpointer key, LsBlock *block);
/* Must be called before the keys of @owner are freed, as their addresses may be used again. */
void ls_cache_forget (gconstpointer owner);

void ls_cache_set_budget (gsize budget_bytes);
gsize ls_cache_get_size (void);
