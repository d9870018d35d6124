/* Decides when the latest seconds are saved, and saves them while the recording goes on. */
#pragma once

#include "app/record/session.h"

LsFlight *ls_flight_new (LsSession *session);

/* Asks for a capture. One that is asked for while another is being saved follows it. */
void ls_flight_request (LsFlight *self);
/* The same for a journal that is held, which is let go once the capture has been taken. */
void ls_flight_request_held (LsFlight *self);
/* Asks for one if the frame that @present ends was slow. */
void ls_flight_note_present (LsFlight *self, const LsEntry *present);
void ls_flight_poll (LsFlight *self, gint64 now_ns);

/* Saves what is still asked for, or the end of a flight recording if nothing has been saved. Frees
 * @self. FALSE if there is no capture; the listener has been told why. */
gboolean ls_flight_finish (LsFlight *self, gboolean has_run);
