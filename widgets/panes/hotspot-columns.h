/* The columns of the hotspot table, and the order that their headers ask for. */
#pragma once

#include <gtk/gtk.h>

#include "model/analysis/hotspots.h"

/* Adds the columns, sorted by self time. */
void ls_hotspot_columns_add (GtkColumnView *table);
LsHotspotOrder ls_hotspot_columns_get_order (GtkColumnView *table, gboolean *descending);
