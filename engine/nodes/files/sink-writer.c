#include "engine/nodes/files/sink-writer.h"

#include "engine/nodes/files/file-settings.h"
#include "engine/pipeline/params.h"

#define SEND_BYTES ((gsize) 1 << 20)
#define PACKING_CHECK_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  PlaitSinkWriter *writer;
  PlaitWriting writing;
  PlaitTable *table; /* What a survey finds in the batch. */
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->writing.batch, plait_batch_unref);
  g_clear_error (&job->error);
  if (job->writing.text != NULL)
    g_string_free (job->writing.text, TRUE);
  g_clear_pointer (&job->table, plait_table_free);
  g_free (job);
}

static void
submit (PlaitSinkWriter *writer, PlaitStage *stage, const PlaitJobType *type, PlaitBatch *batch)
{
  Job *job = g_new0 (Job, 1);

  job->writer = writer;
  job->writing.batch = plait_batch_ref (batch);
  job->writing.number = writer->encoder != NULL ? writer->encoder->n_records : 0;
  plait_stage_submit (stage, type, job, plait_batch_get_lines (batch).len);
}

/* Returns whether all is well so far. */
static gboolean
take_error (Job *job)
{
  if (job->writer->error == NULL)
    job->writer->error = g_steal_pointer (&job->error);
  return job->writer->error == NULL;
}

static void
send_written (PlaitSinkWriter *writer, const PlaitWriting *writing)
{
  writer->encoder->n_altered += writing->n_altered;
  plait_buffered_writer_write (writer->buffered, plait_span_of_string (writing->text),
                               &writer->error);
}

static gboolean
survey_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  job->table = plait_table_new ();
  for (guint i = 0; i < job->writing.batch->n_records && job->error == NULL; i++)
    plait_table_add_record (job->table, plait_batch_get (job->writing.batch, i), &job->error);
  return FALSE;
}

static gboolean
survey_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Job *job = data;

  if (take_error (job))
    plait_table_add_table (job->writer->table, job->table, &job->writer->error);
  return TRUE;
}

static gboolean
encode_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  if (job->writing.text == NULL)
    job->writing.text = g_string_sized_new (plait_batch_get_lines (job->writing.batch).len);
  g_string_truncate (job->writing.text, 0);
  job->writing.n_altered = 0;

  return plait_writer_add (job->writer->encoder, &job->writing, &job->error) &&
         job->writing.index < job->writing.batch->n_records;
}

static void
take_temp_space (PlaitSinkWriter *writer)
{
  const PlaitWriterType *type = writer->encoder->format->writer;
  guint64 size = type->get_temp_size != NULL ? type->get_temp_size (writer->encoder->state) : 0;

  if (size > writer->temp_space &&
      plait_budget_take_space (writer->budget, size - writer->temp_space, &writer->error))
    writer->temp_space = size;
}

static gboolean
encode_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Job *job = data;

  if (take_error (job))
    send_written (job->writer, &job->writing);
  if (job->writer->error == NULL)
    take_temp_space (job->writer);
  return TRUE;
}

static const PlaitJobType survey_job_type = { survey_work, survey_collect, job_free, FALSE };
static const PlaitJobType encode_job_type = { encode_work, encode_collect, job_free, FALSE };
static const PlaitJobType in_turn_job_type = { encode_work, encode_collect, job_free, TRUE };

void
plait_sink_writer_open (PlaitSinkWriter *writer, PlaitStage *stage)
{
  g_autofree char *setting = plait_config_dup_text (plait_stage_get_config (stage), "path");
  g_autofree char *path = plait_pipeline_resolve_path (plait_stage_get_pipeline (stage), setting,
                                                       &writer->error);

  writer->target = path != NULL ? plait_file_target_open (path, &writer->error) : NULL;
  if (writer->target == NULL)
    return;

  plait_stage_keep_target (stage, PLAIT_TARGET (writer->target));
  writer->budget = plait_stage_get_budget (stage);
  writer->buffered = plait_buffered_writer_new (writer->target, plait_path_is_gzip (path));
  writer->node = plait_file_node_for_path (plait_stage_get_node (stage), path);
  if (plait_config_get_format (&writer->node->config)->is_table)
    writer->table = plait_table_new ();
}

