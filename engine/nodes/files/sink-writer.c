#include "engine/nodes/files/sink-writer.h"

#include "engine/io/buffered-writer.h"
#include "engine/store/zip-builder.h"

struct _PlaitSinkWriter
{
  GError **error;
  PlaitFileTarget *target;
  PlaitBufferedWriter *buffered;
  PlaitZipBuilder *zip; /* NULL unless the file has parts. */
  gboolean is_packed;
  gboolean is_sent;
};

typedef struct
{
  PlaitSinkWriter *writer;
  PlaitWriter *encoder; /* NULL in the job that packs. */
  PlaitWriting writing;
  GError *error;
} Job;

PlaitSinkWriter *
plait_sink_writer_new (PlaitFileTarget *target, gboolean is_gzip, GError **error)
{
  PlaitSinkWriter *writer = g_new0 (PlaitSinkWriter, 1);

  writer->error = error;
  writer->target = target;
  writer->buffered = plait_buffered_writer_new (target, is_gzip);
  return writer;
}

void
plait_sink_writer_free (PlaitSinkWriter *writer)
{
  plait_buffered_writer_free (writer->buffered);
  g_clear_pointer (&writer->zip, plait_zip_builder_free);
  g_free (writer);
}

void
plait_sink_writer_begin_part (PlaitSinkWriter *writer, PlaitStage *stage, const char *name)
{
  if (writer->zip == NULL)
    writer->zip = plait_zip_builder_new (plait_stage_get_budget (stage));
  plait_zip_builder_begin_entry (writer->zip, name);
}

void
plait_sink_writer_add_text (PlaitSinkWriter *writer, PlaitSpan text)
{
  if (*writer->error != NULL)
    return;

  if (writer->zip != NULL)
    plait_zip_builder_write (writer->zip, text, writer->error);
  else
    plait_buffered_writer_write (writer->buffered, text, writer->error);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->writing.batch, plait_batch_unref);
  g_clear_error (&job->error);
  if (job->writing.text != NULL)
    g_string_free (job->writing.text, TRUE);
  g_free (job);
}

static gboolean
encode (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  if (job->writing.text == NULL)
    job->writing.text = g_string_sized_new (plait_batch_get_lines (job->writing.batch).len);
  g_string_truncate (job->writing.text, 0);
  job->writing.n_altered = 0;

  return plait_writer_add (job->encoder, &job->writing, &job->error) &&
         job->writing.index < job->writing.batch->n_records;
}

static gboolean
pack (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  plait_zip_builder_pack (job->writer->zip, &job->error);
  return FALSE;
}

static gboolean
collect (gpointer data, PlaitOutput *output, GError **error)
{
  Job *job = data;

  if (*job->writer->error == NULL)
    *job->writer->error = g_steal_pointer (&job->error);

  if (job->encoder != NULL)
    {
      plait_writer_count (job->encoder, &job->writing);
      plait_sink_writer_add_text (job->writer, plait_span_of_string (job->writing.text));
    }

  return TRUE;
}

void
plait_sink_writer_add_records (PlaitSinkWriter *writer,
                               PlaitStage *stage,
                               PlaitWriter *encoder,
                               PlaitBatch *batch)
{
  static const PlaitJobType type = { encode, collect, job_free, FALSE };
  PlaitSpan lines = plait_batch_get_lines (batch);

  if (encoder->keeps_lines)
    {
      plait_sink_writer_add_text (writer, lines);
    }
  else
    {
      Job job = { writer, encoder,
                  .writing = { .batch = plait_batch_ref (batch), .number = encoder->n_records } };

      plait_stage_submit (stage, &type, g_memdup2 (&job, sizeof job), lines.len);
    }

  encoder->n_records += batch->n_records;
}

/* Returns whether there may be more. */
static gboolean
send_packed (PlaitSinkWriter *writer, PlaitStage *stage)
{
  static const PlaitJobType type = { pack, collect, job_free, FALSE };
  g_autoptr (GString) piece = g_string_new (NULL);

  if (!writer->is_packed)
    {
      writer->is_packed = TRUE;
      plait_stage_submit (stage, &type, g_memdup2 (&(Job){ .writer = writer }, sizeof (Job)),
                          plait_zip_builder_get_size (writer->zip));
      return TRUE;
    }

  if (plait_zip_builder_read (writer->zip, piece, writer->error))
    plait_buffered_writer_write (writer->buffered, plait_span_of_string (piece), writer->error);
  return piece->len > 0 || *writer->error != NULL;
}

gboolean
plait_sink_writer_finish (PlaitSinkWriter *writer, PlaitStage *stage)
{
  if (writer->is_sent)
    {
      plait_file_target_end (writer->target);
      return TRUE;
    }

  writer->is_sent = writer->zip == NULL || !send_packed (writer, stage);
  if (writer->is_sent)
    plait_buffered_writer_finish (writer->buffered, writer->error);
  return FALSE;
}

gboolean
plait_sink_writer_catch_up (PlaitSinkWriter *writer, PlaitStage *stage)
{
  if (!plait_buffered_writer_must_wait (writer->buffered, writer->error))
    return TRUE;

  int fd = plait_file_target_get_fd (writer->target);
  if (fd >= 0)
    plait_stage_wait_for_fd (stage, fd, G_IO_OUT);
  else
    plait_stage_wait_until (stage, g_get_monotonic_time () + PLAIT_FILE_TARGET_RETRY_INTERVAL);
  return FALSE;
}
