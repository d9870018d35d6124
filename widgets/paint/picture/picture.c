/* Copies what a picture shows out of the scene and the selection, which go on changing. */
#include "widgets/paint/picture/picture-private.h"

static const LsMatches *
keep_matches (const LsMatches *matches)
{
  return matches ? ls_matches_ref ((LsMatches *) matches) : NULL;
}

static void
drop_matches (const LsMatches *matches)
{
  if (matches != NULL)
    ls_matches_unref ((LsMatches *) matches);
}

/* Without the arguments, which are not drawn. */
static const LsDetails *
copy_details (const LsDetails *details)
{
  LsDetails copy = { details->own, ls_properties_new (), .n_links = details->n_links,
                     .links = g_array_copy (details->links) };

  return g_memdup2 (&copy, sizeof copy);
}

/* Leaves out what only a pointer or a key needs. */
static LsScene
copy_scene (const LsScene *scene)
{
  return (LsScene){
    .capture = scene->capture,
    .activity = scene->activity ? g_memdup2 (scene->activity, sizeof *scene->activity) : NULL,
    .overview = scene->overview,
    .overview_extent = scene->overview_extent,
    .is_still = TRUE,
    .busy_shares = scene->busy_shares ? g_memdup2 (scene->busy_shares,
                                                   scene->capture->lanes->len * sizeof (double))
                                      : NULL,
    .height_px = scene->height_px,
    .viewport = scene->viewport,
    .scroll_px = scene->scroll_px,
    .selection = scene->selection,
    .selected = scene->selected ? copy_details (scene->selected) : NULL,
    .filtered = keep_matches (scene->filtered),
    .highlighted = keep_matches (scene->highlighted),
    .found = keep_matches (scene->found),
    .selected_lanes = scene->selected_lanes ? g_bytes_ref (scene->selected_lanes) : NULL,
    .notes = scene->notes ? g_ptr_array_ref ((GPtrArray *) scene->notes) : NULL,
  };
}

static void
clear_scene (LsScene *scene)
{
  g_free ((gpointer) scene->activity);
  g_free ((gpointer) scene->busy_shares);
  drop_matches (scene->filtered);
  drop_matches (scene->highlighted);
  drop_matches (scene->found);
  g_clear_pointer (&scene->selected_lanes, g_bytes_unref);
  g_clear_pointer ((LsDetails **) &scene->selected, ls_details_free);
  g_clear_pointer ((LsFrameSet **) &scene->frames, ls_frame_set_unref);
  g_clear_pointer ((GPtrArray **) &scene->notes, g_ptr_array_unref);
}

static LsPictureSide
copy_subject (const LsPictureSubject *subject)
{
  const LsLayout *layout = subject->scene->layout;

  return (LsPictureSide){
    g_strdup (subject->title),        g_strdup (subject->filter ? subject->filter : ""),
    g_strdup (subject->frame_choice), ls_profile_new (&subject->scope, subject->profile),
    copy_scene (subject->scene),      layout ? g_variant_ref_sink (ls_layout_save (layout)) : NULL,
    subject->hides_unmatched
  };
}

LsPicture *
ls_picture_new (const LsPictureSubject *a, const LsPictureSubject *b)
{
  LsPicture *self = g_atomic_rc_box_new0 (LsPicture);

  g_mutex_init (&self->lock);
  self->sides[self->n_sides++] = copy_subject (a);
  if (b != NULL)
    self->sides[self->n_sides++] = copy_subject (b);
  self->exhibits =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) ls_exhibit_free);
  ls_picture_set_comparison (self, LS_N_COMPARE_SOURCES, LS_N_NORMS);
  return self;
}

LsPicture *
ls_picture_ref (LsPicture *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_picture (gpointer data)
{
  LsPicture *self = data;

  g_hash_table_unref (self->exhibits);
  for (LsPictureSide *side = self->sides; side < self->sides + self->n_sides; side++)
    {
      g_free (side->title);
      g_free (side->filter);
      g_free (side->frame_choice);
      clear_scene (&side->scene);
      g_clear_pointer (&side->layout, g_variant_unref);
      g_clear_pointer (&side->system, g_array_unref);
      ls_profile_unref (side->profile);
    }
  g_free (self->headline);
  g_free (self->detail);
  g_mutex_clear (&self->lock);
}

void
ls_picture_unref (LsPicture *self)
{
  g_atomic_rc_box_release_full (self, clear_picture);
}

void
ls_picture_set_comparison (LsPicture *self, LsCompareSource source, LsNorm norm)
{
  self->source = source;
  self->norm = norm;
}

void
ls_picture_take_exhibit (LsPicture *self, const char *pane, LsExhibit *exhibit)
{
  g_hash_table_insert (self->exhibits, g_strdup (pane), exhibit);
}

gboolean
ls_picture_is_pair (const LsPicture *self)
{
  return self->n_sides == LS_N_SIDES;
}

const LsCapture *
ls_picture_get_capture (const LsPicture *self, LsSide side)
{
  return self->sides[side].scene.capture;
}

LsPairWish
ls_picture_get_wish (const LsPicture *self)
{
  const LsPictureSide *a = &self->sides[LS_SIDE_A];
  const LsPictureSide *b = &self->sides[LS_SIDE_B];

  return (LsPairWish){ { a->profile->scope, b->profile->scope },
                       { a->frame_choice, b->frame_choice },
                       self->source,
                       self->norm };
}
