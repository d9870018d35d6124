/* Has every core read events. Where one starts is only known by reading all before it, so the relay
 * guesses: it cuts the window where text looks like the start of an event, and a stretch counts
 * only if the one before it ended exactly there. What is left after a wrong guess, damage or the
 * end of the list goes back into the window, for its owner to read. */
#pragma once

#include "model/import/chrome/phases.h"
#include "model/import/text-window.h"

typedef struct _LsChromeRelay LsChromeRelay;

/* All give the same capture. */
typedef enum
{
  LS_RELAY_FASTEST,
  LS_RELAY_PORTABLE, /* without vector instructions */
  LS_RELAY_NONE,     /* takes nothing */
} LsRelayKind;

/* For relays made from now on. Tests compare the kinds. */
void ls_chrome_relay_choose (LsRelayKind kind);

LsChromeRelay *ls_chrome_relay_new (LsChromeTrace *trace, LsTextWindow *window);
void ls_chrome_relay_free (LsChromeRelay *self);

/* For a window that is at a brace in a list of events. TRUE if it has moved the window past events,
 * which the builder gets later; the window should then be extended. */
gboolean ls_chrome_relay_take (LsChromeRelay *self);

/* Afterwards the builder has all that was taken, and the caller may use it. TRUE if the window has
 * been moved back to text that was not events after all. */
gboolean ls_chrome_relay_settle (LsChromeRelay *self);
