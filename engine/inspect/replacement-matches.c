#include "engine/inspect/replacement-matches.h"

#include "engine/formats/tabular/cell-settings.h"
#include "engine/inspect/column-likeness.h"

/* A like name is enough, and so are the same values. A place needs values that look alike. */
#define NAME_WEIGHT 0.5
#define VALUE_WEIGHT 0.55
#define PLACE_WEIGHT 0.12
#define MIN_LIKENESS 0.3

typedef struct
{
  const PlaitReplacement *self;
  const PlaitColumnSamples *old;
  const GArray *rules;
} Evidence;

typedef struct
{
  PlaitMissingColumn *missing;
  guint spare;
  double likeness;
} Pair;

/* Without the old values, the column's kind may still single one out. */
static const PlaitColumnSample *
find_only_one_of_kind (const Evidence *evidence, const char *name)
{
  const GPtrArray *spare = evidence->self->spare;
  const PlaitColumnSample *found = NULL;
  guint count = 0;

  for (guint i = 0; i < evidence->rules->len; i++)
    {
      const PlaitColumnRule *rule = &g_array_index (evidence->rules, PlaitColumnRule, i);

      for (guint j = 0; g_str_equal (rule->name, name) && j < spare->len; j++)
        if (plait_column_looks_like (spare->pdata[j], rule->kind) && count++ == 0)
          found = spare->pdata[j];
    }

  return count == 1 ? found : NULL;
}

static void
add_pairs (const Evidence *evidence, PlaitMissingColumn *missing, GArray *pairs)
{
  const PlaitColumnSample *old = plait_column_samples_find (evidence->old, missing->name);
  const PlaitColumnSample *only = old == NULL ? find_only_one_of_kind (evidence, missing->name)
                                              : NULL;

  for (guint i = 0; i < evidence->self->spare->len; i++)
    {
      const PlaitColumnSample *new = evidence->self->spare->pdata[i];
      Pair pair = { missing, i, NAME_WEIGHT * plait_likeness_of_names (missing->name, new->name) };

      if (old != NULL)
        pair.likeness += VALUE_WEIGHT * plait_likeness_of_values (old, new) +
                         PLACE_WEIGHT * plait_likeness_of_places (evidence->old, old,
                                                                  evidence->self->columns, new);
      else if (new == only ||
               (evidence->self->spare->len == 1 && evidence->self->missing->len == 1))
        pair.likeness += VALUE_WEIGHT;

      if (pair.likeness >= MIN_LIKENESS)
        g_array_append_val (pairs, pair);
    }
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  double difference = ((const Pair *) b)->likeness - ((const Pair *) a)->likeness;

  return (difference > 0) - (difference < 0);
}

void
plait_replacement_propose (PlaitReplacement *self,
                           const PlaitColumnSamples *old,
                           const GArray *rules,
                           GCancellable *cancellable)
{
  Evidence evidence = { self, old, rules };
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  g_autofree gboolean *is_taken = g_new0 (gboolean, self->spare->len + 1);

  for (guint i = 0; i < self->missing->len && !g_cancellable_is_cancelled (cancellable); i++)
    add_pairs (&evidence, self->missing->pdata[i], pairs);

  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair *pair = &g_array_index (pairs, Pair, i);

      if (pair->missing->match == PLAIT_NO_MATCH && !is_taken[pair->spare])
        {
          pair->missing->match = (int) pair->spare;
          is_taken[pair->spare] = TRUE;
        }
    }
}
