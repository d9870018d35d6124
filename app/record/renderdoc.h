/* Loads RenderDoc into the program, asks it for frames, and takes in what it has captured. */
#pragma once

#include "app/record/inject/ring.h"
#include "app/record/session.h"

/* Before there is a program. Borrows @shared. NULL, after a notice, if RenderDoc cannot be used. */
LsRenderdoc *ls_renderdoc_new (LsSession *session, LsRingOrders *shared);
void ls_renderdoc_free (LsRenderdoc *self);

/* For the next frame that can be had. */
void ls_renderdoc_request (LsRenderdoc *self);

/* Sees every record from the ring. Those of LS_ENTRY_RENDERDOC reach the journal only through it.
 */
void ls_renderdoc_note (LsRenderdoc *self, const LsEntry *entry);
