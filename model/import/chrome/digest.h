/* Boils a stretch of events down, on any thread. Nearly all events are slices, of which a few
 * numbers and hashes are all that the builder needs; the others are only scanned. */
#pragma once

#include "model/import/chrome/event.h"
#include "model/store/args.h"

typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
  guint64 label_key; /* hashes of the name and category, and of the ids */
  guint64 thread_key;
  guint64 correlation;
  LsArgsHash args_hash;
  guint32 at; /* these two count from the start of the stretch */
  guint32 args_at;
  guint32 args_length; /* 0 without any */
  char phase;          /* 'X', 'B' or 'E'; or 0, and then it is the next of the other events */
  guint8 has_category;
} LsChromeDigest;

typedef struct
{
  const char *start;
  const char *end;
  const char *text_end; /* followed by LS_TEXT_WINDOW_PADDING zero bytes */

  const char *stop; /* @end, or else the first item that is not a whole event within the stretch */
  LsChromeDigest *digests;
  gsize n_digests;
  gsize capacity;
  GArray *others; /* LsChromeEvent */
} LsChromeStretch;

/* All fill in the same. */
typedef void (*LsChromeDigestFunc) (LsChromeStretch *stretch);
void ls_chrome_digest_portably (LsChromeStretch *stretch);
/* NULL if the processor has no vector instructions for it. */
LsChromeDigestFunc ls_chrome_find_vector_digest (void);
