#include "app/record/system/map-making.h"

#include <unistd.h>

#include "app/record/system/readings.h"

#define GIB ((guint64) 1 << 30)
#define LOWEST_ADDRESS 0x10000 /* the usual vm.mmap_min_addr */
#define MAX_GUARD_BYTES ((guint64) 64 << 10)
#define MIN_STACK_BYTES ((guint64) 16 << 10)
#define USUAL_STACK_BYTES ((guint64) 8 << 20)

/* A region is listed as a heap once more than one part in this many is touched. */
#define MAX_UNTOUCHED_RATIO 16

/* Those of glibc, each aligned to its size. */
#define ARENA_BYTES ((guint64) 64 << 20)
#define ARENA_BYTES_32_BITS ((guint64) 1 << 20)

/* Names are compared by their addresses. */
static const char stacks_name[] = "[thread stacks]";
static const char arenas_name[] = "[malloc arenas]";
static const char code_name[] = "[generated code]";
static const char plain_name[] = "[anonymous]";

static const struct
{
  const char *prefix;
  LsRegionKind kind;
} known_names[] = {
  { "[heap]", LS_REGION_HEAP },
  { "[anon:", LS_REGION_HEAP },
  { "/anon_hugepage", LS_REGION_HEAP },
  { "[stack", LS_REGION_STACKS },
  { "[anon_shmem:", LS_REGION_SHARED },
  { "[", LS_REGION_CODE }, /* what the kernel adds, such as [vdso] */
  { "/memfd:lanescope-", LS_REGION_RECORDER },
  { "/dev/dri/", LS_REGION_GPU },
  { "/dev/nvidia", LS_REGION_GPU },
  { "/dev/kfd", LS_REGION_GPU },
  { "/dev/mali", LS_REGION_GPU },
  { "/dev/kgsl", LS_REGION_GPU },
  { "/dev/dxg", LS_REGION_GPU },
  { "/dmabuf", LS_REGION_GPU },
  { "anon_inode:dmabuf", LS_REGION_GPU },
  { "anon_inode:i915", LS_REGION_GPU },
  { "/i915 ", LS_REGION_GPU },
  { "/drm mm object", LS_REGION_GPU },
  { "/dev/shm/", LS_REGION_SHARED },
  { "/dev/zero", LS_REGION_SHARED },
  { "/memfd:", LS_REGION_SHARED },
  { "/SYSV", LS_REGION_SHARED },
  { "anon_inode:", LS_REGION_SHARED },
};

typedef struct
{
  const char *name; /* these two are its key */
  guint64 shape;    /* tells regions of one name apart */
  guint64 start;
  guint64 size_bytes;
  guint64 resident_bytes;
  guint64 touched_bytes;
  guint32 n_mappings;
  LsRegionKind kind;
} Region;

typedef struct
{
  const GArray *mappings;
  GHashTable *by_key;
  GPtrArray *regions;
  guint64 arena_bytes;
  guint64 stack_bytes; /* a thread's, unless it asks for another size */
} Making;

static guint
hash_region (gconstpointer data)
{
  const Region *region = data;

  return g_direct_hash (region->name) ^ g_int64_hash (&region->shape);
}

static gboolean
is_same_region (gconstpointer first, gconstpointer second)
{
  const Region *a = first, *b = second;

  return a->name == b->name && a->shape == b->shape;
}

static guint64
measure (const LsVma *vma)
{
  return vma->end - vma->start;
}

static gboolean
is_in_use (guint64 touched_bytes, guint64 size_bytes)
{
  return touched_bytes > size_bytes / MAX_UNTOUCHED_RATIO;
}

static LsRegionKind
find_kind_of_name (const char *name)
{
  const char *slash = strrchr (name, '/');

  for (gsize i = 0; i < G_N_ELEMENTS (known_names); i++)
    if (g_str_has_prefix (name, known_names[i].prefix))
      return known_names[i].kind;
  return slash != NULL && g_str_has_prefix (slash, "/liblanescope-") ? LS_REGION_RECORDER
                                                                     : LS_REGION_FILES;
}

