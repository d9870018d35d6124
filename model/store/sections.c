#include "model/store/sections.h"

#include <string.h>

#include "model/store/stack-sections.h"
#include "model/store/surroundings.h"

/* The fewest bytes that a node takes: one for each of its ten numbers. */
#define MIN_NODE_BYTES 10

static void
write_chunk (GByteArray *out, LsChunk chunk)
{
  ls_write_varint (out, chunk.offset);
  ls_write_varint (out, chunk.size);
}

static LsChunk
read_chunk (LsReader *record)
{
  guint64 offset = ls_read_bounded (record, G_MAXINT64);

  return (LsChunk){ offset, (guint32) ls_read_bounded (record, G_MAXUINT32) };
}

/* For strings that are never NULL in a capture. */
static char *
read_text (LsReader *record)
{
  char *text = ls_read_string (record);

  return text ? text : g_strdup ("");
}

static guint
count_heads (const LsCapture *capture)
{
  return 1;
}

static void
write_head (const LsCapture *capture, guint index, GByteArray *out)
{
  ls_write_string (out, capture->format);
  ls_write_varint (out, ls_zigzag (capture->origin_ns));
  ls_write_varint (out, (guint64) capture->duration_ns);
  ls_write_varint (out, (guint64) capture->source_time_s);
}

static void
read_head (LsCapture *capture, LsReader *record)
{
  g_free (capture->format);
  capture->format = read_text (record);
  capture->origin_ns = ls_unzigzag (ls_read_varint (record));
  capture->duration_ns = (gint64) ls_read_bounded (record, LS_DURATION_MAX);
  if (ls_reader_has_more (record))
    capture->source_time_s = (gint64) ls_read_bounded (record, G_MAXINT64);
}

static guint
count_clocks (const LsCapture *capture)
{
  return LS_N_CLOCKS;
}

static void
write_clock (const LsCapture *capture, guint index, GByteArray *out)
{
  ls_write_varint (out, index);
  ls_write_varint (out, ls_zigzag (capture->clock_origins_ns[index]));
}

static void
read_clock (LsCapture *capture, LsReader *record)
{
  guint64 clock = ls_read_varint (record);
  gint64 origin_ns = ls_unzigzag (ls_read_varint (record));

  if (clock < LS_N_CLOCKS)
    capture->clock_origins_ns[clock] = origin_ns;
}

/* String 0 and label 0 are the same in every capture and are not stored. */
static guint
count_strings (const LsCapture *capture)
{
  return ls_interner_get_count (capture->strings) - 1;
}

static void
write_string (const LsCapture *capture, guint index, GByteArray *out)
{
  ls_write_string (out, ls_interner_get (capture->strings, index + 1));
}

static void
read_string (LsCapture *capture, LsReader *record)
{
  g_autofree char *text = read_text (record);
  guint32 expected_id = ls_interner_get_count (capture->strings);

  record->failed |= ls_interner_add (capture->strings, text, strlen (text)) != expected_id;
}

static guint
count_labels (const LsCapture *capture)
{
  return capture->labels->len - 1;
}

static void
write_label (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsLabel *label = ls_capture_get_label (capture, index + 1);

  ls_write_varint (out, label->name);
  ls_write_varint (out, label->category);
  ls_write_varint (out, label->kind);
}

static void
read_label (LsCapture *capture, LsReader *record)
{
  LsLabel label;

  label.name = ls_read_index (record, ls_interner_get_count (capture->strings));
  label.category = ls_read_index (record, ls_interner_get_count (capture->strings));
  label.kind = (LsLabelKind) ls_read_index (record, LS_N_LABEL_KINDS);
  g_array_append_val (capture->labels, label);
}

static guint
count_groups (const LsCapture *capture)
{
  return capture->groups->len;
}

static void
write_group (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsGroup *group = g_ptr_array_index (capture->groups, index);

  ls_write_varint (out, group->kind);
  ls_write_string (out, group->id);
  ls_write_string (out, group->name);
  ls_write_string (out, group->detail);
}

static void
read_group (LsCapture *capture, LsReader *record)
{
  LsGroup *group = g_new0 (LsGroup, 1);

  group->index = capture->groups->len;
  group->kind = (LsGroupKind) ls_read_index (record, LS_N_GROUP_KINDS);
  group->id = ls_read_string (record);
  group->name = ls_read_string (record);
  group->detail = ls_read_string (record);
  g_ptr_array_add (capture->groups, group);
}

static guint
count_rows (const LsCapture *capture)
{
  return capture->rows->len;
}

