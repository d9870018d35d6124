/* The panes of a comparison, with their tabs and the choice of source and norm. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/compare/comparing.h"

#define LS_TYPE_COMPARE_DECK (ls_compare_deck_get_type ())
G_DECLARE_FINAL_TYPE (LsCompareDeck, ls_compare_deck, LS, COMPARE_DECK, GtkWidget)

GtkWidget *ls_compare_deck_new (LsComparing *comparing);
/* "differences", "flame-graph", "frames", "counters" or "system". */
void ls_compare_deck_show (LsCompareDeck *self, const char *name);
void ls_compare_deck_show_nth (LsCompareDeck *self, guint position);
const char *ls_compare_deck_get_shown (LsCompareDeck *self);
