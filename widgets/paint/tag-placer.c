#include "widgets/paint/tag-placer.h"

#define LEADER_PX 10
#define BAR_HEIGHT_PX 8
#define MAX_DISTANCE_PX 280
#define STEP_PX 2
#define CROWDED_STEP_PX 12

/* A place costs the pixels of events that it covers, those of a GPU queue several times over, and
 * this much for each pixel that it is away from the ruler or its event. */
#define QUEUE_WEIGHT 4
#define RULER_DISTANCE_COST 40
#define EVENT_DISTANCE_COST 160

struct _LsTagPlacer
{
  const LsScene *scene;
  LsRect room;
  GArray *taken;      /* LsRect */
  int *weights_above; /* by y: the summed weights of the lines of pixels above it */
  int step_px;

  /* The best place so far for one tag. */
  LsRect best;
  gint64 best_cost;
};

static gboolean
is_free (const LsTagPlacer *self, LsRect box)
{
  LsRect room = self->room;
  LsRect padded = { box.x_px - LS_TAG_GAP_PX, box.y_px - LS_TAG_GAP_PX,
                    box.width_px + 2 * LS_TAG_GAP_PX, box.height_px + 2 * LS_TAG_GAP_PX };

  if (box.x_px < room.x_px || box.x_px + box.width_px > room.x_px + room.width_px
      || box.y_px < room.y_px || box.y_px + box.height_px > room.y_px + room.height_px)
    return FALSE;
  for (guint i = 0; i < self->taken->len; i++)
    if (ls_rects_overlap (padded, g_array_index (self->taken, LsRect, i)))
      return FALSE;
  return TRUE;
}

static int *
dup_weights_above (const LsScene *scene)
{
  int *sums = g_new0 (int, MAX (scene->height_px, 0) + 1);

  for (int y_px = LS_LANES_TOP_PX; y_px < scene->height_px; y_px++)
    {
      const LsLayoutItem *item = ls_scene_find_item (scene, y_px);
      const LsRow *row =
          item ? ls_layout_item_find_row (item, ls_scene_to_layout_y (scene, y_px)) : NULL;

      sums[y_px + 1] = sums[y_px] + (row == NULL ? 0 : row->role == LS_ROW_JOBS ? QUEUE_WEIGHT : 1);
    }
  return sums;
}

/* Of places that cost the same, the first wins. */
static void
offer (LsTagPlacer *self, const LsNoteTag *tag, int x_px, int y_px, int distance_cost)
{
  LsRect box = { x_px, y_px, tag->box.width_px, tag->box.height_px };
  gint64 cost;

  if (y_px < 0 || y_px + box.height_px > self->scene->height_px)
    return;
  cost = distance_cost
         + (gint64) box.width_px
               * (self->weights_above[y_px + box.height_px] - self->weights_above[y_px]);
  if (cost < self->best_cost && is_free (self, box))
    {
      self->best = box;
      self->best_cost = cost;
    }
}

/* Where a tag starts that is as near as it can be to having its middle at @x_px. */
static int
center (const LsTagPlacer *self, const LsNoteTag *tag, int x_px)
{
  return MAX (MIN (x_px - tag->box.width_px / 2,
                   self->room.x_px + self->room.width_px - tag->box.width_px - LS_TAG_GAP_PX),
              self->room.x_px + LS_TAG_GAP_PX);
}

static void
offer_at_marker (LsTagPlacer *self, const LsNoteTag *tag, int distance_px)
{
  int y_px = self->room.y_px + distance_px;

  offer (self, tag, tag->subject.x_px, y_px, distance_px * RULER_DISTANCE_COST);
  offer (self, tag, tag->subject.x_px + 1 - tag->box.width_px, y_px,
         distance_px * RULER_DISTANCE_COST);
}

static LsRect
make_bar (const LsNoteTag *tag, int tag_y_px)
{
  return (LsRect){ tag->subject.x_px, tag_y_px + (LS_TAG_LINE_PX - BAR_HEIGHT_PX) / 2,
                   tag->subject.width_px, BAR_HEIGHT_PX };
}

