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
  PlaitSpanList *keys; /* NULL for A, unless the finder takes its rows. */
} Reading;

static gboolean
reading_work (gpointer data, PlaitOutput *output)
{
  Reading *reading = data;
  const PlaitJoin *join = reading->join;

  if (reading->survey != NULL)
    plait_survey_add_rows (reading->survey, reading->rows);
  if (reading->side == PLAIT_B || join->finder->takes_a)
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
  return reading->keys == NULL ||
         join->finder->type->add (join->finder, reading->side, reading->rows, reading->keys, error);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  plait_batch_unref (reading->rows);
  g_clear_pointer (&reading->survey, plait_survey_free);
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

static void
submit_reading (PlaitJoin *join, PlaitStage *stage, guint side, PlaitBatch *rows)
{
  Reading *reading = g_new (Reading, 1);

  if (join->n_rows == 0)
    plait_join_plan_fit_side (&join->plan, stage, side);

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
}

PlaitStep
plait_join_read_b (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) rows = NULL;
  PlaitStep step = plait_merge_take_rows (stage, join->plan.sides[PLAIT_B].rows_path, PLAIT_B,
                                          &rows, error);

  if (rows != NULL)
    {
      plait_join_checks_add (join->checks, PLAIT_B, rows);
      submit_reading (join, stage, PLAIT_B, rows);
    }
  if (step != PLAIT_STEP_DONE)
    return step;
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (&join->plan, stage, PLAIT_B);

  /* However many names A has, none that clashes with B's may be missed. */
  plait_survey_add_columns (join->surveys[PLAIT_B], columns);
  join->surveys[PLAIT_A]->wanted = join->surveys[PLAIT_B]->names;
  return PLAIT_STEP_DONE;
}

/* Holds A back until it has shown its key, so that a mistyped one is a single clear error and not
 * a flood of failed rows; and to its end, if the join or its finder must see all of it first. */
PlaitStep
plait_join_look_at_a (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, PLAIT_A);
  g_autoptr (PlaitBatch) rows = NULL;
  const PlaitSidePlan *a = &join->plan.sides[PLAIT_A];

  if (records == NULL)
    return plait_stage_wait_or_settle (stage, PLAIT_A);

  /* A is only looked at here. Its rows are noted for a trace when they are probed. */
  if (!plait_spool_append (join->looked_at, records, error) ||
      !plait_merge_unnest (a->rows_path, PLAIT_A, records, &rows, NULL, error))
    return PLAIT_STEP_FAILED;

  if (rows != NULL)
    submit_reading (join, stage, PLAIT_A, rows);

  if (plait_join_checks_add (join->checks, PLAIT_A, rows) && !join->finder->takes_a &&
      !join->finder->reads_a && !needs_survey (join, stage, PLAIT_A))
    return PLAIT_STEP_DONE;
  return PLAIT_STEP_AGAIN;
}
