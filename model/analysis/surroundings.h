#pragma once

#include "model/query/scope.h"
#include "model/store/surroundings.h"

/* What an excerpt of @scope must remember. Times count from the start of the range; lanes, groups
 * and labels are still those of the scope's capture. Incomplete once it is cancelled. */
LsSurroundings *ls_surroundings_gather (const LsScope *scope, GCancellable *cancellable);