/* On its bar where that still shows at both ends, and else beside it. */
static void
offer_at_range (LsTagPlacer *self, const LsNoteTag *tag, int distance_px)
{
  int y_px = self->room.y_px + distance_px;
  int cost = distance_px * RULER_DISTANCE_COST;
  LsRect bar = make_bar (tag, y_px);
  /* Ranges that follow each other share a line. */
  LsRect inner = { bar.x_px + LS_TAG_GAP_PX + 1, bar.y_px, bar.width_px - 2 * LS_TAG_GAP_PX - 2,
                   bar.height_px };

  if (inner.width_px > 0 && !is_free (self, inner))
    return;
  if (bar.width_px >= tag->box.width_px + 2 * LS_TAG_BAR_END_PX)
    offer (self, tag, center (self, tag, bar.x_px + bar.width_px / 2), y_px, cost);
  offer (self, tag, bar.x_px + bar.width_px - 1, y_px, cost);
  offer (self, tag, bar.x_px + 1 - tag->box.width_px, y_px, cost);
}

/* Above the event by choice, as what encloses it says less than what is inside it. */
static void
offer_at_event (LsTagPlacer *self, const LsNoteTag *tag, int distance_px)
{
  LsRect event = tag->subject;
  int x_px = event.x_px + event.width_px / 2;
  int width_px = tag->box.width_px;
  int leader_px = LEADER_PX + distance_px;
  int cost = distance_px * EVENT_DISTANCE_COST;
  int level_px = MAX (MIN (event.y_px, self->room.y_px + self->room.height_px - tag->box.height_px),
                      self->room.y_px);
  const int columns[] = { x_px - tag->badge_width_px / 2, center (self, tag, x_px),
                          x_px + tag->badge_width_px / 2 - width_px };
  const int rows[] = { event.y_px - leader_px - tag->box.height_px,
                       event.y_px + event.height_px + leader_px };

  for (gsize row = tag->beyond < 0; row < G_N_ELEMENTS (rows); row++)
    for (gsize column = 0; column < G_N_ELEMENTS (columns); column++)
      offer (self, tag, columns[column], rows[row], cost);
  if (tag->beyond != 0)
    return;
  offer (self, tag, event.x_px + event.width_px + leader_px, level_px, cost);
  offer (self, tag, event.x_px - leader_px - width_px, level_px, cost);
}

static gboolean
find_place (LsTagPlacer *self, const LsNoteTag *tag)
{
  static void (*const offers[LS_N_NOTE_KINDS]) (
      LsTagPlacer *, const LsNoteTag *, int) = { offer_at_marker, offer_at_range, offer_at_event };

  self->best_cost = G_MAXINT64;
  for (int distance_px = 0; distance_px <= MAX_DISTANCE_PX
                            && (gint64) distance_px * RULER_DISTANCE_COST < self->best_cost;
       distance_px += self->step_px)
    offers[tag->note->kind](self, tag, distance_px);
  return self->best_cost < G_MAXINT64;
}

/* A tag on another's leader would seem to be what that leads from. */
static void
reserve_leader (LsTagPlacer *self, const LsNoteTag *tag)
{
  LsRect event = tag->subject;
  LsRect leader = { event.x_px + event.width_px / 2, MIN (event.y_px, tag->box.y_px), 1,
                    ABS (event.y_px - tag->box.y_px) };

  g_array_append_val (self->taken, leader);
}

gboolean
ls_tag_placer_place (LsTagPlacer *self, LsNoteTag *tag)
{
  if (!find_place (self, tag))
    return FALSE;
  tag->box = self->best;
  ls_tag_placer_reserve (self, tag->box);
  if (tag->note->kind == LS_NOTE_RANGE)
    {
      tag->subject = make_bar (tag, tag->box.y_px);
      ls_tag_placer_reserve (self, tag->subject);
    }
  else if (tag->note->kind == LS_NOTE_CALLOUT)
    reserve_leader (self, tag);
  return TRUE;
}

void
ls_tag_placer_reserve (LsTagPlacer *self, LsRect area)
{
  g_array_append_val (self->taken, area);
}

LsTagPlacer *
ls_tag_placer_new (const LsScene *scene, LsRect room, gboolean is_crowded)
{
  LsTagPlacer *self = g_new (LsTagPlacer, 1);

  *self = (LsTagPlacer){ scene, room, g_array_new (FALSE, FALSE, sizeof (LsRect)),
                         dup_weights_above (scene), is_crowded ? CROWDED_STEP_PX : STEP_PX };
  return self;
}

void
ls_tag_placer_free (LsTagPlacer *self)
{
  g_array_unref (self->taken);
  g_free (self->weights_above);
  g_free (self);
}
