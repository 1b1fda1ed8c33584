/* columns: sets tables side by side on an id. This file reads them and names the columns. */
#include "engine/nodes/merge/align.h"

#include "engine/base/error.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/pipeline/input-names.h"
#include "engine/record/build.h"

static gboolean
note_rows (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  PlaitAlign *self = state;
  PlaitAlignInput *input = &self->inputs[self->n_read];

  for (guint i = 0; i < keyed->batch->n_records; i++)
    if (plait_json_kind (plait_batch_get (keyed->batch, i)) != PLAIT_KIND_OBJECT)
      keyed->keys->items[i] = PLAIT_ABSENT;

  plait_survey_add_survey (input->survey, keyed->prepared);
  return plait_check_column_count (plait_names_get_count (input->survey->names), error) &&
         plait_lookup_add (self->rows, keyed->batch, keyed->keys->items, error);
}

static gboolean
align_start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .prepare = plait_survey_prepare,
    .free_prepared = (GDestroyNotify) plait_survey_free,
    .collect = note_rows,
  };
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitAlign *self = state;

  self->keeps_all = plait_json_text_equal (plait_config_get (config, "column_option"),
                                           PLAIT_SPAN ("full_outer"));
  self->rows = plait_lookup_new (stage, PLAIT_LOOKUP_GROUPS);
  self->n_inputs = plait_stage_get_n_inputs (stage);
  self->inputs = g_new0 (PlaitAlignInput, self->n_inputs);

  for (guint i = 0; i < self->n_inputs; i++)
    {
      self->inputs[i].keyed = plait_keyed_input_new (stage, i, "id_field", &reader, self);
      self->inputs[i].survey = plait_survey_new ();
    }

  self->id = self->inputs[0].keyed->paths;
  return TRUE;
}

static PlaitStep
read_input (PlaitAlign *self, PlaitStage *stage, GError **error)
{
  PlaitAlignInput *input = &self->inputs[self->n_read];
  PlaitStep reading = plait_keyed_input_read (input->keyed, stage, error);

  if (reading != PLAIT_STEP_DONE)
    return reading;

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, self->n_read++);

  plait_survey_follow_columns (input->survey, 0, columns);
  if (self->n_read < self->n_inputs)
    self->inputs[self->n_read].first = plait_lookup_get_n_rows (self->rows);
  return PLAIT_STEP_AGAIN;
}

/* As the earliest input that has it spells it. */
static PlaitSpan
name_id_column (const PlaitAlign *self)
{
  const PlaitPath *id = self->id->pdata[0];

  for (guint i = 0; i < self->n_inputs; i++)
    {
      g_autofree guint *number = plait_survey_find_paths (self->inputs[i].survey, self->id);

      if (*number != PLAIT_NO_NAME)
        return plait_names_get (self->inputs[i].survey->names, *number);
    }

  return plait_span_of_text (id->whole_name);
}

/* @taken holds every input's names, so that no new name is one that a later input needs. */
static void
add_input_columns (PlaitAlignInput *input,
                   const char *input_name,
                   const GPtrArray *id,
                   PlaitNames *columns,
                   PlaitNames *taken)
{
  const PlaitNames *names = input->survey->names;
  g_autofree guint *id_number = plait_survey_find_paths (input->survey, id);
  g_autoptr (GString) stem = g_string_new (NULL);

  input->columns = g_new0 (guint, plait_names_get_count (names));
  for (guint i = 0; i < plait_names_get_count (names); i++)
    {
      PlaitSpan name = plait_names_get (names, i);

      input->columns[i] = PLAIT_NO_NAME;
      if (i == *id_number)
        continue;

      if (plait_names_find (columns, name) != PLAIT_NO_NAME)
        {
          plait_append (g_string_truncate (stem, 0), name);
          g_string_append_printf (stem, "_%s", input_name);
          name = plait_names_get (taken,
                                  plait_names_add_unique (taken, plait_span_of_string (stem), ""));
        }
      input->columns[i] = plait_names_add (columns, name);
    }
}

/* Returns the types of one input's values, under the names that @columns gives them. */
static PlaitColumns *
rename_types (const PlaitAlign *self, PlaitStage *stage, guint index, const PlaitNames *columns)
{
  const PlaitAlignInput *input = &self->inputs[index];
  g_autoptr (PlaitColumns) own = plait_stage_dup_input_columns (stage, index);
  PlaitTypes types = plait_columns_get_types (own);
  g_autoptr (PlaitTypeIndex) old = plait_type_index_new (types);
  g_autoptr (GString) shape = g_string_new ("{");

  if (index == 0 || self->keeps_all)
    {
      plait_build_name_span (shape, plait_names_get (columns, 0));
      plait_append (shape, plait_type_index_find (old, self->id->pdata[0]));
    }

  for (guint i = 0; i < plait_names_get_count (input->survey->names); i++)
    if (input->columns[i] != PLAIT_NO_NAME)
      {
        plait_build_name_span (shape, plait_names_get (columns, input->columns[i]));
        plait_append (
            shape, plait_type_index_find_member (old, plait_names_get (input->survey->names, i)));
      }

  types.shape = plait_span_of_string (g_string_append_c (shape, '}'));
  types.is_open = FALSE;
  return plait_columns_new_of_types (types);
}

