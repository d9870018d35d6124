/* An array of hotspots as a list model. Its items are made on request, so a table of a million
 * names costs no more than the rows in view. */
#pragma once

#include "model/analysis/hotspots.h"

#define LS_TYPE_HOTSPOT_ITEM (ls_hotspot_item_get_type ())
G_DECLARE_FINAL_TYPE (LsHotspotItem, ls_hotspot_item, LS, HOTSPOT_ITEM, GObject)

const LsHotspot *ls_hotspot_item_get (LsHotspotItem *self);
/* Its self time as a share of the largest in the list. */
double ls_hotspot_item_get_fraction (LsHotspotItem *self);

/* The self time or weight of the whole list. */
double ls_hotspot_item_get_whole (LsHotspotItem *self);

#define LS_TYPE_HOTSPOT_LIST (ls_hotspot_list_get_type ())
G_DECLARE_FINAL_TYPE (LsHotspotList, ls_hotspot_list, LS, HOTSPOT_LIST, GObject)

LsHotspotList *ls_hotspot_list_new (void);
/* Takes over @hotspots. */
void ls_hotspot_list_replace (LsHotspotList *self, GArray *hotspots);
