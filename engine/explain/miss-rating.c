#include "engine/explain/miss-rating.h"

#include "engine/explain/advice.h"
#include "engine/explain/dry-run.h"
#include "engine/explain/near-misses.h"
#include "engine/nodes/common/similar/words.h"
#include "engine/nodes/merge/join/index/similar-rows.h"
#include "engine/record/build.h"

/* Of each side. */
#define MAX_ROWS 50000
#define MAX_BYTES ((guint64) 32 << 20)

/* A key that is less similar than this, in hundredths, is no likelier than one a few edits away. */
#define LEAST_TO_PREFER 50

struct _PlaitMissRating
{
  PlaitJoinPlan plan; /* Of the join as a similar one. */
  PlaitDryRun *dry_run;
  PlaitWords *words;
  gboolean is_too_large;
  gboolean has_begun;
};

PlaitMissRating *
plait_miss_rating_new (PlaitStage *stage)
{
  g_autoptr (PlaitNode) similar = plait_node_with_similar_match (plait_stage_get_node (stage));
  PlaitMissRating *self = g_new0 (PlaitMissRating, 1);

  plait_join_plan_init (&self->plan, stage, &similar->config, NULL);
  self->dry_run = plait_dry_run_new (&self->plan, stage, FALSE);
  self->words = plait_words_new (self->plan.synonyms);
  return self;
}

void
plait_miss_rating_free (PlaitMissRating *rating)
{
  plait_words_free (rating->words);
  plait_dry_run_free (rating->dry_run);
  plait_join_plan_clear (&rating->plan);
  g_free (rating);
}

gboolean
plait_miss_rating_add_rows (PlaitMissRating *rating, guint side, PlaitBatch *rows, GError **error)
{
  if (rating->is_too_large)
    return TRUE;

  PlaitSpool *held = plait_dry_run_get_rows (rating->dry_run, side);

  rating->is_too_large = plait_spool_get_n_records (held) + rows->n_records > MAX_ROWS ||
                         plait_spool_get_n_bytes (held) + plait_batch_get_lines (rows).len >
                             MAX_BYTES;
  if (!rating->is_too_large)
    return plait_dry_run_add_rows (rating->dry_run, side, rows, error);

  plait_dry_run_drop_rows (rating->dry_run);
  return TRUE;
}

/* Adds a row of nothing but the @key. */
static void
add_key_row (PlaitBatchBuilder *rows, const GPtrArray *paths, const char *key)
{
  PlaitJsonIter parts = plait_json_iter (plait_span_of_text (key));

  g_string_append_c (rows->text, '{');
  for (guint i = 0; i < paths->len && plait_json_iter_next (&parts); i++)
    {
      plait_build_name (rows->text, ((const PlaitPath *) paths->pdata[i])->whole_name);
      plait_append (rows->text, parts.value);
    }
  g_string_append_c (rows->text, '}');
  plait_batch_builder_end_record (rows);
}

/* The misses of A come first, so each has the number of its row. */
static gboolean
add_listed_keys (PlaitMissRating *self, const GArray *misses, guint side, GError **error)
{
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);

  for (guint i = 0; i < misses->len; i++)
    {
      const PlaitNearMiss *miss = &g_array_index (misses, PlaitNearMiss, i);
      const char *key = miss->side == side      ? miss->key
                        : miss->side == PLAIT_A ? miss->nearest
                                                : NULL;

      if (key != NULL)
        add_key_row (builder, plait_join_plan_get_decided (&self->plan, side), key);
    }

  g_autoptr (PlaitBatch) rows = plait_batch_builder_finish (builder);

  return rows == NULL || plait_dry_run_add_rows (self->dry_run, side, rows, error);
}

static GString *
normalise (PlaitMissRating *self, const char *key)
{
  GString *normal = g_string_new (NULL);

  plait_words_append_value (self->words, plait_span_of_text (key), normal);
  return normal;
}

static gboolean
are_alike (PlaitMissRating *self, const char *key, const char *other)
{
  g_autoptr (GString) normal = normalise (self, key);
  g_autoptr (GString) other_normal = normalise (self, other);

  return plait_words_are_equal (self->words, plait_span_of_string (normal),
                                plait_span_of_string (other_normal));
}

