#include "model/store/problem.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"

#define MAX_DETAIL_CHARACTERS 120

static void
clear_problem (gpointer problem)
{
  g_free (((LsProblem *) problem)->detail);
}

GArray *
ls_problems_new (void)
{
  GArray *problems = g_array_new (FALSE, FALSE, sizeof (LsProblem));

  g_array_set_clear_func (problems, clear_problem);
  return problems;
}

void
ls_problems_add (GArray *problems, const LsProblem *problem)
{
  LsProblem copy = *problem;
  guint at = 0;

  while (at < problems->len && g_array_index (problems, LsProblem, at).kind < problem->kind)
    at++;
  if (at < problems->len && g_array_index (problems, LsProblem, at).kind == problem->kind)
    {
      LsProblem *known = &g_array_index (problems, LsProblem, at);

      known->count += problem->count;
      if (known->offset <= problem->offset)
        return;
      copy.count = known->count;
      g_array_remove_index (problems, at);
    }
  copy.detail =
      problem->detail && *problem->detail ? g_utf8_make_valid (problem->detail, -1) : NULL;
  g_array_insert_val (problems, at, copy);
}

const char *
ls_problem_get_id (const LsProblem *self)
{
  static const char *const ids[LS_N_PROBLEM_KINDS] = {
    [LS_PROBLEM_CUT_SHORT] = "cut-short",
    [LS_PROBLEM_READ_FAILED] = "read-failed",
    [LS_PROBLEM_DAMAGED_TEXT] = "damaged-text",
    [LS_PROBLEM_INVALID_EVENT] = "invalid-event",
    [LS_PROBLEM_DAMAGED_BLOCK] = "damaged-block",
    [LS_PROBLEM_OTHER_CAPTURE] = "other-capture",
    [LS_PROBLEM_UNKNOWN_EVENT] = "unknown-event",
    [LS_PROBLEM_UNREAD_PART] = "unread-part",
    [LS_PROBLEM_UNCLOSED_SLICE] = "unclosed-slice",
    [LS_PROBLEM_STRAY_END] = "stray-end",
    [LS_PROBLEM_NEGATIVE_DURATION] = "negative-duration",
    [LS_PROBLEM_OVERLAP] = "overlap",
    [LS_PROBLEM_INVALID_VALUE] = "invalid-value",
    [LS_PROBLEM_LOOSE_FLOW] = "loose-flow",
    [LS_PROBLEM_LOST_EVENTS] = "lost-events",
    [LS_PROBLEM_ESTIMATED_TIMES] = "estimated-times",
    [LS_PROBLEM_MISSING_SYMBOLS] = "missing-symbols",
    [LS_PROBLEM_NO_COMMON_CLOCK] = "no-common-clock",
    [LS_PROBLEM_LOST_NOTES] = "lost-notes",
    [LS_PROBLEM_LOST_VIEW] = "lost-view",
  };

  return ids[self->kind];
}

gboolean
ls_problem_is_loss (const LsProblem *self)
{
  return self->kind <= LS_PROBLEM_OTHER_CAPTURE || self->kind >= LS_N_STORED_PROBLEM_KINDS;
}

const LsProblem *
ls_problems_find_loss (const GArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    if (ls_problem_is_loss (&g_array_index (problems, LsProblem, i)))
      return &g_array_index (problems, LsProblem, i);
  return NULL;
}

static char *
dup_loss_description (LsProblemKind kind, gulong n, const char *count)
{
  switch (kind)
    {
    case LS_PROBLEM_CUT_SHORT:
      return g_strdup (_ ("The file is cut short."));
    case LS_PROBLEM_READ_FAILED:
      return g_strdup (_ ("The file could not be read to its end."));
    case LS_PROBLEM_LOST_NOTES:
      return g_strdup (_ ("Notes that are damaged or past the limit were left out."));
    case LS_PROBLEM_LOST_VIEW:
      return g_strdup (_ ("The saved view is damaged, so some or all of it was left out."));
    case LS_PROBLEM_DAMAGED_TEXT:
      return g_strdup_printf (ngettext ("%s damaged stretch of the file was skipped.",
                                        "%s damaged stretches of the file were skipped.", n),
                              count);
    case LS_PROBLEM_INVALID_EVENT:
      return g_strdup_printf (ngettext ("%s event without a usable type or time was skipped.",
                                        "%s events without a usable type or time were skipped.", n),
                              count);
    case LS_PROBLEM_DAMAGED_BLOCK:
      return g_strdup_printf (ngettext ("%s stored block is damaged; what it held is missing.",
                                        "%s stored blocks are damaged; what they held is missing.",
                                        n),
                              count);
    default:
      return g_strdup_printf (
          ngettext ("The archive holds %s more capture; unpack it to open that one.",
                    "The archive holds %s more captures; unpack it to open them.", n),
          count);
    }
}

