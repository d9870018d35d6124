#include "widgets/panes/subject.h"

#include "widgets/job.h"

struct _LsSubject
{
  GObject parent_instance;
  LsSelection *selection;
  LsChoices *choices;

  LsCallPath *path;
  LsProfile *profile; /* that its keys belong to */
  char *term;
  gconstpointer chooser;
  LsInspection *inspection;
  GCancellable *job;
  gboolean wants_longest;
  gboolean is_highlighting;
};

typedef struct
{
  LsProfile *profile;
  LsCallPath *path;
} Request;

static guint changed_signal;
static guint inspected_signal;

G_DEFINE_FINAL_TYPE (LsSubject, ls_subject, G_TYPE_OBJECT)

static void
forget (LsSubject *self)
{
  ls_job_cancel (&self->job);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->term, g_free);
  g_clear_pointer (&self->profile, ls_profile_unref);
  g_clear_pointer (&self->inspection, ls_inspection_free);
  self->wants_longest = FALSE;
}

static void
ls_subject_finalize (GObject *object)
{
  LsSubject *self = LS_SUBJECT (object);

  forget (self);
  g_object_unref (self->selection);
  g_object_unref (self->choices);
  G_OBJECT_CLASS (ls_subject_parent_class)->finalize (object);
}

static void
ls_subject_class_init (LsSubjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_subject_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_SUBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  inspected_signal = g_signal_new ("inspected", LS_TYPE_SUBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void
ls_subject_init (LsSubject *self)
{
}

static gpointer
inspect (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;

  return ls_inspection_new (request->profile, request->path, cancellable);
}

static void
take_inspection (gpointer owner, gpointer inspection, const GError *error)
{
  LsSubject *self = owner;
  g_autoptr (LsInspection) previous = self->inspection;

  self->inspection = inspection;
  g_signal_emit (self, inspected_signal, 0);
  if (self->wants_longest)
    ls_subject_go_to_longest (self);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ls_profile_unref (request->profile);
  g_free (request->path);
  g_free (request);
}

static void
start_inspecting (LsSubject *self)
{
  static const LsJobClass job = { inspect, take_inspection, free_request,
                                  (GDestroyNotify) ls_inspection_free };
  Request request;

  if (self->path == NULL)
    return;
  g_clear_pointer (&self->profile, ls_profile_unref);
  self->profile = ls_choices_new_profile (self->choices, self->selection);
  request = (Request){ ls_profile_ref (self->profile), ls_call_path_copy (self->path) };
  ls_job_start (&self->job, &job, self, g_memdup2 (&request, sizeof request));
}

void
ls_subject_set (LsSubject *self, const LsCallPath *path, gconstpointer chooser)
{
  LsCallPath *copy = path ? ls_call_path_copy (path) : NULL;
  guint32 function = 0;

  if (path == NULL && self->path == NULL)
    return;
  forget (self);
  self->path = copy;
  self->chooser = copy ? chooser : NULL;
  start_inspecting (self);
  if (copy != NULL && copy->n_keys == 0)
    self->term = ls_profile_dup_group_term (self->profile, copy->group);
  else if (copy != NULL)
    {
      /* The row of a caller carries the caller's name. */
      guint32 key = copy->keys[copy->is_anchored ? 0 : copy->n_keys - 1];

      self->term = ls_profile_dup_function_term (self->profile, key);
      function = ls_profile_get_function_label (self->profile, key);
    }
  self->is_highlighting = TRUE;
  ls_selection_set_highlight (self->selection, self->term, function);
  self->is_highlighting = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
on_choices_changed (LsSubject *self)
{
  const LsProfileOptions *options = ls_choices_get (self->choices);

  if (self->path != NULL
      && (options->source != self->profile->options.source
          || options->merges_numbered != self->profile->options.merges_numbered
          || (self->path->group != LS_NO_KEY
              && options->grouping != self->profile->options.grouping)))
    ls_subject_set (self, NULL, NULL);
  start_inspecting (self);
}

/* Escape, or a click on an empty place, selects nothing at all. */
static void
on_event_changed (LsSubject *self)
{
  if (ls_selection_get_details (self->selection) != NULL)
    return;
  ls_subject_set (self, NULL, NULL);
  ls_selection_set_highlight (self->selection, NULL, 0);
}

/* Other panes highlight too, and the details must not go on about what the timeline no longer
 * shows. */
static void
on_highlight_changed (LsSubject *self)
{
  if (self->path == NULL || self->is_highlighting)
    return;
  forget (self);
  self->chooser = NULL;
  g_signal_emit (self, changed_signal, 0);
}

LsSubject *
ls_subject_new (LsSelection *selection, LsChoices *choices)
{
  LsSubject *self = g_object_new (LS_TYPE_SUBJECT, NULL);

  self->selection = g_object_ref (selection);
  self->choices = g_object_ref (choices);
  g_signal_connect_object (selection, "scope-changed", G_CALLBACK (start_inspecting), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "event-changed", G_CALLBACK (on_event_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "highlight-changed", G_CALLBACK (on_highlight_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (choices, "changed", G_CALLBACK (on_choices_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
ls_subject_is_chosen_by (LsSubject *self, gconstpointer chooser)
{
  return self->chooser == chooser;
}

const LsCallPath *
ls_subject_get_path (LsSubject *self)
{
  return self->path;
}

const char *
ls_subject_get_term (LsSubject *self)
{
  return self->term;
}

const LsInspection *
ls_subject_get_inspection (LsSubject *self)
{
  return self->inspection;
}

void
ls_subject_go_to_longest (LsSubject *self)
{
  self->wants_longest = self->job != NULL;
  if (self->job != NULL || self->inspection == NULL || !self->inspection->has_longest)
    return;
  ls_selection_zoom_to (self->selection, self->inspection->longest_span);
  ls_selection_set_event (self->selection, &self->inspection->longest, TRUE);
}
