#include "engine/explain/recount.h"

/* Is added to the first row of a key that has no rows to spare. A key is spelled as its first row
 * has it, so the spellings that are kept are those of rows that stand to gain. */
#define NOT_SPARE ((guint64) 1 << 60)

#define KEYS_PER_CLAIM 1024

struct _PlaitRecount
{
  PlaitJoinPlan plan; /* A shallow copy, with the further rules. */
  GCancellable *cancellable;
  PlaitDateSurvey *const *surveys;

  PlaitKeyEncoder *own_encoder;
  PlaitKeyEncoder *encoder;
  GString *scratch[PLAIT_N_SIDES];
  PlaitKeyCounter *counter;
  gboolean is_counted;
  GError *error; /* From counting, which is done within a visit. */

  PlaitFixFinder *finder; /* May be NULL. */
  PlaitRecountResult result;
  guint64 example_rank; /* The lower, the better. */
};

PlaitRecount *
plait_recount_new (const PlaitJoinPlan *plan,
                   PlaitStage *stage,
                   PlaitDateSurvey *const *surveys,
                   PlaitVariation variation)
{
  PlaitRecount *recount = g_new (PlaitRecount, 1);

  *recount = (PlaitRecount){
    .plan = *plan,
    .cancellable = plait_stage_request_workspace (stage)->cancellable,
    .surveys = surveys,
    .own_encoder = plait_key_encoder_new (plan->key_rules),
    .encoder = plait_key_encoder_new (plan->key_rules | variation.further),
    .scratch = { g_string_new (NULL), g_string_new (NULL) },
    .result.variation = variation,
    .example_rank = G_MAXUINT64,
  };
  recount->plan.key_rules |= variation.further;
  recount->counter = plait_key_counter_new (&recount->plan, stage);

  /* Keys keep the spellings that the user sees, which are not those that a format gives. */
  if (plait_variation_sets_formats (&variation))
    plait_key_counter_keep_apart (recount->counter);
  else
    recount->finder = plait_fix_finder_new (&recount->plan, recount->cancellable);
  return recount;
}

void
plait_recount_result_clear (PlaitRecountResult *result)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    g_clear_pointer (&result->example[side], g_free);
}

void
plait_recount_free (PlaitRecount *recount)
{
  plait_key_encoder_free (recount->own_encoder);
  plait_key_encoder_free (recount->encoder);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    g_string_free (recount->scratch[side], TRUE);
  plait_key_counter_free (recount->counter);
  g_clear_error (&recount->error);
  g_clear_pointer (&recount->finder, plait_fix_finder_free);
  plait_recount_result_clear (&recount->result);
  g_free (recount);
}

const PlaitFixFinder *
plait_recount_get_finder (const PlaitRecount *recount)
{
  return recount->finder;
}

static void
count_key (PlaitRecount *recount,
           const PlaitKeyTable *table,
           const PlaitKeyCount *count,
           guint side)
{
  PlaitDateOrder order = recount->result.variation.orders[side];
  PlaitSpan spelling = plait_span_of_text (plait_key_table_spell (table, count, side));
  GString *respelled = g_string_truncate (recount->scratch[0], 0);
  GString *key = g_string_truncate (recount->scratch[1], 0);
  gboolean is_spare = count->rows[side] >
                      plait_join_match (&recount->plan, count->rows).matched[side];

  if (order != PLAIT_DATE_ANY_ORDER)
    plait_date_survey_respell (recount->surveys[side], order, spelling, respelled);
  if (plait_key_encode_parts (
          recount->encoder, respelled->len > 0 ? plait_span_of_string (respelled) : spelling, key))
    plait_key_counter_add_count (recount->counter, side, plait_span_of_string (key), spelling,
                                 count->first_row[side] + (is_spare ? 0 : NOT_SPARE),
                                 count->rows[side]);
}

static void
count_table (gpointer data, const PlaitKeyTable *table)
{
  PlaitRecount *recount = data;

  for (guint key = 0; key < table->counts->len && recount->error == NULL; key++)
    {
      const PlaitKeyCount *count = plait_key_table_get (table, key);

      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        if (count->rows[side] > 0)
          count_key (recount, table, count, side);

      if (key % KEYS_PER_CLAIM == 0 &&
          !g_cancellable_set_error_if_cancelled (recount->cancellable, &recount->error))
        plait_key_counter_make_room (recount->counter, &recount->error);
    }
}

static gboolean
match_already (PlaitRecount *recount, const char *const *spellings)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    plait_key_encode_parts (recount->own_encoder, plait_span_of_text (spellings[side]),
                            g_string_truncate (recount->scratch[side], 0));
  return g_string_equal (recount->scratch[PLAIT_A], recount->scratch[PLAIT_B]);
}

/* Both sides have the key. */
static void
offer_example (PlaitRecount *recount, const PlaitKeyTable *table, const PlaitKeyCount *count)
{
  const char *spellings[] = { plait_key_table_spell (table, count, PLAIT_A),
                              plait_key_table_spell (table, count, PLAIT_B) };
  guint64 rank = count->first_row[PLAIT_A];

  if (rank < recount->example_rank && match_already (recount, spellings))
    rank += 2 * NOT_SPARE;
  if (rank >= recount->example_rank)
    return;

  recount->example_rank = rank;
  plait_recount_result_clear (&recount->result);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    recount->result.example[side] = g_strdup (spellings[side]);
}

static void
study_table (gpointer data, const PlaitKeyTable *table)
{
  PlaitRecount *recount = data;
  PlaitMatchCounts *total = &recount->result.matches;

  for (guint key = 0; key < table->counts->len; key++)
    {
      const PlaitKeyCount *count = plait_key_table_get (table, key);
      PlaitMatchCounts matches = plait_join_match (&recount->plan, count->rows);

      plait_match_counts_add (total, matches);
      if (matches.pairs > 0)
        offer_example (recount, table, count);
    }

  if (recount->finder != NULL)
    plait_fix_finder_add_table (recount->finder, table);
}

PlaitStep
plait_recount_step (PlaitRecount *recount, PlaitKeyCounter *source, GError **error)
{
  if (recount->is_counted)
    return plait_key_counter_visit (recount->counter, study_table, recount, TRUE, error);

  PlaitStep outcome = plait_key_counter_visit (source, count_table, recount, FALSE, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  recount->is_counted = TRUE;
  if (recount->error == NULL)
    return PLAIT_STEP_AGAIN;

  g_propagate_error (error, g_steal_pointer (&recount->error));
  return PLAIT_STEP_FAILED;
}

PlaitRecountResult
plait_recount_steal_result (PlaitRecount *recount)
{
  PlaitRecountResult result = recount->result;

  recount->result = (PlaitRecountResult){ 0 };
  return result;
}