void
plait_sink_writer_clear (PlaitSinkWriter *writer)
{
  g_clear_error (&writer->error);
  g_clear_pointer (&writer->buffered, plait_buffered_writer_free);
  g_clear_pointer (&writer->node, plait_node_unref);
  g_clear_pointer (&writer->encoder, plait_writer_free);
  g_clear_pointer (&writer->packing, plait_blocking_call_free);
  if (writer->temp_space > 0)
    plait_budget_return_space (writer->budget, writer->temp_space);
  writer->temp_space = 0;
  g_clear_pointer (&writer->packed, g_bytes_unref);
  g_clear_pointer (&writer->table, plait_table_free);
}

void
plait_sink_writer_survey (PlaitSinkWriter *writer, PlaitStage *stage, PlaitBatch *batch)
{
  submit (writer, stage, &survey_job_type, batch);
}

void
plait_sink_writer_begin (PlaitSinkWriter *writer)
{
  g_autoptr (GString) text = g_string_new (NULL);
  PlaitWriting writing = { .text = text };

  writer->encoder = plait_writer_new (&writer->node->config, writer->table, &writing,
                                      &writer->error);
  if (writer->encoder != NULL)
    send_written (writer, &writing);
}

void
plait_sink_writer_add (PlaitSinkWriter *writer, PlaitStage *stage, PlaitBatch *batch)
{
  PlaitWriter *encoder = writer->encoder;

  if (encoder->keeps_lines)
    plait_buffered_writer_write (writer->buffered, plait_batch_get_lines (batch), &writer->error);
  else
    submit (writer, stage,
            encoder->format->writer->pack != NULL ? &in_turn_job_type : &encode_job_type, batch);

  encoder->n_records += batch->n_records;
}

void
plait_sink_writer_end (PlaitSinkWriter *writer, PlaitStage *stage)
{
  const PlaitWriterType *type = writer->encoder->format->writer;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *warning = NULL;

  g_return_if_fail (!plait_stage_has_jobs (stage));

  if (type->finish != NULL)
    warning = type->finish (writer->encoder, text);
  plait_buffered_writer_write (writer->buffered, plait_span_of_string (text), &writer->error);
  if (warning != NULL)
    plait_stage_warn (stage, "%s", warning);
  if (type->pack == NULL)
    return;

  writer->packing_began = g_get_monotonic_time ();
  writer->packing = plait_blocking_call_start (
      plait_writer_pack, g_steal_pointer (&writer->encoder), (GDestroyNotify) g_bytes_unref);
}

gboolean
plait_sink_writer_send_rest (PlaitSinkWriter *writer)
{
  gsize size = 0;
  const char *packed = writer->packed != NULL ? g_bytes_get_data (writer->packed, &size) : NULL;
  gsize count = MIN (size - writer->packed_sent, SEND_BYTES);

  if (count == 0)
    {
      plait_buffered_writer_finish (writer->buffered, &writer->error);
      return TRUE;
    }

  plait_buffered_writer_write (writer->buffered, (PlaitSpan){ packed + writer->packed_sent, count },
                               &writer->error);
  writer->packed_sent += count;
  return FALSE;
}

static gboolean
catch_up_with_packing (PlaitSinkWriter *writer, PlaitStage *stage)
{
  if (!plait_blocking_call_is_done (writer->packing))
    {
      plait_stage_wait_until (stage, g_get_monotonic_time () + PACKING_CHECK_INTERVAL);
      return FALSE;
    }

  plait_stage_get_report (stage)->microseconds += g_get_monotonic_time () - writer->packing_began;
  writer->packed = plait_blocking_call_take (writer->packing, &writer->error);
  g_clear_pointer (&writer->packing, plait_blocking_call_free);
  return TRUE;
}

gboolean
plait_sink_writer_catch_up (PlaitSinkWriter *writer, PlaitStage *stage)
{
  if (writer->packing != NULL)
    return catch_up_with_packing (writer, stage);
  if (!plait_buffered_writer_must_wait (writer->buffered, &writer->error))
    return TRUE;

  int fd = plait_file_target_get_fd (writer->target);
  if (fd >= 0)
    plait_stage_wait_for_fd (stage, fd, G_IO_OUT);
  else
    plait_stage_wait_until (stage, g_get_monotonic_time () + PLAIT_FILE_TARGET_RETRY_INTERVAL);
  return FALSE;
}
