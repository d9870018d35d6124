#include "widgets/panes/hotspot-list.h"

struct _LsHotspotItem
{
  GObject parent_instance;
  LsHotspot hotspot;
  double fraction;
  double whole;
};

G_DEFINE_FINAL_TYPE (LsHotspotItem, ls_hotspot_item, G_TYPE_OBJECT)

static void
ls_hotspot_item_class_init (LsHotspotItemClass *klass)
{
}

static void
ls_hotspot_item_init (LsHotspotItem *self)
{
}

const LsHotspot *
ls_hotspot_item_get (LsHotspotItem *self)
{
  return &self->hotspot;
}

double
ls_hotspot_item_get_fraction (LsHotspotItem *self)
{
  return self->fraction;
}

double
ls_hotspot_item_get_whole (LsHotspotItem *self)
{
  return self->whole;
}

struct _LsHotspotList
{
  GObject parent_instance;
  GArray *hotspots;
  gint64 largest_self_ns;
  double whole;
};

static GType
get_item_type (GListModel *model)
{
  return LS_TYPE_HOTSPOT_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return LS_HOTSPOT_LIST (model)->hotspots->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  LsHotspotList *self = LS_HOTSPOT_LIST (model);
  LsHotspotItem *item;

  if (position >= self->hotspots->len)
    return NULL;
  item = g_object_new (LS_TYPE_HOTSPOT_ITEM, NULL);
  item->hotspot = g_array_index (self->hotspots, LsHotspot, position);
  item->fraction = (double) item->hotspot.self_ns / (double) self->largest_self_ns;
  item->whole = self->whole;
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (LsHotspotList, ls_hotspot_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
ls_hotspot_list_finalize (GObject *object)
{
  g_array_unref (LS_HOTSPOT_LIST (object)->hotspots);
  G_OBJECT_CLASS (ls_hotspot_list_parent_class)->finalize (object);
}

static void
ls_hotspot_list_class_init (LsHotspotListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_hotspot_list_finalize;
}

static void
ls_hotspot_list_init (LsHotspotList *self)
{
  self->hotspots = g_array_new (FALSE, FALSE, sizeof (LsHotspot));
}

LsHotspotList *
ls_hotspot_list_new (void)
{
  return g_object_new (LS_TYPE_HOTSPOT_LIST, NULL);
}

void
ls_hotspot_list_replace (LsHotspotList *self, GArray *hotspots)
{
  g_autoptr (GArray) previous = self->hotspots;

  self->hotspots = hotspots;
  self->largest_self_ns = 1;
  self->whole = 0;
  for (guint i = 0; i < hotspots->len; i++)
    {
      self->largest_self_ns =
          MAX (self->largest_self_ns, g_array_index (hotspots, LsHotspot, i).self_ns);
      self->whole += (double) g_array_index (hotspots, LsHotspot, i).self_ns;
    }
  g_list_model_items_changed (G_LIST_MODEL (self), 0, previous->len, hotspots->len);
}
