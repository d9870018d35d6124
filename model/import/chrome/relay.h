/* Passes scanned events, in order, to a second thread that interprets them. Scanning and
 * interpreting each take about half of the reading time. */
#pragma once

#include "model/import/chrome/phases.h"
#include "model/import/text-window.h"

typedef struct _LsChromeRelay LsChromeRelay;

LsChromeRelay *ls_chrome_relay_new (LsChromeTrace *trace, LsTextWindow *window);
void ls_chrome_relay_free (LsChromeRelay *self);

/* Where to scan the next event to. It counts once it is committed with its place in the window. */
LsChromeEvent *ls_chrome_relay_get_slot (LsChromeRelay *self);
void ls_chrome_relay_commit (LsChromeRelay *self, const char *at);

/* Must be called before the window moves on. */
void ls_chrome_relay_send (LsChromeRelay *self);
/* Until the next commit, the trace and its builder are the caller's. */
void ls_chrome_relay_wait (LsChromeRelay *self);
