/* What a join learns of its inputs before it makes its first row. */
#include "engine/nodes/merge/join.h"

#include "engine/base/error.h"
#include "engine/nodes/common/row-keys.h"
#include "engine/nodes/merge/inputs.h"

typedef struct
{
  PlaitJoin *join;
  guint side;
  PlaitBatch *rows;
  PlaitSurvey *survey; /* NULL if the join has no use for one. */
  PlaitSpanList *keys; /* Of B's rows. */
  guint *groups;       /* Of A's rows, if the cardinality is checked. */
} Reading;

static PlaitSpanList *
make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows)
{
  PlaitSpanList *keys = plait_row_keys_encode (rows, plan->sides[side].keys, plan->key_rules,
                                               PLAIT_ROW_KEYS_PLAIN);

  for (guint i = 0; i < rows->n_records; i++)
    if (plan->method == PLAIT_MERGE_POSITION_JOIN ||
        plait_join_plan_refuses (plan, side, plait_batch_get (rows, i)))
      keys->items[i] = PLAIT_ABSENT;
  return keys;
}

guint *
plait_join_find_groups (const PlaitJoin *join, const PlaitBatch *rows, gboolean *is_blank)
{
  g_autoptr (PlaitSpanList) keys = make_keys (&join->plan, PLAIT_A, rows);
  guint *groups = g_new (guint, rows->n_records);

  plait_names_find_many (join->keys, keys->items, rows->n_records, groups);
  for (guint i = 0; is_blank != NULL && i < rows->n_records; i++)
    is_blank[i] = plait_span_is_absent (keys->items[i]);
  return groups;
}

gboolean
plait_join_count_hit (PlaitJoin *join, guint group)
{
  return join->hits[group] < 2 && ++join->hits[group] == 2;
}

gboolean
plait_join_repeats_in_b (const PlaitJoin *join, guint group)
{
  const PlaitRowGroup *rows = plait_row_index_get_group (&join->index, group);

  return rows->first != rows->last;
}

static gboolean
checks_cardinality (const PlaitJoinPlan *plan)
{
  return plan->sides[PLAIT_A].must_be_unique || plan->sides[PLAIT_B].must_be_unique;
}

static gboolean
check_cardinality (const Reading *reading, GError **error)
{
  PlaitJoin *join = reading->join;
  const PlaitSidePlan *sides = join->plan.sides;

  for (guint i = 0; i < reading->rows->n_records; i++)
    {
      guint group = reading->groups[i];

      if (group == PLAIT_NO_NAME)
        continue;

      gboolean breaks_a = plait_join_count_hit (join, group) && sides[PLAIT_A].must_be_unique;
      gboolean breaks_b = sides[PLAIT_B].must_be_unique && plait_join_repeats_in_b (join, group);

      if (!breaks_a && !breaks_b)
        continue;

      g_autofree char *key = plait_key_describe (sides[PLAIT_A].keys,
                                                 plait_batch_get (reading->rows, i));

      g_set_error (error, PLAIT_ERROR, PLAIT_ERROR_DATA,
                   _ ("The key %s repeats in input %s, which the cardinality setting rules out. "
                      "Remove the repeats, add a key field, or loosen that setting."),
                   key, breaks_a ? "A" : "B");
      return FALSE;
    }

  return TRUE;
}

static gboolean
reading_work (gpointer data, PlaitOutput *output)
{
  Reading *reading = data;
  const PlaitJoinPlan *plan = &reading->join->plan;

  if (reading->survey != NULL)
    plait_survey_add_rows (reading->survey, reading->rows);

  if (reading->side == PLAIT_B)
    reading->keys = make_keys (plan, PLAIT_B, reading->rows);
  else if (checks_cardinality (plan))
    reading->groups = plait_join_find_groups (reading->join, reading->rows, NULL);
  return FALSE;
}

static gboolean
reading_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Reading *reading = data;
  PlaitJoin *join = reading->join;

  if (reading->survey != NULL)
    plait_survey_add_survey (join->surveys[reading->side], reading->survey);
  if (reading->side == PLAIT_A)
    return reading->groups == NULL || check_cardinality (reading, error);

  g_autofree guint *groups = g_new (guint, reading->rows->n_records);

  plait_names_add_many (join->keys, reading->keys->items, reading->rows->n_records, groups);
  plait_row_index_add (&join->index, reading->rows, groups, plait_names_get_count (join->keys));
  return TRUE;
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  plait_batch_unref (reading->rows);
  plait_survey_free (reading->survey);
  g_clear_pointer (&reading->keys, plait_span_list_free);
  g_free (reading->groups);
  g_free (reading);
}

static const PlaitJobType reading_type = {
  .work = reading_work,
  .collect = reading_collect,
  .free = reading_free,
};

/* A flat join must know every name of both inputs, unless their headers have told it. */
static gboolean
needs_survey (const PlaitJoin *join, PlaitStage *stage, guint side)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, side);
  gboolean is_known = join->plan.sides[side].rows_path == NULL && columns != NULL &&
                      columns->complete;

  return plait_join_plan_is_flat (&join->plan) && !is_known;
}

/* Sets @has_key once the rows so far have shown every part of the key. */
static gboolean
read_records (PlaitJoin *join,
              PlaitStage *stage,
              guint side,
              PlaitBatch *records,
              gboolean *has_key,
              GError **error)
{
  g_autoptr (PlaitBatch) rows = NULL;
  const PlaitPath *path = join->plan.sides[side].rows_path;

  /* A is only looked at here. Its rows are taken when they are probed. */
  if (side == PLAIT_A ? !plait_merge_unnest (path, side, records, &rows, NULL, error)
                      : !plait_merge_take_rows (stage, path, side, records, &rows, error))
    return FALSE;
  if (rows == NULL)
    return TRUE;

  Reading *reading = g_new0 (Reading, 1);

  *has_key = plait_key_check_add (join->key_checks[side], rows);
  *reading = (Reading){ .join = join, .side = side, .rows = plait_batch_ref (rows) };
  if (needs_survey (join, stage, side))
    reading->survey = plait_survey_new ();
  else
    join->surveys[side]->has_objects = TRUE;

  plait_stage_submit (stage, &reading_type, reading, plait_batch_get_lines (rows).len);
  return TRUE;
}

PlaitStep
plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, PLAIT_B);
  gboolean has_key = FALSE;

  if (records == NULL)
    return plait_stage_wait_or_settle (stage, PLAIT_B);
  if (!read_records (join, stage, PLAIT_B, records, &has_key, error))
    return PLAIT_STEP_FAILED;
  return PLAIT_STEP_AGAIN;
}

/* Holds A back until it has shown its key, so that a mistyped one is a single clear error and not
 * a flood of failed rows; and to its end, if the join must judge it whole. */
PlaitStep
plait_join_look_at_a (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, PLAIT_A);
  gboolean has_key = join->plan.sides[PLAIT_A].keys->len == 0;

  if (records == NULL)
    return plait_stage_wait_or_settle (stage, PLAIT_A);
  if (!plait_spool_append (join->looked_at, records, error) ||
      !read_records (join, stage, PLAIT_A, records, &has_key, error))
    return PLAIT_STEP_FAILED;

  if (has_key && !checks_cardinality (&join->plan) && !needs_survey (join, stage, PLAIT_A))
    return PLAIT_STEP_DONE;
  return PLAIT_STEP_AGAIN;
}
