#include "model/analysis/memory/space-history.h"

#include "model/base/json-scan.h"
#include "model/store/args-reader.h"

#define ARGUMENTS_BUDGET_BYTES ((gsize) 1 << 20)
#define MAX_REGIONS 256

/* Has no members if they are absent or damaged. */
static LsJsonValue
read_arguments (LsArgsReader *reader, guint32 args)
{
  const char *text = ls_args_reader_get (reader, args);

  return text ? (LsJsonValue){ text, (guint32) strlen (text), LS_JSON_OBJECT } : (LsJsonValue){ 0 };
}

/* 0 for what is no size. */
static guint64
read_size (LsJsonValue value)
{
  guint64 size = value.type == LS_JSON_WORD && g_ascii_isdigit (*value.text)
                     ? g_ascii_strtoull (value.text, NULL, 10)
                     : 0;

  return size <= LS_ADDRESS_SPACE_MAX_BYTES ? size : 0;
}

/* @count if it is none of them. */
static guint
find_id (LsJsonValue value, const char *const *ids, guint count)
{
  for (guint i = 0; i < count && value.type == LS_JSON_STRING; i++)
    if (ids[i] != NULL && strlen (ids[i]) == value.length
        && memcmp (ids[i], value.text, value.length) == 0)
      return i;
  return count;
}

static LsAddressUse
read_use (const LsJsonValue *arguments)
{
  LsAddressUse use = { 0 };

  /* The regions come last, and are most of the text. */
  for (LsJsonIter iter = ls_json_iterate (arguments);
       ls_json_iter_next (&iter) && iter.value.type != LS_JSON_OBJECT;)
    {
      guint kind = find_id (iter.key, ls_region_kind_ids, LS_N_REGION_KINDS);

      if (kind < LS_N_REGION_KINDS)
        use.kind_bytes[kind] = read_size (iter.value);
      else if (LS_JSON_EQUALS (&iter.key, "peak"))
        use.peak_bytes = read_size (iter.value);
      else if (LS_JSON_EQUALS (&iter.key, "largest gap"))
        use.gap_bytes = read_size (iter.value);
      else if (LS_JSON_EQUALS (&iter.key, "ceiling"))
        use.ceiling_bytes = read_size (iter.value);
      else if (LS_JSON_EQUALS (&iter.key, "ceiling from"))
        use.cause =
            find_id (iter.value, ls_ceiling_cause_ids, LS_N_CEILING_CAUSES) % LS_N_CEILING_CAUSES;
    }
  if (use.cause == LS_CEILING_NONE || use.ceiling_bytes == 0)
    {
      use.cause = LS_CEILING_NONE;
      use.ceiling_bytes = 0;
    }
  return use;
}

static void
clear_region (gpointer data)
{
  g_free (((LsMappedRegion *) data)->name);
  g_free (((LsMappedRegion *) data)->address);
}

static GArray *
read_regions (const LsJsonValue *arguments)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (LsMappedRegion));

  g_array_set_clear_func (regions, clear_region);
  for (LsJsonIter iter = ls_json_iterate (arguments);
       regions->len < MAX_REGIONS && ls_json_iter_next (&iter);)
    {
      LsJsonValue name = ls_json_lookup (&iter.value, "name");
      LsJsonValue address = ls_json_lookup (&iter.value, "address");
      guint kind =
          find_id (ls_json_lookup (&iter.value, "kind"), ls_region_kind_ids, LS_N_REGION_KINDS);

      if (kind < LS_N_REGION_KINDS && name.type != LS_JSON_ABSENT)
        g_array_append_vals (
            regions,
            &(LsMappedRegion){ ls_json_dup_text (&name), ls_json_dup_text (&address), kind,
                               read_size (ls_json_lookup (&iter.value, "size")),
                               read_size (ls_json_lookup (&iter.value, "resident")),
                               read_size (ls_json_lookup (&iter.value, "mappings")) },
            1);
    }
  return regions;
}

/* A peak that passes the ceiling is from before a lower limit was set, or of the next program. */
static guint64
find_highest (const GArray *earlier, const LsAddressMap *map)
{
  const LsAddressUse *use = &map->use;
  gboolean is_new =
      earlier->len > 0
      && use->peak_bytes > g_array_index (earlier, LsAddressMap, earlier->len - 1).use.peak_bytes;

  return is_new && (use->ceiling_bytes == 0 || use->peak_bytes <= use->ceiling_bytes)
             ? MAX (use->peak_bytes, map->size_bytes)
             : map->size_bytes;
}

static void
add_block (GArray *maps, const LsRowScan *scan, LsArgsReader *reader)
{
  g_autofree LsEvent *events = ls_block_dup_events (scan->block);
  LsRange range = scan->scope->range;

  for (guint i = scan->first; i < scan->last; i++)
    if (ls_row_scan_matches (scan, i))
      {
        LsJsonValue arguments = read_arguments (reader, events[i].args);
        LsAddressMap map = { { MAX (events[i].start_ns, range.start_ns),
                               MIN (events[i].end_ns, range.end_ns) },
                             ls_row_scan_get_id (scan, i),
                             events[i].args,
                             read_use (&arguments) };

        map.size_bytes = ls_address_use_sum (&map.use);
        map.highest_bytes = find_highest (maps, &map);
        if (map.size_bytes > 0)
          g_array_append_val (maps, map);
      }
}

