/* Gathers records into arrays of a given size, or of as many as a live input brings in time.
 *
 *   {"type": "batch", "config": {"size": 100, "timeout": 5}}
 */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/record/build.h"
#include "engine/run/steps.h"

typedef struct
{
  gint64 size;
  double timeout; /* 0 for none, as on any input that is not live. */

  gint64 count;
  GString *array;  /* Still open, and holds @count records. */
  gint64 deadline; /* When it must leave, or 0. */
} Batcher;

static const PlaitSetting settings[] = {
  {
      .name = "size",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Size"),
      .help = N_ ("How many records go in each array. The last may have fewer."),
      .minimum = 1,
  },
  {
      .name = "timeout",
      .kind = PLAIT_SETTING_SECONDS,
      .label = N_ ("Timeout in seconds"),
      .help = N_ ("Where records come from a pipe or a program, an array also leaves once its "
                  "first record has waited this long."),
      .default_help = N_ ("None"),
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  long size = (long) plait_config_get_count (config, "size", 0);

  if (size < 1)
    return g_strdup (_ ("No size yet"));
  if (plait_config_is_set (config, "timeout"))
    return g_strdup_printf (ngettext ("%ld record or %g s", "%ld records or %g s", size), size,
                            plait_config_get_number (config, "timeout"));
  return g_strdup_printf (ngettext ("Arrays of %ld record", "Arrays of %ld records", size), size);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Batcher *batcher = state;
  const PlaitConfig *config = plait_stage_get_config (stage);

  batcher->size = plait_config_get_count (config, "size", 1);
  if (plait_stage_input_is_live (stage, 0))
    batcher->timeout = plait_config_get_number (config, "timeout");
  batcher->array = g_string_new ("[");
  return TRUE;
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const PlaitColumns *input = flow->inputs[0];
  g_autoptr (GString) shape = g_string_new (NULL);

  if (input == NULL)
    return;

  plait_shape_append_array (shape, input->types.shape);
  flow->outputs[0] =
      plait_columns_new_of_types (plait_types_reshape (input->types, plait_span_of_string (shape)));
}

static void
send_array (Batcher *batcher, PlaitStage *stage)
{
  g_string_append_c (batcher->array, ']');
  plait_output_add (plait_stage_get_output (stage), 0, plait_span_of_string (batcher->array));
  g_string_truncate (batcher->array, 1);
  batcher->count = 0;
  batcher->deadline = 0;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Batcher *batcher = state;

  /* Asked first, so that a steady trickle cannot keep an array waiting. */
  if (batcher->deadline != 0 && g_get_monotonic_time () >= batcher->deadline)
    {
      send_array (batcher, stage);
      return PLAIT_STEP_AGAIN;
    }

  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    {
      if (batcher->count > 0 && plait_stage_input_ended (stage, 0))
        send_array (batcher, stage);
      if (batcher->deadline != 0)
        plait_stage_wait_until (stage, batcher->deadline);
      return plait_stage_wait_or_finish (stage, 0);
    }

  PlaitOutput *output = plait_stage_get_output (stage);
  guint64 first = plait_stage_number_batch (stage, 0, batch);

  for (guint i = 0; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);

      if (batcher->array->len + record.len >= PLAIT_MAX_RECORD_BYTES)
        {
          plait_set_error (
              error, PLAIT_ERROR_LIMIT,
              _ ("An array would take more than 1 GiB, which is the limit for one record. Choose "
                 "a smaller ‘size’."));
          return PLAIT_STEP_FAILED;
        }

      plait_output_cite (output, 0, first + i);
      plait_build_element (batcher->array, record);
      if (++batcher->count == batcher->size)
        send_array (batcher, stage);
    }

  if (batcher->timeout > 0 && batcher->count > 0 && batcher->deadline == 0)
    batcher->deadline = plait_deadline_after (batcher->timeout);
  return PLAIT_STEP_AGAIN;
}

static void
clear (gpointer state)
{
  g_string_free (((Batcher *) state)->array, TRUE);
}

const PlaitNodeType plait_batch_type = {
  .name = "batch",
  .label = N_ ("Batch"),
  .help = N_ ("Gather records into arrays"),
  .description = N_ ("Gathers the records, in their order, into arrays of a given size. Each array "
                     "is one record, and the last may be shorter. So may one that times out, which "
                     "never happens on regular files."),
  .icon = "plait-batch-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .is_secondary = TRUE,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Batcher), start, step, clear, derive_columns },
};
