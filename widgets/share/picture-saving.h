#pragma once

#include "widgets/share/proof.h"

/* Asks where to, and saves in a job that outlasts the window. @toasts get the outcome. */
void ls_proof_save_as (const LsProof *self, AdwToastOverlay *toasts);
