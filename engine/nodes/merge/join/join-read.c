/* What a join learns of its inputs before it makes its first row. */
#include "engine/nodes/merge/join/join.h"

#include "engine/nodes/merge/inputs.h"

typedef struct
{
  PlaitJoin *join;
  guint side;
  PlaitBatch *rows;
  guint64 first;
  PlaitSurvey *survey; /* NULL if the join has no use for one. */
  PlaitSpanList *keys; /* NULL for A, unless B has spilled. */
} Reading;

static gboolean
reading_work (gpointer data, PlaitOutput *output)
{
  Reading *reading = data;
  const PlaitJoin *join = reading->join;

  if (reading->survey != NULL)
    plait_survey_add_rows (reading->survey, reading->rows);
  if (reading->side == PLAIT_B || plait_lookup_has_spilled (join->b))
    reading->keys = plait_join_make_keys (&join->plan, reading->side, reading->rows,
                                          reading->first);
  return FALSE;
}

static gboolean
reading_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Reading *reading = data;
  PlaitJoin *join = reading->join;

  if (reading->survey != NULL)
    plait_survey_add_survey (join->surveys[reading->side], reading->survey);
  if (reading->side == PLAIT_B)
    return plait_lookup_add (join->b, reading->rows, reading->keys->items, error);
  return reading->keys == NULL ||
         plait_lookup_ask (join->b, reading->keys->items, reading->rows->n_records, error);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  plait_batch_unref (reading->rows);
  plait_survey_free (reading->survey);
  g_clear_pointer (&reading->keys, plait_span_list_free);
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
  g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (&join->plan, stage, side);
  gboolean is_known = columns != NULL && columns->complete;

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
  gboolean is_read = side == PLAIT_A
                         ? plait_merge_unnest (path, side, records, &rows, NULL, error)
                         : plait_merge_take_rows (stage, path, side, records, &rows, error);

  if (!is_read)
    return FALSE;
  if (rows == NULL)
    return TRUE;

  Reading *reading = g_new0 (Reading, 1);

  *has_key = plait_key_check_add (join->key_checks[side], rows);
  *reading = (Reading){
    .join = join, .side = side, .rows = plait_batch_ref (rows), .first = join->n_rows
  };
  join->n_rows += rows->n_records;
  if (needs_survey (join, stage, side))
    {
      reading->survey = plait_survey_new ();
      reading->survey->wanted = join->surveys[side]->wanted;
    }
  else
    {
      join->surveys[side]->has_objects = TRUE;
    }

  plait_stage_submit (stage, &reading_type, reading, plait_batch_get_lines (rows).len);
  return TRUE;
}

PlaitStep
plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, PLAIT_B);
  gboolean has_key = FALSE;

  if (records != NULL)
    return read_records (join, stage, PLAIT_B, records, &has_key, error) ? PLAIT_STEP_AGAIN
                                                                         : PLAIT_STEP_FAILED;

  PlaitStep step = plait_stage_wait_or_settle (stage, PLAIT_B);

  /* However many names A has, none that clashes with B's may be missed. */
  if (step == PLAIT_STEP_DONE)
    {
      g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (&join->plan, stage, PLAIT_B);

      plait_survey_add_columns (join->surveys[PLAIT_B], columns);
      join->surveys[PLAIT_A]->wanted = join->surveys[PLAIT_B]->names;
    }
  return step;
}

/* Holds A back until it has shown its key, so that a mistyped one is a single clear error and not
 * a flood of failed rows; and to its end, if the join must judge it whole or B has spilled. */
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

  if (has_key && !plait_join_plan_checks_cardinality (&join->plan) &&
      !plait_lookup_has_spilled (join->b) && !needs_survey (join, stage, PLAIT_A))
    return PLAIT_STEP_DONE;
  return PLAIT_STEP_AGAIN;
}