static void
write_row (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsRow *row = ls_capture_get_row (capture, index);

  ls_write_varint (out, row->role);
  ls_write_varint (out, row->depth);
  ls_write_varint (out, row->n_events);
  for (const LsNode *node = row->nodes; node <= ls_row_get_root (row); node++)
    {
      ls_write_varint (out, (guint64) node->extent.start_ns);
      ls_write_varint (out, (guint64) ls_range_length (node->extent));
      ls_write_varint (out, node->busy_ns);
      ls_write_varint (out, node->n_incomplete);
      write_chunk (out, node->events);
      write_chunk (out, node->summary);
      write_chunk (out, node->totals);
    }
}

static void
read_node (const LsCapture *capture, LsReader *record, LsNode *node)
{
  node->extent.start_ns = (gint64) ls_read_bounded (record, (guint64) capture->duration_ns);
  node->extent.end_ns =
      node->extent.start_ns
      + (gint64) ls_read_bounded (record, (guint64) (capture->duration_ns - node->extent.start_ns));
  node->busy_ns = ls_read_bounded (record, (guint64) ls_range_length (node->extent));
  node->n_incomplete = (guint32) ls_read_bounded (record, G_MAXUINT32);
  node->events = read_chunk (record);
  node->summary = read_chunk (record);
  node->totals = read_chunk (record);
}

static void
read_row (LsCapture *capture, LsReader *record)
{
  LsRow *row = g_new0 (LsRow, 1);
  guint32 n_events;
  guint32 n_nodes;

  row->capture = capture;
  row->id = capture->rows->len;
  g_ptr_array_add (capture->rows, row);
  row->role = (LsRowRole) ls_read_index (record, LS_N_ROW_ROLES);
  row->depth = (guint32) ls_read_bounded (record, G_MAXINT32);
  n_events = (guint32) ls_read_bounded (record, G_MAXUINT32);
  n_nodes = ls_row_plan_levels (row, MAX (n_events, 1));
  record->failed |= n_events == 0 || n_nodes > (gsize) (record->end - record->at) / MIN_NODE_BYTES;
  if (record->failed)
    return;

  row->nodes = g_new0 (LsNode, n_nodes);
  for (guint32 i = 0; i < n_nodes; i++)
    read_node (capture, record, &row->nodes[i]);
  for (guint32 i = 1; i < ls_row_count_nodes (row, 0); i++)
    record->failed |= row->nodes[i].extent.start_ns < row->nodes[i - 1].extent.end_ns;
}

static guint
count_lanes (const LsCapture *capture)
{
  return capture->lanes->len;
}

static void
write_lane (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsLane *lane = ls_capture_get_lane (capture, index);

  ls_write_varint (out, lane->kind);
  ls_write_varint (out, lane->group->index);
  ls_write_string (out, lane->id);
  ls_write_string (out, lane->name);
  ls_write_string (out, lane->api);
  ls_write_varint (out, (guint64) lane->busy_ns);
  ls_write_varint (out, lane->is_idle != FALSE);
  ls_write_varint (out, ls_bits_of_double (lane->minimum));
  ls_write_varint (out, ls_bits_of_double (lane->maximum));
  ls_write_varint (out, lane->rows->len);
  for (guint i = 0; i < lane->rows->len; i++)
    ls_write_varint (out, ls_lane_get_row (lane, i)->id);
}

static void
read_rows_of_lane (LsCapture *capture, LsReader *record, LsLane *lane)
{
  for (guint64 n_rows = ls_read_varint (record); n_rows > 0; n_rows--)
    {
      guint32 id = ls_read_index (record, capture->rows->len);
      LsRow *row = record->failed ? NULL : g_ptr_array_index (capture->rows, id);

      if (row == NULL || row->lane != NULL)
        {
          record->failed = TRUE;
          return;
        }
      row->lane = lane;
      g_ptr_array_add (lane->rows, row);
    }
}

static void
read_lane (LsCapture *capture, LsReader *record)
{
  LsLaneKind kind = (LsLaneKind) ls_read_index (record, LS_N_LANE_KINDS);
  guint32 group = ls_read_index (record, capture->groups->len);
  LsLane *lane;

  if (record->failed)
    return;
  lane = ls_lane_new (kind, g_ptr_array_index (capture->groups, group));
  lane->index = capture->lanes->len;
  g_ptr_array_add (capture->lanes, lane);
  lane->id = ls_read_string (record);
  lane->name = ls_read_string (record);
  lane->api = ls_read_string (record);
  lane->busy_ns = (gint64) ls_read_bounded (record, (guint64) capture->duration_ns);
  lane->is_idle = (gboolean) ls_read_bounded (record, 1);
  lane->minimum = ls_double_of_bits (ls_read_varint (record));
  lane->maximum = ls_double_of_bits (ls_read_varint (record));
  read_rows_of_lane (capture, record, lane);
}

static guint
count_gpus (const LsCapture *capture)
{
  return capture->gpus->len;
}

static void
write_gpu (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsGpu *gpu = &g_array_index (capture->gpus, LsGpu, index);

  ls_write_string (out, gpu->name);
  ls_write_varint (out, gpu->is_used != FALSE);
}