gboolean
ls_address_map_is_at_risk (const LsAddressMap *self)
{
  return ls_address_use_is_near (&self->use, self->highest_bytes)
         || ls_address_use_is_fragmented (&self->use);
}

/* Most peaks are harmless, and say nothing of what the map shows. */
static double
find_level (const LsAddressMap *map)
{
  return ls_address_map_is_at_risk (map)
             ? (double) map->highest_bytes / (double) map->use.ceiling_bytes
             : (double) map->size_bytes;
}

/* Positive if @a is the fuller. */
static int
compare_maps (const LsAddressMap *a, const LsAddressMap *b)
{
  if (ls_address_map_is_at_risk (a) != ls_address_map_is_at_risk (b))
    return ls_address_map_is_at_risk (a) ? 1 : -1;
  return (find_level (a) > find_level (b)) - (find_level (a) < find_level (b));
}

/* A peak is noted at once, with the map that was at hand. The one that shows it may follow. */
static const LsAddressMap *
find_fullest (const LsSpaceHistory *self)
{
  const LsAddressMap *fullest = ls_space_history_get_map (self, 0);

  for (guint i = 1; i < self->maps->len; i++)
    {
      const LsAddressMap *map = ls_space_history_get_map (self, i);
      int order = compare_maps (map, fullest);

      if (order > 0 || (order == 0 && map->size_bytes > fullest->size_bytes))
        fullest = map;
    }
  return fullest;
}

/* NULL if it has no map in @scope. */
static LsSpaceHistory *
new_space (const LsScope *scope, const LsLane *lane, LsArgsReader *reader,
           GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, ls_lane_get_row (lane, 0));
  g_autoptr (GArray) maps = g_array_new (FALSE, FALSE, sizeof (LsAddressMap));
  LsSpaceHistory *self;
  LsJsonValue arguments;

  while (scan.extent != LS_MATCH_NONE && !g_cancellable_is_cancelled (cancellable)
         && ls_row_scan_next (&scan))
    add_block (maps, &scan, reader);
  if (maps->len == 0)
    return NULL;

  self = g_atomic_rc_box_new (LsSpaceHistory);
  *self = (LsSpaceHistory){ ls_capture_ref (scope->capture),
                            lane,
                            ls_group_dup_title (lane->group),
                            { scope->range.start_ns,
                              MAX (MIN (scope->range.end_ns, scope->capture->duration_ns),
                                   scope->range.start_ns + 1) },
                            g_steal_pointer (&maps) };
  self->fullest = find_fullest (self);
  arguments = read_arguments (reader, self->fullest->args);
  self->regions = read_regions (&arguments);
  return self;
}

static int
compare_spaces (gconstpointer first, gconstpointer second)
{
  return compare_maps ((*(LsSpaceHistory *const *) second)->fullest,
                       (*(LsSpaceHistory *const *) first)->fullest);
}

GPtrArray *
ls_space_histories_list (const LsScope *scope, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (GPtrArray) spaces =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ls_space_history_unref);
  g_autoptr (LsArgsReader) reader = ls_args_reader_new (capture, ARGUMENTS_BUDGET_BYTES);
  g_autofree gboolean *is_chosen = g_new0 (gboolean, capture->groups->len + 1);
  LsScope all_lanes = { scope->capture, scope->range, NULL, scope->matcher };

  for (guint i = 0; i < capture->lanes->len; i++)
    is_chosen[ls_capture_get_lane (capture, i)->group->index] |=
        ls_scope_has_lane (scope, ls_capture_get_lane (capture, i));
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      LsSpaceHistory *space = ls_lane_has_address_maps (lane) && is_chosen[lane->group->index]
                                  ? new_space (&all_lanes, lane, reader, cancellable)
                                  : NULL;

      if (space != NULL)
        g_ptr_array_add (spaces, space);
    }
  g_ptr_array_sort (spaces, compare_spaces);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&spaces);
}

LsSpaceHistory *
ls_space_history_ref (LsSpaceHistory *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_space (gpointer data)
{
  LsSpaceHistory *self = data;

  g_free (self->title);
  g_array_unref (self->maps);
  g_array_unref (self->regions);
  ls_capture_unref (self->capture);
}

void
ls_space_history_unref (LsSpaceHistory *self)
{
  g_atomic_rc_box_release_full (self, clear_space);
}

guint
ls_space_history_find_map (const LsSpaceHistory *self, gint64 time_ns)
{
  guint low = 0;

  for (guint high = self->maps->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      LsRange span = ls_space_history_get_map (self, middle)->span;

      if (ls_span_is_before (span.start_ns, span.end_ns, time_ns))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
ls_capture_has_address_maps (const LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_lane_has_address_maps (ls_capture_get_lane (capture, i)))
      return TRUE;
  return FALSE;
}
