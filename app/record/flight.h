/* Decides when a flight recording is saved, and saves it while the recording goes on. */
#pragma once

#include "app/record/session.h"

LsFlight *ls_flight_new (LsSession *session);

/* Asks for a capture. One that is asked for while another is being saved follows it. */
void ls_flight_request (LsFlight *self);
/* Asks for one if the frame that @present ends was slow. */
void ls_flight_note_present (LsFlight *self, const LsEntry *present);
void ls_flight_poll (LsFlight *self, gint64 now_ns);

/* Saves what is still asked for, or the end of the run if nothing has been saved. Frees @self.
 * FALSE if there is no capture; the listener has been told why. */
gboolean ls_flight_finish (LsFlight *self, gboolean has_run);
