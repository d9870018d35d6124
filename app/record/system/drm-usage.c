#include "app/record/system/drm-usage.h"

#include "app/record/proc-files.h"
#include "app/record/system/readings.h"

#define NS_PER_SECOND 1e9

/* How the names of engines for video start in amdgpu, i915 and xe. */
static const char *const media_engines[] = { "dec",   "enc", "jpeg", "vpe",
                                             "video", "vcs", "vecs", NULL };
static const char *const local_regions[] = { "vram", "local", NULL };

/* A driver may give several of these for a region, and the first is the best. */
static const char *const memory_prefixes[] = { "drm-resident-", "drm-memory-", "drm-total-", NULL };

/* One client's counts for one engine. */
typedef struct
{
  double busy;  /* the highest so far, since it may step back for a while */
  double total; /* cycles, busy or not; NaN if the driver gives none */
  guint round;
} Count;

/* What all clients add to one engine in a round. */
typedef struct
{
  double share; /* where the driver gives the total */
  double busy_ns;
} Load;

struct _LsDrmUsage
{
  GHashTable *counts; /* by "CLIENT ENGINE" */
  GHashTable *loads;  /* by engine */
  LsDrmFigures figures;
  guint round;
};

static const LsDrmFigures no_figures = { NAN, NAN, NAN, NAN };

LsDrmUsage *
ls_drm_usage_new (void)
{
  LsDrmUsage self = { g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free), no_figures };

  return g_memdup2 (&self, sizeof self);
}

void
ls_drm_usage_free (LsDrmUsage *self)
{
  g_hash_table_unref (self->counts);
  g_hash_table_unref (self->loads);
  g_free (self);
}

/* The first of @prefixes that @text starts with, or NULL. */
static const char *const *
find_prefix (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (text, *prefixes))
      return prefixes;
  return NULL;
}

static double
find_amount (const char *fdinfo, const char *prefix, const char *name)
{
  g_autofree char *key = g_strconcat (prefix, name, NULL);

  return ls_find_amount (fdinfo, key);
}

static void
add_load (LsDrmUsage *self, const char *fdinfo, const char *engine, gboolean is_in_cycles,
          double busy, double total)
{
  Load *load = g_hash_table_lookup (self->loads, engine);
  double share = busy / fmax (find_amount (fdinfo, "drm-engine-capacity-", engine), 1);

  if (load == NULL)
    g_hash_table_insert (self->loads, g_strdup (engine), load = g_new0 (Load, 1));
  if (!is_in_cycles)
    load->busy_ns += share;
  else if (isnan (total))
    load->busy_ns += share * NS_PER_SECOND / find_amount (fdinfo, "drm-maxfreq-", engine);
  else if (total > 0)
    load->share += share / total;
}

static void
add_engine (LsDrmUsage *self, const char *fdinfo, const char *client, const char *engine,
            gboolean is_in_cycles, double busy)
{
  g_autofree char *key = g_strjoin (" ", client, engine, NULL);
  Count *count = g_hash_table_lookup (self->counts, key);
  double total = is_in_cycles ? find_amount (fdinfo, "drm-total-cycles-", engine) : NAN;

  self->figures.has_engines = TRUE;
  self->figures.has_worked |= busy > 0;
  if (count == NULL)
    g_hash_table_insert (self->counts, g_steal_pointer (&key), count = g_new0 (Count, 1));
  else
    add_load (self, fdinfo, engine, is_in_cycles, fmax (busy - count->busy, 0),
              total - count->total);
  *count = (Count){ fmax (busy, count->busy), total, self->round };
}

static void
add_memory (LsDrmUsage *self, const char *fdinfo, const char *key, double size_bytes)
{
  const char *const *prefix = find_prefix (key, memory_prefixes);
  const char *region = prefix ? key + strlen (*prefix) : NULL;
  double *sum_bytes;

  if (region == NULL || g_str_has_prefix (region, "cycles-"))
    return;
  for (const char *const *better = memory_prefixes; better < prefix; better++)
    if (!isnan (find_amount (fdinfo, *better, region)))
      return;
  sum_bytes = find_prefix (region, local_regions) ? &self->figures.local_bytes
                                                  : &self->figures.system_bytes;
  *sum_bytes = fmax (*sum_bytes, 0) + size_bytes;
}

static void
add_line (LsDrmUsage *self, const char *fdinfo, const char *client, char *key)
{
  char *colon = strchr (key, ':');
  double amount = colon ? ls_parse_amount (colon + 1) : NAN;

  if (colon == NULL || isnan (amount) || g_str_has_prefix (key, "drm-engine-capacity-"))
    return;
  *colon = '\0';
  if (g_str_has_prefix (key, "drm-engine-"))
    add_engine (self, fdinfo, client, key + strlen ("drm-engine-"), FALSE, amount);
  else if (!g_str_has_prefix (key, "drm-cycles-"))
    add_memory (self, fdinfo, key, amount);
  else if (isnan (find_amount (fdinfo, "drm-engine-", key + strlen ("drm-cycles-"))))
    add_engine (self, fdinfo, client, key + strlen ("drm-cycles-"), TRUE, amount);
}

void
ls_drm_usage_add (LsDrmUsage *self, const char *fdinfo, GHashTable *counted)
{
  g_autofree char *client = ls_proc_dup_value (fdinfo, "drm-client-id");
  g_auto (GStrv) lines = NULL;

  if (client == NULL || !g_hash_table_add (counted, g_strdup (client)))
    return;
  lines = g_strsplit (fdinfo, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    add_line (self, fdinfo, client, *line);
}

static gboolean
is_stale (gpointer key, gpointer count, gpointer self)
{
  return ((Count *) count)->round != ((LsDrmUsage *) self)->round;
}

LsDrmFigures
ls_drm_usage_sum (LsDrmUsage *self, gint64 elapsed_ns)
{
  LsDrmFigures figures = self->figures;
  GHashTableIter iter;
  gpointer engine;
  Load *load;

  for (g_hash_table_iter_init (&iter, self->loads);
       g_hash_table_iter_next (&iter, &engine, (gpointer *) &load);)
    {
      double *percent =
          find_prefix (engine, media_engines) ? &figures.media_percent : &figures.load_percent;
      double share = load->share + load->busy_ns / (double) MAX (elapsed_ns, 1);

      /* A long job is counted at once when it ends. */
      if (isfinite (share))
        *percent = fmax (*percent, 100 * fmin (share, 1));
    }
  g_hash_table_remove_all (self->loads);
  g_hash_table_foreach_remove (self->counts, is_stale, self);
  self->figures = no_figures;
  self->round++;
  return figures;
}
