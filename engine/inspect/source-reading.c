#include "engine/inspect/source-reading.h"

#include "engine/io/glob.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/resource.h"
#include "engine/run/run.h"
#include "engine/run/stage.h"

typedef struct
{
  PlaitRecordFunc take;
  gpointer data;
  guint64 bytes;
} Reading;

static PlaitStep
take_batch (PlaitStage *stage, gpointer state, GError **error)
{
  Reading *reading = plait_stage_get_stand_in_data (stage);
  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    return plait_stage_wait_or_finish (stage, 0);

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);

  for (guint i = 0; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);

      reading->bytes += record.len;
      if (reading->bytes > PLAIT_MAX_READING_BYTES ||
          !reading->take (record, columns, reading->data))
        return PLAIT_STEP_DONE;
    }

  return PLAIT_STEP_AGAIN;
}

static const PlaitBehaviour reading_behaviour = { .step = take_batch };
static const PlaitNodeType reading_type = { .name = "reading", .behaviour = &reading_behaviour };

gboolean
plait_node_is_source (const PlaitNode *node)
{
  return node->type != NULL && node->type->reads_cells != NULL && !node->bypass;
}

char *
plait_node_dup_first_file (const PlaitNode *node, PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) read =
      plait_node_list_resources (node, pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_READ);
  const PlaitResource *first = read->len > 0 ? g_ptr_array_index (read, 0) : NULL;
  g_auto (GStrv) files = first != NULL ? plait_glob_list_visible (first->address) : NULL;

  return g_strdup (files != NULL ? files[0] : NULL);
}

PlaitReading
plait_read_source (const PlaitReadingContext *context,
                   PlaitNode *source,
                   PlaitRecordFunc take,
                   gpointer data)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  g_autoptr (PlaitPipeline) empty = plait_pipeline_with_nodes (context->pipeline, none);
  g_autoptr (PlaitPipeline) alone = plait_pipeline_with_node (empty, source);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (alone);

  for (guint i = 0; i < problems->len; i++)
    if (((PlaitProblem *) problems->pdata[i])->node != NULL)
      return PLAIT_READING_FAILED;

  g_autofree char *id = g_strconcat (source->id, "_reading", NULL);
  g_autoptr (PlaitNode) bare = plait_node_new (&reading_type, id);
  g_autoptr (PlaitNode) wired = plait_node_with_wire (bare, "in", source->id, "success");
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_with_node (alone, wired);
  Reading reading = { .take = take, .data = data };
  PlaitRunOptions options = { .budget = context->budget,
                              .up_to = id,
                              .stand_in = { &reading_behaviour, &reading },
                              .preview = TRUE };
  g_autoptr (PlaitReport) report = plait_run (pipeline, &options, context->cancellable);

  if (report->status != PLAIT_RUN_SUCCEEDED)
    return PLAIT_READING_FAILED;
  return reading.bytes > PLAIT_MAX_READING_BYTES ? PLAIT_READING_TOO_LONG : PLAIT_READING_DONE;
}
