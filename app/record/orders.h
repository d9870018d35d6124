/* Passes experiments and requests for detail to the program, and tells how it took them. */
#pragma once

#include "app/record/inject/ring.h"
#include "app/record/session.h"

/* Borrows @shared, and writes the options' own orders to it. */
LsOrders *ls_orders_new (LsSession *session, LsRingOrders *shared);
void ls_orders_free (LsOrders *self);

/* Each ends a diagnosis that is under way. */
void ls_orders_set_experiment (LsOrders *self, LsExperiment experiment);
void ls_orders_diagnose (LsOrders *self);

void ls_orders_request_detail (LsOrders *self, guint n_frames);

/* Sees every record from the ring. */
void ls_orders_note (LsOrders *self, const LsEntry *entry);
void ls_orders_poll (LsOrders *self, gint64 now_ns);
