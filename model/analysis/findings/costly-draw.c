/* One draw, or else one shader, takes a large part of detailed frames that the GPU limits. Timing
 * each draw changes a frame, so the verdict is that of the frames around it. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/draws/draw-table.h"
#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/judging.h"

#define MIN_DRAW_SHARE 0.3 /* these two are of the time of all draws */
#define MIN_SHADER_SHARE 0.5
#define MIN_FRAME_SHARE 0.2
#define MIN_RATIO_TO_NEXT 2 /* one of several like draws is not to blame alone */
#define HIGH_OVERDRAW 3
#define MANY_VERTICES 10000
#define FEW_FRAGMENTS_A_VERTEX 4
#define COSTLY_FRAGMENT_RATIO 3

typedef struct
{
  gint64 time_ns;
  const LsDraw *longest;
  gint64 next_ns; /* of the second longest */
} Frame;

/* A draw or a shader, with times for one frame. */
typedef struct
{
  const LsDraws *draws;
  const LsDraw *draw;
  guint n_frames; /* that its counts are summed over */
  gint64 time_ns;
  gint64 all_ns;
  gint64 stake_ns;
} Suspect;

static gpointer
list_draws (LsInquiry *inquiry)
{
  return ls_draws_new (&inquiry->scope, inquiry->cancellable);
}

static const LsAnalysis draws_analysis = { list_draws, (GDestroyNotify) ls_draws_unref };

/* FALSE unless most frames around the suspect are GPU-bound, and it is much of one. */
static gboolean
weigh (LsInquiry *inquiry, Suspect *suspect)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  const GArray *all = frames ? frames->set->frames : NULL;
  LsFrameFigures around;
  gint64 frame_ns;
  guint first;

  if (all == NULL)
    return FALSE;
  first =
      ls_frames_find_window (ls_frames_count_before (all, suspect->draw->span.start_ns), all->len);
  around = ls_frames_sum_up (ls_frames_get (all, first), MIN (all->len, LS_FRAME_WINDOW));
  if (around.counts[LS_BOUND_GPU] * 2 <= around.stats.n_frames)
    return FALSE;
  frame_ns =
      MAX (around.times_ns[LS_BOUND_GPU] / (gint64) around.counts[LS_BOUND_GPU], suspect->all_ns);
  if (!ls_reaches_share (suspect->time_ns, MIN_FRAME_SHARE, frame_ns))
    return FALSE;
  suspect->stake_ns = (gint64) ((double) suspect->time_ns / (double) frame_ns
                                * (double) MIN (frames->figures.times_ns[LS_BOUND_GPU],
                                                ls_range_length (inquiry->scope.range)));
  return TRUE;
}

static double
get_lead (const Frame *frame)
{
  return frame->longest->time_ns / MIN_RATIO_TO_NEXT < frame->next_ns
             ? 0
             : (double) frame->longest->time_ns / (double) MAX (frame->time_ns, 1);
}

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  double a = get_lead (*(const Frame *const *) first);
  double b = get_lead (*(const Frame *const *) second);

  return (a > b) - (a < b);
}

/* That of the median frame, since a draw's first use may be slow. */
static gboolean
find_draw (LsInquiry *inquiry, Suspect *suspect)
{
  const LsDraws *draws = ls_inquiry_get (inquiry, &draws_analysis);
  g_autoptr (GHashTable) by_number = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func (g_free);
  const Frame *median;

  if (draws == NULL || draws->draws->len == 0)
    return FALSE;
  for (guint i = 0; i < draws->draws->len; i++)
    {
      LsDraw *draw = draws->draws->pdata[i];
      Frame *frame = g_hash_table_lookup (by_number, &draw->frame);

      if (frame != NULL)
        {
          frame->time_ns += draw->time_ns;
          frame->next_ns = MAX (frame->next_ns, draw->time_ns);
          continue;
        }
      frame = g_memdup2 (&(Frame){ draw->time_ns, draw }, sizeof *frame);
      g_hash_table_insert (by_number, &draw->frame, frame);
      g_ptr_array_add (frames, frame);
    }
  g_ptr_array_sort (frames, compare_frames);
  median = frames->pdata[(frames->len - 1) / 2];
  *suspect = (Suspect){ draws, median->longest, 1, median->longest->time_ns, median->time_ns };
  return get_lead (median) >= MIN_DRAW_SHARE && weigh (inquiry, suspect);
}

