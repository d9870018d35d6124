#include "model/query/details.h"

G_STATIC_ASSERT (LS_CHUNK_PADDING >= LS_JSON_PADDING);

typedef struct
{
  const LsCapture *capture;
  LsDetails *details;
  LsLinkDirection direction;
} LinkSearch;

gboolean
ls_capture_locate (const LsCapture *capture, LsEventId id, LsLocatedEvent *located)
{
  located->id = id;
  located->row = ls_capture_get_row (capture, ls_event_id_get_row (id));
  return ls_capture_get_event (capture, id, &located->event);
}

/* Pretty-printed traces spread an array over many indented lines. */
char *
ls_details_dup_value (const LsJsonValue *value)
{
  char *text = ls_json_dup_text (value);
  char *out = text;

  if (value->type < LS_JSON_OBJECT)
    return text;
  for (const char *at = text; *at != '\0'; at++)
    if (*at != '\n' && *at != '\r')
      *out++ = *at;
    else
      at += strspn (at + 1, " \t");
  *out = '\0';
  return text;
}

static gboolean
has_members (const LsJsonValue *value)
{
  LsJsonIter iter = ls_json_iterate (value);

  return value->type == LS_JSON_OBJECT && ls_json_iter_next (&iter);
}

static void
flatten (LsDetails *self, const LsJsonValue *object, const char *prefix, guint depth)
{
  for (LsJsonIter iter = ls_json_iterate (object); ls_json_iter_next (&iter);)
    {
      g_autofree char *name = ls_json_dup_text (&iter.key);
      g_autofree char *key = prefix ? g_strconcat (prefix, ".", name, NULL) : g_strdup (name);

      if (depth < LS_DETAILS_MAX_DEPTH && has_members (&iter.value))
        flatten (self, &iter.value, key, depth + 1);
      else if (self->n_arguments++ < LS_DETAILS_MAX_ARGUMENTS)
        {
          LsProperty argument = { g_steal_pointer (&key), ls_details_dup_value (&iter.value) };

          g_array_append_val (self->arguments, argument);
        }
    }
}

static void
add_arguments (LsDetails *self, const LsCapture *capture, guint32 args)
{
  g_autofree char *text = ls_capture_dup_args (capture, args);

  if (text != NULL && *text == '{')
    flatten (self, &(LsJsonValue){ text, (guint32) strlen (text), LS_JSON_OBJECT }, NULL, 0);
}

static void
add_link (const LsLink *link, gpointer data)
{
  const LinkSearch *search = data;
  LsLinkDetail detail = { .direction = search->direction, .kind = link->kind };

  if (search->details->n_links++ < LS_DETAILS_MAX_LINKS
      && ls_capture_locate (search->capture, link->other, &detail.other))
    g_array_append_val (search->details->links, detail);
}

LsDetails *
ls_details_new (const LsCapture *capture, const LsLocatedEvent *own)
{
  LsDetails *self = g_new0 (LsDetails, 1);

  self->own = *own;
  self->arguments = ls_properties_new ();
  self->links = g_array_new (FALSE, FALSE, sizeof (LsLinkDetail));
  add_arguments (self, capture, own->event.args);
  if (own->event.end_args != own->event.args)
    add_arguments (self, capture, own->event.end_args);
  ls_capture_foreach_link (capture, LS_LINKS_INCOMING, own->id, own->id, add_link,
                           &(LinkSearch){ capture, self, LS_LINKS_INCOMING });
  ls_capture_foreach_link (capture, LS_LINKS_OUTGOING, own->id, own->id, add_link,
                           &(LinkSearch){ capture, self, LS_LINKS_OUTGOING });
  return self;
}

void
ls_details_free (LsDetails *self)
{
  g_array_unref (self->arguments);
  g_array_unref (self->links);
  g_free (self);
}