static PlaitColumns *
unite_types (const PlaitAlign *self, PlaitStage *stage, const PlaitNames *columns)
{
  PlaitColumns *all = rename_types (self, stage, 0, columns);

  for (guint i = 1; i < self->n_inputs; i++)
    {
      g_autoptr (PlaitColumns) earlier = all;
      g_autoptr (PlaitColumns) next = rename_types (self, stage, i, columns);

      all = plait_columns_union (earlier, next);
    }

  return all;
}

static gboolean
lay_out (PlaitAlign *self, PlaitStage *stage, GError **error)
{
  g_auto (GStrv) input_names = plait_node_dup_input_names (plait_stage_get_node (stage));
  g_autoptr (PlaitNames) columns = plait_names_new ();
  g_autoptr (PlaitSurvey) all = plait_survey_new ();

  plait_names_add (columns, name_id_column (self));
  plait_names_add (all->names, name_id_column (self));
  for (guint i = 0; i < self->n_inputs; i++)
    plait_survey_add_survey (all, self->inputs[i].survey);

  for (guint i = 0; i < self->n_inputs; i++)
    add_input_columns (&self->inputs[i], input_names[i], self->id, columns, all->names);

  g_autoptr (PlaitColumns) typed = unite_types (self, stage, columns);

  self->layout = plait_wide_layout_new (stage, columns, typed->types);
  plait_merge_pass_failure_columns (stage);
  return plait_check_column_count (plait_names_get_count (columns), error);
}

static PlaitStep
align_step (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitAlign *self = state;

  if (self->n_read < self->n_inputs)
    return read_input (self, stage, error);
  if (self->layout != NULL)
    return plait_align_send (self, stage, error);

  PlaitStep resolving = plait_lookup_resolve (self->rows, stage, error);

  if (resolving != PLAIT_STEP_DONE)
    return resolving;
  return lay_out (self, stage, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
}

static void
align_clear (gpointer state)
{
  PlaitAlign *self = state;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      plait_survey_free (self->inputs[i].survey);
      plait_keyed_input_free (self->inputs[i].keyed);
      g_free (self->inputs[i].columns);
    }

  g_free (self->inputs);
  plait_lookup_free (self->rows);
  g_clear_pointer (&self->layout, plait_span_list_free);
}

static void
get_origin_rule (const PlaitConfig *config, PlaitOriginRule *rule)
{
  *rule = (PlaitOriginRule){ .suffixes_clashes = TRUE };
}

static const PlaitChoice column_choices[] = {
  { .name = "inner_join", .label = N_ ("Those in every input") },
  { .name = "full_outer", .label = N_ ("Those in any input") },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "id_field",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Id field"),
      .help = N_ ("The field by which the rows of all the inputs are matched."),
      .group = PLAIT_MATCH_GROUP,
      .default_json = "\"id\"",
  },
  {
      .name = "column_option",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Ids to keep"),
      .help = N_ ("Rows whose id is not kept leave by Fail."),
      .group = PLAIT_MATCH_GROUP,
      .choices = column_choices,
  },
  { PLAIT_INPUT_NAMES_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_columns_method = {
  .name = "columns",
  .label = N_ ("Align columns"),
  .help = N_ ("Sets any number of tables side by side, matched on an id."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, PLAIN, 7, 2, 6, 10),
                            PLAIT_SHAPE (BLOCK, PLAIN, 7, 14, 6, 10),
                            PLAIT_SHAPE (BLOCK, PLAIN, 7, 26, 6, 10),
                            PLAIT_SHAPE (BLOCK, A, 15, 2, 14, 34),
                            PLAIT_SHAPE (BLOCK, B, 31, 2, 14, 34),
                            PLAIT_SHAPE (BLOCK, C, 47, 2, 14, 34)),
  .inputs = PLAIT_MERGE_MANY,
  .settings = settings,
  .summary_setting = "id_field",
  .get_origin_rule = get_origin_rule,
  .behaviour = { sizeof (PlaitAlign), align_start, align_step, align_clear, NULL },
};