/* Without a @kind, which is LS_N_REGION_KINDS, the name tells it. */
static Region *
add_to_region (Making *self, const char *name, guint64 shape, LsRegionKind kind, const LsVma *vma)
{
  Region key = { name, shape, vma->start };
  Region *region = g_hash_table_lookup (self->by_key, &key);

  if (region == NULL)
    {
      key.kind = kind < LS_N_REGION_KINDS ? kind : find_kind_of_name (name);
      region = g_memdup2 (&key, sizeof key);
      g_hash_table_add (self->by_key, region);
      g_ptr_array_add (self->regions, region);
    }
  region->size_bytes += measure (vma);
  region->resident_bytes += MIN (vma->resident_bytes, measure (vma));
  region->touched_bytes += MIN (vma->resident_bytes + vma->swapped_bytes, measure (vma));
  region->n_mappings++;
  if (vma->is_executable && (region->kind == LS_REGION_FILES || region->kind == LS_REGION_SHARED))
    region->kind = LS_REGION_CODE;
  return region;
}

/* The mapping after that at @index, if it has no name and leaves no gap. */
static const LsVma *
find_neighbour (const Making *self, guint index)
{
  const LsVma *vma = &g_array_index (self->mappings, LsVma, index);

  return index + 1 < self->mappings->len && vma[1].start == vma->end && *vma[1].name == '\0'
                 && !vma[1].is_executable
             ? vma + 1
             : NULL;
}

static void
add_plain (Making *self, const LsVma *vma)
{
  gboolean is_touched = is_in_use (vma->resident_bytes + vma->swapped_bytes, measure (vma));

  /* Sizes are multiples of a page, which leaves their lowest bit for the difference. */
  if (vma->is_executable)
    add_to_region (self, code_name, 0, LS_REGION_CODE, vma);
  else
    add_to_region (self, plain_name, measure (vma) | (guint64) is_touched, LS_REGION_HEAP, vma);
}

/* Older kernels join a stack with whatever memory lies above it. */
static void
add_stack (Making *self, const LsVma *guard, const LsVma *vma)
{
  LsVma stack = *vma, rest = *vma;

  stack.start = guard->start;
  if (!vma->avoids_huge_pages && measure (vma) > self->stack_bytes)
    {
      stack.end = rest.start = vma->start + self->stack_bytes;
      stack.resident_bytes -= MIN (stack.resident_bytes, measure (&rest));
      add_plain (self, &rest);
    }
  add_to_region (self, stacks_name, 0, LS_REGION_STACKS, &stack);
}

/* Returns how many mappings it took. */
static guint
add_anonymous (Making *self, guint index)
{
  const LsVma *vma = &g_array_index (self->mappings, LsVma, index);
  const LsVma *next = find_neighbour (self, index);

  if (next != NULL && vma->is_accessible && !next->is_accessible
      && vma->start % self->arena_bytes == 0 && next->end - vma->start == self->arena_bytes)
    {
      add_to_region (self, arenas_name, 0, LS_REGION_HEAP, vma);
      add_to_region (self, arenas_name, 0, LS_REGION_HEAP, next)->n_mappings--;
      return 2;
    }
  if (next != NULL && !vma->is_accessible && measure (vma) <= MAX_GUARD_BYTES && next->is_accessible
      && measure (next) >= MIN_STACK_BYTES)
    {
      add_stack (self, vma, next);
      return 2;
    }

  /* From glibc 2.42 on, a guard need not be a mapping of its own. */
  if (vma->avoids_huge_pages && vma->is_accessible
      && measure (vma) % (self->stack_bytes + (guint64) getpagesize ()) == 0)
    add_to_region (self, stacks_name, 0, LS_REGION_STACKS, vma);
  else
    add_plain (self, vma);
  return 1;
}