/* How many times as long as the other draws' a fragment of it takes; NaN if there are none. */
static double
compare_fragments (const Suspect *suspect)
{
  const LsDraw *own = suspect->draw;
  double time_ns = 0;
  double count = 0;

  for (guint i = 0; i < suspect->draws->draws->len; i++)
    {
      const LsDraw *other = suspect->draws->draws->pdata[i];
      gboolean is_own = own->members
                            ? other->names[LS_DRAWS_BY_SHADER] == own->names[LS_DRAWS_BY_SHADER]
                            : other->number == own->number;

      if (!is_own && other->counts[LS_DRAW_FRAGMENTS] > 0)
        {
          time_ns += (double) other->time_ns;
          count += (double) other->counts[LS_DRAW_FRAGMENTS];
        }
    }
  return time_ns > 0
             ? (double) own->time_ns / (double) own->counts[LS_DRAW_FRAGMENTS] * count / time_ns
             : NAN;
}

static const char *
word_count (LsWords *words, const Suspect *suspect, LsDrawCount count)
{
  return ls_words_count (words, (guint64) suspect->draw->counts[count] / suspect->n_frames);
}

/* Returns a sentence on what stands out, and sets what to try about it: a step, and for work on
 * pixels an experiment. */
static char *
dup_cause (const Suspect *suspect, LsWords *words, const char **step, const char **experiment)
{
  const LsDraw *draw = suspect->draw;
  gint64 vertices = draw->counts[LS_DRAW_VERTICES] / suspect->n_frames;
  gint64 fragments = draw->counts[LS_DRAW_FRAGMENTS] / suspect->n_frames;
  double ratio;

  *step = _ ("Leave it out and see if the frame time falls, then look at what its shaders do.");
  if (ls_draw_lacks (draw, LS_DRAW_PART_COUNTS))
    return ls_draw_part_dup_note (suspect->draws->capture, LS_DRAW_PART_COUNTS);
  if (!ls_draw_can_have (draw, LS_DRAW_FRAGMENTS))
    {
      *step = _ ("Dispatch fewer groups, or shorten the compute shader and its memory reads.");
      return g_strdup_printf (_ ("It runs the compute shader %s times."),
                              word_count (words, suspect, LS_DRAW_INVOCATIONS));
    }
  if (vertices >= MANY_VERTICES && vertices > fragments / FEW_FRAGMENTS_A_VERTEX)
    {
      *step = _ ("Use simpler meshes at a distance, leave out what is not in view, or shorten the "
                 "vertex shader.");
      return g_strdup_printf (_ ("Its vertices stand out: %s, for %s fragments."),
                              word_count (words, suspect, LS_DRAW_VERTICES),
                              word_count (words, suspect, LS_DRAW_FRAGMENTS));
    }
  *experiment = fragments > 0 ? "tiny-scissor" : NULL;
  if (draw->overdraw >= HIGH_OVERDRAW)
    {
      *step = _ ("Draw opaque things from front to back with a depth test, and make transparent "
                 "layers fewer or smaller.");
      return g_strdup_printf (
          _ ("Its overdraw stands out: %s fragments cover the target %.1f times."),
          word_count (words, suspect, LS_DRAW_FRAGMENTS), draw->overdraw);
    }
  if (fragments == 0)
    return g_strdup_printf (_ ("It has %s vertices and no fragments."),
                            word_count (words, suspect, LS_DRAW_VERTICES));
  *step = _ ("Shorten the fragment shader, read fewer textures in it, or draw this at a lower "
             "resolution.");
  ratio = compare_fragments (suspect);
  if (ratio >= COSTLY_FRAGMENT_RATIO)
    return g_strdup_printf (_ ("Its fragments stand out: each of its %s takes %.0f times as long "
                               "as those of other draws."),
                            word_count (words, suspect, LS_DRAW_FRAGMENTS), ratio);
  return g_strdup_printf (_ ("Its fragments are the likely cost: %s, for %s vertices."),
                          word_count (words, suspect, LS_DRAW_FRAGMENTS),
                          word_count (words, suspect, LS_DRAW_VERTICES));
}

