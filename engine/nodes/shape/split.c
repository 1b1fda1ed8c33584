/* Makes a record of each element of an array.
 *
 *   {"id": "lines", "type": "split", "inputs": {"in": "orders"},
 *    "config": {"field": "items", "keep_parent": true}}
 */
#include "engine/base/message.h"
#include "engine/record/build.h"
#include "engine/run/stage.h"

typedef struct
{
  PlaitPath *field; /* NULL if the record itself is the array. */
  gboolean keeps_parent;
  gboolean keeps_empty;
  gboolean keeps_blank;
  char *missing_message;
} Split;

/* It can pause inside an array, since one long array with its parent makes very much output. */
typedef struct
{
  const Split *split;
  PlaitBatch *batch;
  guint64 first; /* The number of the batch's first record. */
  guint next;
  PlaitSpan record;
  PlaitSpan array;
  PlaitJsonIter elements;
} Job;

static const PlaitSetting settings[] = {
  {
      .name = "field",
      .kind = PLAIT_SETTING_ARRAY_PATH,
      .label = N_ ("Array"),
      .help = N_ ("Each of its elements becomes a record."),
      .default_help = N_ ("The record itself"),
  },
  {
      .name = "keep_parent",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Keep the rest of the record"),
      .help = N_ ("Each result is the whole record, with one element in the array’s place."),
      .default_json = "false",
  },
  {
      .name = "keep_empty",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Keep records whose array is empty"),
      .help = N_ ("They get null in the array’s place. Otherwise they are counted as dropped."),
      .with = "keep_parent",
      .default_json = "false",
  },
  {
      .name = "keep_blank",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Keep records that have no array"),
      .help = N_ (
          "A record goes on as it is if the field is absent, null or empty. Otherwise it fails."),
      .with = "keep_parent",
      .default_json = "false",
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *field = plait_config_dup_text (config, "field");

  return field != NULL ? g_strdup_printf (_ ("Each of %s"), field) : g_strdup (_ ("Each element"));
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  Split *self = state;

  self->field = plait_stage_dup_path (stage, 0, config, "field");
  self->keeps_parent = plait_config_get_flag (config, "keep_parent");
  self->keeps_empty = plait_config_get_flag (config, "keep_empty");
  self->keeps_blank = plait_config_get_flag (config, "keep_blank");

  if (self->field == NULL)
    {
      self->missing_message =
          g_strdup (_ ("The record is not an array. Set ‘field’ to the array inside it."));
      return TRUE;
    }

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (self->field->text));

  self->missing_message = g_strdup_printf (_ ("The record has no array at “%s”."), shown);
  return TRUE;
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const Split *self = flow->state;
  const PlaitColumns *input = flow->inputs[0];

  flow->fails_input_rows = TRUE;
  if (input == NULL || !self->keeps_parent || self->field == NULL)
    {
      flow->outputs[0] = plait_columns_new_for_elements (input, self->field);
      return;
    }

  PlaitTypes types = input->types;
  PlaitSpan array = plait_path_read (self->field, types.shape);
  g_autoptr (GString) shape = g_string_new (NULL);

  if (!plait_span_is_absent (array))
    {
      plait_build_replaced (shape, types.shape, array, plait_shape_get_element (array));
      types.shape = plait_span_of_string (shape);
    }
  flow->outputs[0] = plait_columns_new_of_types (types);
}

static void
cite_record (const Job *job, PlaitOutput *output)
{
  plait_output_cite (output, 0, job->first + job->next - 1);
}

static void
send_element (const Job *job, PlaitSpan element, PlaitOutput *output)
{
  GString *out = plait_output_begin (output, 0);

  if (job->split->keeps_parent)
    plait_build_replaced (out, job->record, job->array, element);
  else
    plait_append (out, element);
  cite_record (job, output);
  plait_output_end (output, 0);
}

static void
open_record (Job *job, PlaitOutput *output)
{
  const Split *self = job->split;
  PlaitNote missing = { .reason = PLAIT_REASON_MISSING_FIELD, .message = self->missing_message };

  job->record = plait_batch_get (job->batch, job->next++);
  job->array = self->field != NULL ? plait_path_read (self->field, job->record) : job->record;

  if (self->keeps_blank && plait_json_is_blank (job->array))
    {
      cite_record (job, output);
      plait_output_add (output, 0, job->record);
    }
  else if (plait_json_kind (job->array) != PLAIT_KIND_ARRAY)
    {
      cite_record (job, output);
      plait_output_fail (output, job->record, &missing);
    }
  else if (plait_json_inside (job->array).len > 0)
    job->elements = plait_json_iter (job->array);
  else if (self->keeps_empty)
    send_element (job, PLAIT_SPAN ("null"), output);
  else
    {
      cite_record (job, output);
      plait_output_drop (output, 1, N_ ("Its array is empty."));
    }
}

static gboolean
job_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  while (!plait_output_is_full (output))
    {
      if (plait_json_iter_next (&job->elements))
        send_element (job, job->elements.value, output);
      else if (job->next < job->batch->n_records)
        open_record (job, output);
      else
        return FALSE;
    }

  return TRUE;
}

static void
job_free (gpointer data)
{
  plait_batch_unref (((Job *) data)->batch);
  g_free (data);
}

static const PlaitJobType job_type = { .work = job_work, .free = job_free };

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitBatch *batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    return plait_stage_wait_or_finish (stage, 0);

  Job *job = g_new (Job, 1);

  *job =
      (Job){ .split = state, .batch = batch, .first = plait_stage_number_batch (stage, 0, batch) };
  plait_stage_submit (stage, &job_type, job, plait_batch_get_lines (batch).len);
  return PLAIT_STEP_AGAIN;
}

static void
clear (gpointer state)
{
  Split *self = state;

  plait_path_free (self->field);
  g_free (self->missing_message);
}

const PlaitNodeType plait_split_type = {
  .name = "split",
  .label = N_ ("Split"),
  .help = N_ ("Turn an array into records"),
  .description = N_ ("Makes a record of each element of an array, alone or with the rest of its "
                     "record. A record that has no array there fails."),
  .keywords = N_ ("expand, explode, unnest, list"),
  .icon = "plait-split-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .is_secondary = TRUE,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Split), start, step, clear, derive_columns },
};
