/* A parsed filter, for the parser that makes it and the matcher that reads it. */
#pragma once

#include "model/query/filter-pattern.h"
#include "model/query/filter.h"

typedef enum
{
  LS_TERM_AND,
  LS_TERM_OR,
  LS_TERM_NOT,
  LS_TERM_NAME, /* from here on they have no operands */
  LS_TERM_LANE,
  LS_TERM_THREAD,
  LS_TERM_PROCESS,
  LS_TERM_MODULE,
  LS_TERM_CATEGORY,
  LS_TERM_DURATION,
  LS_TERM_ARGUMENT,
} LsTermKind;

/* A set of these says how a number may compare with the term's. */
typedef enum
{
  LS_ORDER_LESS = 1 << 0,
  LS_ORDER_EQUAL = 1 << 1,
  LS_ORDER_GREATER = 1 << 2,
} LsOrder;

#define LS_ORDER_OF(a, b)                                                                          \
  ((a) < (b) ? LS_ORDER_LESS : (a) > (b) ? LS_ORDER_GREATER : LS_ORDER_EQUAL)

typedef struct
{
  LsTermKind kind;
  guint index;         /* in the filter's terms */
  GPtrArray *operands; /* LsTerm, owned by the filter */
  LsPattern pattern;
  guint orders; /* of LsOrder; 0 where the pattern decides */
  gint64 duration_ns;
  double number; /* that an argument is compared with */
  char *key;     /* of an argument */
} LsTerm;

struct _LsFilter
{
  GPtrArray *terms; /* LsTerm */
  const LsTerm *root;
};

/* A copy of the lane's or group's title that no translation has touched, so that a filter means the
 * same everywhere. */
char *ls_filter_dup_lane_title (const LsLane *lane, gboolean is_full);
char *ls_filter_dup_group_title (const LsGroup *group);
