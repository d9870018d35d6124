#pragma once

#include <gio/gio.h>

#include "model/query/scope.h"

/* By lane: the share of the range, which must not be empty, in which a GPU queue or a core is busy.
 */
double *ls_scope_dup_busy_shares (const LsScope *scope, GCancellable *cancellable);
