/* What the user has written on a capture. Notes come as a GPtrArray of LsNote, ordered by start and
 * then by number. Only its maker adds to an array; once it is shared it never changes, so any
 * thread may read it, and an edit makes a new one. */
#pragma once

#include "model/base/range.h"

#define LS_NOTES_MAX 999
#define LS_NOTE_MAX_CHARACTERS 500

/* Stored in .lanes files. */
typedef enum
{
  LS_NOTE_MARKER,  /* on a moment */
  LS_NOTE_RANGE,   /* on a stretch of time */
  LS_NOTE_CALLOUT, /* on one event */
  LS_N_NOTE_KINDS,
} LsNoteKind;

typedef struct
{
  LsNoteKind kind;
  guint number; /* from 1 to LS_NOTES_MAX; no two notes have the same */
  LsRange span; /* inside the capture. A marker's has no length, and a callout's is its event's. */
  guint32 row;  /* the id of a callout's row; 0 for the others */
  char *text;   /* valid UTF-8; never NULL, but may be empty or have several lines */
} LsNote;

GPtrArray *ls_notes_new (void);

/* Copies @note to its place, with its text cut to the limit. If its number is 0 or taken, it gets
 * the lowest free one. Returns the copy, or NULL if there is no room. O(n). */
const LsNote *ls_notes_add (GPtrArray *notes, const LsNote *note);

/* A new array of all but the note with @number; 0 leaves none out. */
GPtrArray *ls_notes_dup_without (const GPtrArray *notes, guint number);

static inline const LsNote *
ls_notes_get (const GPtrArray *notes, guint index)
{
  return g_ptr_array_index (notes, index);
}

/* These two return NULL if there is none. The second looks for the kind, span and row of @place. */
const LsNote *ls_notes_find (const GPtrArray *notes, guint number);
const LsNote *ls_notes_find_at (const GPtrArray *notes, const LsNote *place);

gboolean ls_notes_equal (const GPtrArray *one, const GPtrArray *other);

/* A marker with nothing but its number. */
static inline gboolean
ls_note_is_bare (const LsNote *self)
{
  return self->kind == LS_NOTE_MARKER && self->text[0] == '\0';
}

/* The name of the kind in machine output, and for people. */
const char *ls_note_kind_get_id (LsNoteKind kind);
const char *ls_note_kind_get_title (LsNoteKind kind);

/* Its text on one line and safe to print; see ls_text_dup_line(). */
char *ls_note_dup_line (const LsNote *self, gsize max_characters);