/* Takes over @title. */
static void
add_finding (LsInquiry *inquiry, const Suspect *suspect, char *title, const char *subject,
             GArray *findings)
{
  g_autoptr (LsWords) words = ls_words_new ();
  const char *step;
  const char *experiment = NULL;
  g_autofree char *cause = dup_cause (suspect, words, &step, &experiment);
  LsFinding finding = {
    .title = title,
    /* Translators: what is meant, two durations, and a sentence on why. */
    .evidence = g_strdup_printf (_ ("%s: %s of the %s that a GPU-bound frame’s draws take. %s"),
                                 subject, ls_words_time (words, suspect->time_ns),
                                 ls_words_time (words, suspect->all_ns), cause),
    .next_step = g_strdup (step),
    .stake_ns = suspect->stake_ns,
    .pointer = { ls_draw_get_surroundings (suspect->draw), TRUE, suspect->draw->event,
                 ls_draw_dup_term (suspect->draw, LS_DRAWS_BY_SHADER), "draws" },
    .experiment = ls_experiments_are_untried (inquiry) ? experiment : NULL,
  };

  g_array_append_val (findings, finding);
}

static void
check_draw (LsInquiry *inquiry, GArray *findings)
{
  g_autoptr (LsWords) words = ls_words_new ();
  g_autoptr (GString) subject = g_string_new (NULL);
  const char *share;
  const char *const *names;
  Suspect suspect;

  if (!find_draw (inquiry, &suspect))
    return;
  names = suspect.draw->names;
  share = ls_words_share (words, suspect.time_ns, suspect.all_ns);
  ls_list_append (subject, "%s",
                  ls_words_name (words, ls_words_keep (words, ls_draw_dup_title (suspect.draw))));
  if (names[LS_DRAWS_BY_LABEL] != NULL)
    ls_list_append (subject, _ ("labelled %s"), ls_words_name (words, names[LS_DRAWS_BY_LABEL]));
  if (names[LS_DRAWS_BY_SHADER] != NULL)
    ls_list_append (subject, _ ("with %s"), ls_words_name (words, names[LS_DRAWS_BY_SHADER]));
  add_finding (inquiry, &suspect,
               suspect.draw->n_dispatches > 0
                   ? g_strdup_printf (_ ("One dispatch takes %s of the GPU’s drawing time"), share)
                   : g_strdup_printf (_ ("One draw takes %s of the GPU’s drawing time"), share),
               subject->str, findings);
}

static void
check_shader (LsInquiry *inquiry, GArray *findings)
{
  const LsDraws *draws = ls_inquiry_get (inquiry, &draws_analysis);
  g_autoptr (GPtrArray) shaders = draws ? ls_draws_dup_groups (draws, LS_DRAWS_BY_SHADER) : NULL;
  const LsDraw *top = shaders != NULL && shaders->len > 0 ? shaders->pdata[0] : NULL;
  g_autoptr (LsWords) words = ls_words_new ();
  g_autofree char *subject = NULL;
  Suspect suspect;
  guint count;

  if (top == NULL || top->names[LS_DRAWS_BY_SHADER] == NULL || top->n_draws <= draws->n_frames
      || find_draw (inquiry, &suspect))
    return;
  suspect = (Suspect){ draws, top, draws->n_frames, top->time_ns / draws->n_frames,
                       draws->time_ns / draws->n_frames };
  if (!ls_reaches_share (top->time_ns, MIN_SHADER_SHARE, draws->time_ns)
      || !weigh (inquiry, &suspect))
    return;
  count = (top->n_draws + draws->n_frames / 2) / draws->n_frames;
  subject = g_strdup_printf (ngettext ("%s, in %s draw", "%s, in %s draws", count),
                             ls_words_name (words, top->names[LS_DRAWS_BY_SHADER]),
                             ls_words_count (words, count));
  add_finding (inquiry, &suspect,
               g_strdup_printf (_ ("One shader takes %s of the GPU’s drawing time"),
                                ls_words_share (words, top->time_ns, draws->time_ns)),
               subject, findings);
}

const LsRule ls_rule_costly_draw = { "costly-draw", check_draw };
const LsRule ls_rule_costly_shader = { "costly-shader", check_shader };
