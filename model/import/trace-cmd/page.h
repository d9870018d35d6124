/* Walks one page of the kernel's ring buffer. A page starts with a full time stamp and the length
 * of its records; each record starts with 5 bits of type or length and 27 bits of elapsed time. */
#pragma once

#include "model/import/trace-cmd/container.h"

typedef struct
{
  LsDatCursor records; /* has failed if the page is damaged or cut */
  guint64 stamp;       /* of the latest record */
  guint64 n_lost;      /* before this page; 1 if the kernel had no room to say how many */
} LsDatPage;

/* @size is less than @page_size for a page that is cut short. */
LsDatPage ls_dat_page_open (const LsDatContainer *container, const guint8 *bytes, gsize size,
                            gsize page_size);
gboolean ls_dat_page_next (LsDatPage *self, LsDatCursor *record);