/* The soft one; 0 for none. */
static guint64
find_limit (const char *limits, const char *name)
{
  const char *line = limits ? strstr (limits, name) : NULL;
  double limit = line ? ls_parse_amount (line + strlen (name)) : NAN;

  return limit <= (double) LS_ADDRESS_SPACE_MAX_BYTES ? (guint64) limit : 0;
}

/* The main stack lies just under the top, which for 32 bits is 3 or 4 GiB. */
static void
find_room (LsAddressUse *use, const GArray *mappings, const char *limits)
{
  guint64 limit_bytes = find_limit (limits, "Max address space");
  guint64 free_from = LOWEST_ADDRESS;
  guint64 top;

  for (guint i = 0; i < mappings->len; i++)
    {
      const LsVma *vma = &g_array_index (mappings, LsVma, i);

      use->gap_bytes = MAX (use->gap_bytes, vma->start - MIN (free_from, vma->start));
      free_from = vma->end;
    }
  top = (free_from + GIB - 1) / GIB * GIB;
  if (top <= 4 * GIB)
    {
      use->ceiling_bytes = top;
      use->cause = LS_CEILING_32_BITS;
    }
  if (limit_bytes > 0 && limit_bytes < top)
    {
      use->ceiling_bytes = limit_bytes;
      use->cause = LS_CEILING_RLIMIT;
    }
}

static int
compare_sizes (gconstpointer first, gconstpointer second)
{
  const Region *a = *(Region *const *) first, *b = *(Region *const *) second;

  return (a->size_bytes < b->size_bytes) - (a->size_bytes > b->size_bytes);
}

/* Only what has been touched of a heap counts as one. */
static void
count_region (LsMadeMap *map, const Region *region)
{
  guint64 untouched_bytes =
      region->kind == LS_REGION_HEAP ? region->size_bytes - region->touched_bytes : 0;
  LsRegionRecord *record;

  map->use.kind_bytes[region->kind] += region->size_bytes - untouched_bytes;
  map->use.kind_bytes[LS_REGION_RESERVED] += untouched_bytes;
  if (map->n_regions == LS_MAP_MAX_REGIONS)
    return;
  record = &map->regions[map->n_regions++];
  *record = (LsRegionRecord){ region->start, region->size_bytes, region->resident_bytes,
                              region->n_mappings,
                              region->kind == LS_REGION_HEAP
                                      && !is_in_use (region->touched_bytes, region->size_bytes)
                                  ? LS_REGION_RESERVED
                                  : region->kind };
  g_strlcpy (record->name, region->name, sizeof record->name);
}

LsMadeMap *
ls_made_map_new (const GArray *mappings, const char *limits)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (hash_region, is_same_region);
  g_autoptr (GPtrArray) regions = g_ptr_array_new_with_free_func (g_free);
  gboolean has_32_bits = g_array_index (mappings, LsVma, mappings->len - 1).end <= 4 * GIB;
  guint64 stack_bytes = find_limit (limits, "Max stack size");
  Making self = { mappings, by_key, regions, has_32_bits ? ARENA_BYTES_32_BITS : ARENA_BYTES,
                  stack_bytes > 0 ? stack_bytes : USUAL_STACK_BYTES };
  LsMadeMap *map = g_new0 (LsMadeMap, 1);

  for (guint i = 0; i < mappings->len;)
    {
      const LsVma *vma = &g_array_index (mappings, LsVma, i);

      if (*vma->name != '\0')
        add_to_region (&self, vma->name, 0, LS_N_REGION_KINDS, vma);
      i += *vma->name != '\0' ? 1 : add_anonymous (&self, i);
    }
  g_ptr_array_sort (regions, compare_sizes);
  for (guint i = 0; i < regions->len; i++)
    count_region (map, g_ptr_array_index (regions, i));
  find_room (&map->use, mappings, limits);
  return map;
}
