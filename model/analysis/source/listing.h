/* The source file of one function, with the samples of each of its lines. */
#pragma once

#include "model/analysis/source/places.h"
#include "model/analysis/source/text.h"
#include "model/export/table.h"

#define LS_LISTING_MAX_OFFERS 40

typedef struct
{
  LsScope scope;
  guint32 event;
  /* Parts that are 0 are left to the samples, and the hottest is taken. */
  guint32 function;
  guint32 file;
  guint32 number;
  char *folder; /* these two are as in LsSourceSearch */
  gboolean prefers_folder;
  /* Saves reading @known_file again, unless it has changed. May be NULL. */
  LsSourceText *known_text;
  guint32 known_file;
} LsListingQuery;

typedef struct
{
  gboolean has_samples;
  /* LsPlace, by function and file: the hottest with lines, and the one shown. If it is empty, so is
   * all that follows. */
  GArray *offers;
  guint shown;            /* an index into those */
  char *warning;          /* translated; may be NULL */
  guint64 n_without_line; /* own samples of the function that is shown */
  LsSourceText *text;
  LsTable *table;   /* a row for each line of the text, and for each other line with samples */
  guint64 best_row; /* the line that was asked for, or the function's hottest */
} LsListing;

/* For a query on the heap that owns all its parts. */
void ls_listing_query_free (LsListingQuery *self);

/* Scans the samples and reads the file. NULL if cancelled. */
LsListing *ls_listing_new (const LsListingQuery *query, GCancellable *cancellable);
void ls_listing_free (LsListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsListing, ls_listing_free)