static char *
dup_description (LsProblemKind kind, gulong n, const char *count)
{
  if (ls_problem_is_loss (&(LsProblem){ .kind = kind }))
    return dup_loss_description (kind, n, count);
  switch (kind)
    {
    case LS_PROBLEM_UNKNOWN_EVENT:
      return g_strdup_printf (ngettext ("%s event is of a kind that is not shown.",
                                        "%s events are of kinds that are not shown.", n),
                              count);
    case LS_PROBLEM_UNREAD_PART:
      return g_strdup_printf (ngettext ("%s part of the file holds data that is not shown.",
                                        "%s parts of the file hold data that is not shown.", n),
                              count);
    case LS_PROBLEM_UNCLOSED_SLICE:
      return g_strdup_printf (ngettext ("%s slice never ends and is drawn open-ended.",
                                        "%s slices never end and are drawn open-ended.", n),
                              count);
    case LS_PROBLEM_STRAY_END:
      return g_strdup_printf (ngettext ("%s end event without a beginning was skipped.",
                                        "%s end events without a beginning were skipped.", n),
                              count);
    case LS_PROBLEM_NEGATIVE_DURATION:
      return g_strdup_printf (
          ngettext ("%s slice ends before it starts and is drawn without length.",
                    "%s slices end before they start and are drawn without length.", n),
          count);
    case LS_PROBLEM_OVERLAP:
      return g_strdup_printf (
          ngettext ("%s slice overlaps another without nesting and is drawn on an extra row.",
                    "%s slices overlap others without nesting and are drawn on extra rows.", n),
          count);
    case LS_PROBLEM_INVALID_VALUE:
      return g_strdup_printf (ngettext ("%s value is not a number and is drawn as a gap.",
                                        "%s values are not numbers and are drawn as gaps.", n),
                              count);
    case LS_PROBLEM_LOST_EVENTS:
      return g_strdup_printf (ngettext ("The recorder lost at least %s event.",
                                        "The recorder lost at least %s events.", n),
                              count);
    case LS_PROBLEM_ESTIMATED_TIMES:
      return g_strdup (_ ("The file does not say exactly when some events happened, so their "
                          "places on the time axis are estimated."));
    case LS_PROBLEM_MISSING_SYMBOLS:
      return g_strdup_printf (
          ngettext ("%s module has no symbols here, so its functions are shown by address.",
                    "%s modules have no symbols here, so their functions are shown by address.", n),
          count);
    case LS_PROBLEM_NO_COMMON_CLOCK:
      return g_strdup (_ ("The merged captures’ clocks do not overlap, so they are drawn as "
                          "starting together. Give an offset to place them."));
    default:
      return g_strdup_printf (
          ngettext ("%s flow event lacks a slice or its other end and has no arrow.",
                    "%s flow events lack a slice or their other end and have no arrow.", n),
          count);
    }
}

static void
append_place (GString *message, const LsProblem *self)
{
  g_autofree char *line = ls_format_count (self->line);
  g_autofree char *offset = ls_format_count (self->offset);
  g_autofree char *place = self->line > 0 ? g_strdup_printf (_ ("line %s, byte %s"), line, offset)
                                          : g_strdup_printf (_ ("byte %s"), offset);

  g_string_append_c (message, ' ');
  /* Translators: %s is a place in a file, such as "line 3, byte 120". */
  g_string_append_printf (message, self->count > 1 ? _ ("The first is at %s.") : _ ("See %s."),
                          place);
}

char *
ls_problem_dup_message (const LsProblem *self)
{
  g_autofree char *count = ls_format_count (self->count);
  g_autofree char *description = dup_description (self->kind, (gulong) self->count, count);
  GString *message = g_string_new (description);

  if (self->offset != LS_NO_OFFSET)
    append_place (message, self);
  if (self->detail != NULL)
    {
      g_autofree char *detail = ls_text_dup_line (self->detail, MAX_DETAIL_CHARACTERS);

      g_string_append_printf (message, " (%s)", detail);
    }
  return g_string_free (message, FALSE);
}
