/* A process that runs out of addresses fails to allocate, however much RAM is free. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/memory/address-tables.h"
#include "model/base/units.h"

#define MAX_FINDINGS 2

static const char *
word_bytes (LsWords *words, guint64 size_bytes)
{
  return ls_words_keep (words, ls_format_bytes ((gint64) size_bytes));
}

static LsRegionKind
find_largest_kind (const LsAddressUse *use)
{
  LsRegionKind largest = 0;

  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    if (use->kind_bytes[kind] > use->kind_bytes[largest])
      largest = kind;
  return largest;
}

static const char *
get_advice (LsRegionKind kind)
{
  switch (kind)
    {
    case LS_REGION_HEAP:
      return _ ("Look for a leak, or keep less loaded at once.");
    case LS_REGION_STACKS:
      return _ ("Start fewer threads, or give them smaller stacks (“ulimit -s”).");
    case LS_REGION_FILES:
    case LS_REGION_SHARED:
      return _ (
          "Map large files and shared buffers a part at a time, and unmap what is done with.");
    case LS_REGION_GPU:
      return _ ("Unmap GPU buffers after use, or choose smaller textures.");
    case LS_REGION_RESERVED:
      return _ ("Look for buffers that are leaked or far larger than needed. With many threads, "
                "try MALLOC_ARENA_MAX=2.");
    default:
      return _ ("See the largest regions in the Memory pane.");
    }
}

static char *
dup_evidence (const LsSpaceHistory *space, LsWords *words)
{
  const LsAddressUse *use = &space->fullest->use;
  LsRegionKind kind = find_largest_kind (use);
  GString *text = g_string_new (ls_words_keep (words, ls_space_history_dup_caption (space)));

  g_string_append_printf (text, " %s ", ls_ceiling_cause_explain (use->cause));
  g_string_append_printf (text, _ ("The largest kind is %s, with %s."),
                          ls_words_name (words, ls_region_kind_get_title (kind)),
                          word_bytes (words, use->kind_bytes[kind]));
  if (use->kind_bytes[LS_REGION_RECORDER] > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Recording adds %s."),
                            word_bytes (words, use->kind_bytes[LS_REGION_RECORDER]));
  return g_string_free (text, FALSE);
}

static LsFinding
make_finding (const LsSpaceHistory *space)
{
  g_autoptr (LsWords) words = ls_words_new ();
  const LsAddressMap *map = space->fullest;
  const char *name = ls_words_name (words, space->title);
  LsFinding finding = { .stake_ns = LS_NO_STAKE,
                        .is_urgent = TRUE,
                        .pointer = { .has_event = TRUE, .event = map->event, .pane = "memory" } };
  gboolean is_near = ls_address_use_is_near (&map->use, map->highest_bytes);

  if (is_near)
    finding.title = g_strdup_printf (
        _ ("%s is running out of address space: %s of it is taken"), name,
        ls_words_share (words, (gint64) MIN (map->highest_bytes, map->use.ceiling_bytes),
                        (gint64) map->use.ceiling_bytes));
  else
    finding.title =
        g_strdup_printf (_ ("The address space of %s is fragmented: nothing over %s fits"), name,
                         word_bytes (words, map->use.gap_bytes));
  finding.evidence = dup_evidence (space, words);
  finding.next_step =
      g_strjoin (" ",
                 is_near ? get_advice (find_largest_kind (&map->use))
                         : _ ("Allocate large buffers early and reuse them."),
                 map->use.cause == LS_CEILING_32_BITS ? _ ("A 64-bit build has no such ceiling.")
                                                      : _ ("Or raise the limit."),
                 NULL);
  return finding;
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  g_autoptr (GPtrArray) spaces = ls_space_histories_list (&inquiry->scope, inquiry->cancellable);

  for (guint i = 0; spaces != NULL && i < MIN (spaces->len, MAX_FINDINGS); i++)
    {
      const LsSpaceHistory *space = g_ptr_array_index (spaces, i);
      LsFinding finding;

      if (!ls_address_map_is_at_risk (space->fullest))
        return;
      finding = make_finding (space);
      g_array_append_val (findings, finding);
    }
}

const LsRule ls_rule_address_space_full = { "address-space-full", check, .sees_experiments = TRUE };
