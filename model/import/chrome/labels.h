/* Decides what an event's name and category mean, once for each distinct pair. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/chrome/event.h"

typedef enum
{
  LS_CHROME_ON_THREAD,
  LS_CHROME_ON_GPU,
  LS_CHROME_IN_TOTALS, /* one of clang's sums, each of which it gives a made-up thread */
} LsChromePlace;

typedef struct
{
  guint32 label;
  LsChromePlace place;
} LsChromeMeaning;

typedef struct _LsChromeLabels LsChromeLabels;

LsChromeLabels *ls_chrome_labels_new (LsBuilder *builder);
void ls_chrome_labels_free (LsChromeLabels *self);
LsChromeMeaning ls_chrome_labels_get (LsChromeLabels *self, const LsChromeEvent *event);

/* If not, the name and the category alone decide the meaning. */
static inline gboolean
ls_chrome_label_may_have_hint (const LsJsonValue *name, const LsJsonValue *category)
{
  return (name->length >= strlen ("Total ")
          && memcmp (name->text, "Total ", strlen ("Total ")) == 0)
         || LS_JSON_EQUALS (category, "Trace") || LS_JSON_EQUALS (category, "Runtime");
}
