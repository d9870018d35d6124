#include "model/import/symbols/address-space.h"

struct _LsAddressSpace
{
  guint n_users;
  GArray *regions;
};

LsAddressSpace *
ls_address_space_ref (LsAddressSpace *self)
{
  if (self != NULL)
    self->n_users++;
  return self;
}

void
ls_address_space_unref (LsAddressSpace *self)
{
  if (self == NULL || --self->n_users > 0)
    return;
  g_array_unref (self->regions);
  g_free (self);
}

static LsRegion *
get_region (const LsAddressSpace *self, guint index)
{
  return &g_array_index (self->regions, LsRegion, index);
}

static guint
find_first_ending_after (const LsAddressSpace *self, guint64 address)
{
  guint low = 0, high = self->regions->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_region (self, middle)->end <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static LsAddressSpace *
make_private (LsAddressSpace *self)
{
  LsAddressSpace *copy;

  if (self != NULL && self->n_users == 1)
    return self;
  copy = g_new (LsAddressSpace, 1);
  copy->n_users = 1;
  copy->regions =
      self ? g_array_copy (self->regions) : g_array_new (FALSE, FALSE, sizeof (LsRegion));
  ls_address_space_unref (self);
  return copy;
}

LsAddressSpace *
ls_address_space_map (LsAddressSpace *self, const LsRegion *region)
{
  LsRegion pieces[3];
  guint n_pieces = 0, first, after;

  self = make_private (self);
  first = after = find_first_ending_after (self, region->start);
  while (after < self->regions->len && get_region (self, after)->start < region->end)
    after++;

  if (first < after && get_region (self, first)->start < region->start)
    {
      pieces[n_pieces] = *get_region (self, first);
      pieces[n_pieces++].end = region->start;
    }
  pieces[n_pieces++] = *region;
  if (first < after && get_region (self, after - 1)->end > region->end)
    {
      pieces[n_pieces] = *get_region (self, after - 1);
      pieces[n_pieces++].start = region->end;
    }
  if (first < after)
    g_array_remove_range (self->regions, first, after - first);
  g_array_insert_vals (self->regions, first, pieces, n_pieces);
  return self;
}

const LsRegion *
ls_address_space_find (const LsAddressSpace *self, guint64 address)
{
  guint index;

  if (self == NULL)
    return NULL;
  index = find_first_ending_after (self, address);
  return index < self->regions->len && get_region (self, index)->start <= address
             ? get_region (self, index)
             : NULL;
}
