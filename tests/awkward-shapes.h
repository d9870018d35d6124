/* Writes Chrome traces of the shapes that make a careless importer or analysis quadratic. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct
{
  const char *name;
  const char *unit; /* what the size counts */
  guint usual_size;
  /* Writes one of the @size units, and returns the number of its slices. */
  guint (*write_unit) (FILE *out, guint64 index, guint64 size);
} LsAwkwardShape;

/* Ends with one that has no name. */
extern const LsAwkwardShape ls_awkward_shapes[];

/* There must be one of that @name. */
const LsAwkwardShape *ls_awkward_shape_find (const char *name);

/* Returns the number of slices. */
guint64 ls_awkward_shape_write (const LsAwkwardShape *self, guint size, FILE *out);
GBytes *ls_awkward_shape_generate (const LsAwkwardShape *self, guint size, guint64 *n_slices);