static void
read_gpu (LsCapture *capture, LsReader *record)
{
  LsGpu gpu = { .name = read_text (record) };

  gpu.is_used = (gboolean) ls_read_bounded (record, 1);
  g_array_append_val (capture->gpus, gpu);
}

static guint
count_properties (const LsCapture *capture)
{
  return capture->properties->len;
}

static void
write_property (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsProperty *property = &g_array_index (capture->properties, LsProperty, index);

  ls_write_string (out, property->key);
  ls_write_string (out, property->value);
}

static void
read_property (LsCapture *capture, LsReader *record)
{
  LsProperty property = { .key = read_text (record) };

  property.value = read_text (record);
  g_array_append_val (capture->properties, property);
}

static guint
count_problems (const LsCapture *capture)
{
  guint count = capture->problems->len;

  while (count > 0
         && g_array_index (capture->problems, LsProblem, count - 1).kind
                >= LS_N_STORED_PROBLEM_KINDS)
    count--;
  return count;
}

static void
write_problem (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsProblem *problem = &g_array_index (capture->problems, LsProblem, index);

  ls_write_varint (out, problem->kind);
  ls_write_varint (out, problem->count);
  ls_write_varint (out, problem->offset);
  ls_write_varint (out, problem->line);
  ls_write_string (out, problem->detail);
}

static void
read_problem (LsCapture *capture, LsReader *record)
{
  LsProblem problem = { .kind = (LsProblemKind) ls_read_index (record, LS_N_STORED_PROBLEM_KINDS) };

  problem.count = ls_read_varint (record);
  problem.offset = ls_read_varint (record);
  problem.line = ls_read_varint (record);
  problem.detail = ls_read_string (record);
  ls_problems_add (capture->problems, &problem);
  g_free (problem.detail);
}

static guint
count_args_pages (const LsCapture *capture)
{
  return capture->args_pages->len;
}

static void
write_args_page (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsArgsPage *page = &g_array_index (capture->args_pages, LsArgsPage, index);

  ls_write_varint (out, page->first);
  write_chunk (out, page->chunk);
}

static void
read_args_page (LsCapture *capture, LsReader *record)
{
  LsArgsPage page = { .first = (guint32) ls_read_bounded (record, G_MAXUINT32) };

  page.chunk = read_chunk (record);
  g_array_append_val (capture->args_pages, page);
}

static guint
count_link_pages (const LsCapture *capture)
{
  return capture->link_pages[LS_LINKS_OUTGOING]->len + capture->link_pages[LS_LINKS_INCOMING]->len;
}

static void
write_link_page (const LsCapture *capture, guint index, GByteArray *out)
{
  guint n_outgoing = capture->link_pages[LS_LINKS_OUTGOING]->len;
  LsLinkDirection direction = index < n_outgoing ? LS_LINKS_OUTGOING : LS_LINKS_INCOMING;
  const LsLinkPage *page = &g_array_index (capture->link_pages[direction], LsLinkPage,
                                           index < n_outgoing ? index : index - n_outgoing);

  ls_write_varint (out, direction);
  ls_write_varint (out, page->first);
  ls_write_varint (out, page->last);
  write_chunk (out, page->chunk);
}

static void
read_link_page (LsCapture *capture, LsReader *record)
{
  guint32 direction = ls_read_index (record, LS_N_LINK_DIRECTIONS);
  LsLinkPage page = { .first = ls_read_varint (record) };

  page.last = ls_read_varint (record);
  page.chunk = read_chunk (record);
  g_array_append_val (capture->link_pages[direction], page);
}

const LsSection *const ls_sections[] = {
  &(const LsSection){ "HEAD", count_heads, write_head, read_head },
  &(const LsSection){ "CLKS", count_clocks, write_clock, read_clock },
  &(const LsSection){ "STRS", count_strings, write_string, read_string },
  &(const LsSection){ "LABL", count_labels, write_label, read_label },
  &ls_section_source_lines,
  &ls_section_stacks,
  &ls_section_program_modules,
  &(const LsSection){ "GRPS", count_groups, write_group, read_group },
  &(const LsSection){ "ROWS", count_rows, write_row, read_row },
  &(const LsSection){ "LANE", count_lanes, write_lane, read_lane },
  &ls_section_surroundings,
  &(const LsSection){ "GPUS", count_gpus, write_gpu, read_gpu },
  &(const LsSection){ "PROP", count_properties, write_property, read_property },
  &(const LsSection){ "PROB", count_problems, write_problem, read_problem },
  &(const LsSection){ "ARGS", count_args_pages, write_args_page, read_args_page },
  &(const LsSection){ "LINK", count_link_pages, write_link_page, read_link_page },
};

const guint ls_n_sections = G_N_ELEMENTS (ls_sections);