static gboolean
is_rejected (PlaitMissRating *self, const char *a, const char *b)
{
  g_autoptr (GString) normal_a = normalise (self, a);
  g_autoptr (GString) normal_b = normalise (self, b);
  g_autoptr (GPtrArray) found = plait_decisions_find (self->plan.decisions,
                                                      plait_span_of_string (normal_a));

  for (guint i = 0; found != NULL && i < found->len; i++)
    {
      const PlaitDecision *decision = found->pdata[i];

      if (!decision->is_match &&
          plait_decisions_are_alike (self->plan.decisions, decision->normal_b,
                                     plait_span_of_string (normal_b)))
        return TRUE;
    }

  return FALSE;
}

static void
add_doubt (PlaitMissRating *self,
           PlaitNearMiss *miss,
           const PlaitSimilarRows *found,
           GArray *doubtful)
{
  const PlaitFinder *finder = plait_dry_run_get_finder (self->dry_run);
  PlaitDoubt doubt = { .rows = miss->rows };
  guint n_others = 0;

  if (miss->nearest != NULL && is_rejected (self, miss->key, miss->nearest))
    g_clear_pointer (&miss->nearest, g_free);
  if (found->count > 0 && found->rows[0].similarity >= LEAST_TO_PREFER &&
      (miss->nearest == NULL || !miss->is_alike))
    {
      g_free (miss->nearest);
      miss->nearest = plait_similar_finder_dup_values (finder, PLAIT_B, found->rows[0].row);
    }
  if (miss->nearest == NULL)
    return;

  for (guint i = 0; i < found->count; i++)
    {
      g_autofree char *b = plait_similar_finder_dup_values (finder, PLAIT_B, found->rows[i].row);

      if (are_alike (self, b, miss->nearest))
        doubt.best.similarity = found->rows[i].similarity;
      else if (n_others < PLAIT_MAX_OTHER_CANDIDATES &&
               found->rows[i].similarity >= PLAIT_LEAST_OTHER_SIMILARITY)
        doubt.others[n_others++] = (PlaitLikeRow){ g_steal_pointer (&b),
                                                   found->rows[i].similarity };
    }

  doubt.a = g_strdup (miss->key);
  doubt.best.b = g_strdup (miss->nearest);
  g_array_append_val (doubtful, doubt);
}

static int
compare_doubts (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const PlaitDoubt *) b)->best.similarity,
                        ((const PlaitDoubt *) a)->best.similarity);
}

static void
finish (PlaitMissRating *self, PlaitExplanation *explanation)
{
  const GArray *misses = explanation->near_misses;
  guint64 n_matched = self->is_too_large ? 0 : explanation->forecast.sides[PLAIT_A].matched;
  PlaitForecast forecast = { .output_rows = 0 };

  for (guint i = 0; i < misses->len && g_array_index (misses, PlaitNearMiss, i).side == PLAIT_A;
       i++)
    {
      PlaitNearMiss *miss = &g_array_index (misses, PlaitNearMiss, i);
      PlaitSimilarRows found = plait_similar_finder_list (plait_dry_run_get_finder (self->dry_run),
                                                          self->is_too_large ? i : miss->first_row);

      add_doubt (self, miss, &found, explanation->doubtful);
    }

  g_array_sort (explanation->doubtful, compare_doubts);

  /* Numbers or dates that look alike are different values, and not slips. */
  if (plait_near_misses_are_numeric (misses))
    return;

  plait_dry_run_fill_forecast (self->dry_run, &forecast);
  explanation->offers_similar = forecast.sides[PLAIT_A].matched > n_matched;
  if (explanation->offers_similar && !self->is_too_large)
    explanation->similar_gains = forecast.sides[PLAIT_A].matched - n_matched;
}

PlaitStep
plait_miss_rating_step (PlaitMissRating *rating, PlaitExplanation *explanation, GError **error)
{
  const GArray *misses = explanation->near_misses;

  if (misses->len == 0 || g_array_index (misses, PlaitNearMiss, 0).side != PLAIT_A)
    return PLAIT_STEP_DONE;

  if (!rating->has_begun && rating->is_too_large &&
      !(add_listed_keys (rating, misses, PLAIT_A, error) &&
        add_listed_keys (rating, misses, PLAIT_B, error)))
    return PLAIT_STEP_FAILED;
  rating->has_begun = TRUE;

  PlaitStep outcome = plait_dry_run_step (rating->dry_run, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  finish (rating, explanation);
  return plait_similar_finder_check (plait_dry_run_get_finder (rating->dry_run), error)
             ? PLAIT_STEP_DONE
             : PLAIT_STEP_FAILED;
}
