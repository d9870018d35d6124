#include "model/import/perf-script/survey.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* Not counting comments and frames. Leaves room for perf's warnings above the first sample. */
#define SURVEYED_LINES 48

typedef struct
{
  LsProbe score;
  guint votes[LS_PERF_N_ANCHORS];
  guint n_lines;
  LsPerfAnchor previous; /* of the line before */
  gboolean follows_blank;
} Tally;

static gboolean
is_binary (const char *line)
{
  for (; *line != '\0'; line++)
    if (g_ascii_iscntrl (*line) && *line != '\t')
      return TRUE;
  return FALSE;
}

/* The kernel's own trace text looks much the same, but joins name and id: "bash-1234". */
static gboolean
has_joined_id (LsPerfText name)
{
  for (gsize i = 1; i < name.length; i++)
    if (name.start[i - 1] == '-' && g_ascii_isdigit (name.start[i]))
      return TRUE;
  return FALSE;
}

static LsProbe
score_heading (const LsPerfHeading *heading)
{
  gboolean has_thread = heading->tid != LS_UNKNOWN_ID;
  gboolean has_time = heading->anchor == LS_PERF_ANCHOR_TIME;
  gboolean has_event = heading->event.length > 0 || heading->record != NULL;
  gboolean has_frame = heading->frame.length > 0;

  if (heading->anchor == LS_PERF_ANCHOR_NONE
      || (!has_thread && has_joined_id (heading->thread_name)))
    return LS_PROBE_NO;
  if (has_thread && has_time + has_event + has_frame > 1)
    return LS_PROBE_YES;
  return has_frame || (has_time && (has_event || has_thread)) ? LS_PROBE_MAYBE : LS_PROBE_NO;
}

static LsProbe
score_frame (const Tally *tally, const char *line)
{
  LsPerfFrame frame;

  if (!ls_perf_parse_frame ((LsPerfText){ line, strlen (line) }, &frame))
    return LS_PROBE_NO;
  if (tally->previous == LS_PERF_ANCHOR_TIME
      || (tally->previous != LS_PERF_ANCHOR_NONE && frame.has_module))
    return LS_PROBE_YES;
  /* The tab is followed by an address in a column of its own. */
  return (tally->previous != LS_PERF_ANCHOR_NONE || tally->follows_blank)
                 && ls_perf_parse_heading (line).frame.length > 0
             ? LS_PROBE_MAYBE
             : LS_PROBE_NO;
}

static void
tally_line (Tally *tally, const char *line)
{
  LsPerfAnchor anchor = LS_PERF_ANCHOR_NONE;
  LsProbe score = LS_PROBE_NO;

  /* On a large machine the header's comments alone fill the head. */
  if (*line == '#')
    score = g_str_has_prefix (line, "# perf version :") ? LS_PROBE_MAYBE : LS_PROBE_NO;
  else if (*line == '\t')
    score = score_frame (tally, line);
  else if (*line != '\0')
    {
      LsPerfHeading heading = ls_perf_parse_heading (line);

      score = score_heading (&heading);
      anchor = heading.anchor;
      /* Frames whose tab became spaces look like headings with nothing but an address. */
      if (anchor != LS_PERF_ANCHOR_NUMBER || heading.thread_name.length > 0)
        {
          tally->votes[anchor]++;
          tally->n_lines++;
        }
    }
  tally->score = MAX (tally->score, score);
  tally->previous = anchor;
  tally->follows_blank = *line == '\0';
}

LsPerfSurvey
ls_perf_survey (const char *head)
{
  const char *at = head + (g_str_has_prefix (head, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);
  LsPerfAnchor commonest = LS_PERF_ANCHOR_NONE;
  Tally tally = { 0 };

  while (*at != '\0' && tally.n_lines < SURVEYED_LINES)
    {
      gsize length = strcspn (at, "\r\n");
      g_autofree char *line = g_strndup (at, length);

      if (is_binary (line))
        break;
      tally_line (&tally, line);
      at += length;
      at += *at == '\r';
      at += *at == '\n';
    }
  tally.votes[LS_PERF_ANCHOR_NONE] = 0;
  for (LsPerfAnchor anchor = LS_PERF_ANCHOR_NAME; anchor < LS_PERF_N_ANCHORS; anchor++)
    if (tally.votes[anchor] > 0 && tally.votes[anchor] >= tally.votes[commonest])
      commonest = anchor;
  /* Times are unmistakable, however many other lines surround them. */
  return (LsPerfSurvey){ tally.score,
                         tally.votes[LS_PERF_ANCHOR_TIME] > 0 ? LS_PERF_ANCHOR_TIME : commonest };
}
