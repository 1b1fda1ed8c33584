#include "engine/nodes/files/sink-records.h"

#include "engine/base/ref-counting.h"
#include "engine/nodes/files/file-settings.h"

typedef struct
{
  PlaitSinkRecords *records;
  GError **first_error; /* The sink's. */
  PlaitWriting writing;

  /* What it finds. */
  PlaitTable *table;
  gpointer survey;
  GError *error;
} Job;

PlaitSinkRecords *
plait_sink_records_new (const PlaitNode *node, const char *path)
{
  PlaitSinkRecords *records = g_atomic_rc_box_new0 (PlaitSinkRecords);

  records->node = plait_file_node_for_path (node, path);

  const PlaitFormat *format = plait_config_get_format (&records->node->config);

  records->book = format->writer->book;
  records->table = format->is_table ? plait_table_new () : NULL;
  return records;
}

static void
records_clear (gpointer data)
{
  PlaitSinkRecords *records = data;

  g_clear_pointer (&records->encoder, plait_writer_free);
  g_clear_pointer (&records->spool, plait_spool_unref);
  g_clear_pointer (&records->table, plait_table_free);
  plait_columns_unref (records->columns);
  plait_node_unref (records->node);
}

PLAIT_DEFINE_REF_COUNTING (PlaitSinkRecords, plait_sink_records, records_clear)

static void
job_free (gpointer data)
{
  Job *job = data;

  plait_batch_unref (job->writing.batch);
  g_clear_pointer (&job->table, plait_table_free);
  g_free (job->survey);
  g_clear_error (&job->error);
  g_free (job);
}

static gboolean
find_columns (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  job->table = plait_table_new ();
  for (guint i = 0; i < job->writing.batch->n_records && job->error == NULL; i++)
    plait_table_add_record (job->table, plait_batch_get (job->writing.batch, i), &job->error);
  return FALSE;
}

static gboolean
survey (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  job->survey = plait_writer_survey (job->records->encoder, &job->writing, &job->error);
  return FALSE;
}

static void
add_survey (PlaitSinkRecords *records, const Job *job)
{
  records->book->add_survey (records->encoder, job->survey);
  plait_writer_count (records->encoder, &job->writing);
}

static gboolean
collect (gpointer data, PlaitOutput *output, GError **error)
{
  Job *job = data;

  if (*job->first_error != NULL)
    return TRUE;

  if (job->error != NULL)
    *job->first_error = g_steal_pointer (&job->error);
  else if (job->table != NULL)
    plait_table_add_table (job->records->table, job->table, job->first_error);
  else
    add_survey (job->records, job);
  return TRUE;
}

void
plait_sink_records_find_columns (PlaitSinkRecords *records,
                                 PlaitStage *stage,
                                 PlaitBatch *batch,
                                 GError **error)
{
  static const PlaitJobType type = { find_columns, collect, job_free, FALSE };
  Job job = { records, error, .writing = { .batch = plait_batch_ref (batch) } };

  plait_stage_submit (stage, &type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (batch).len);
}

void
plait_sink_records_survey (PlaitSinkRecords *records,
                           PlaitStage *stage,
                           PlaitBatch *batch,
                           guint64 n_before,
                           GError **error)
{
  static const PlaitJobType type = { survey, collect, job_free, FALSE };
  Job job = { records, error, .writing = { .batch = plait_batch_ref (batch), .number = n_before } };

  plait_stage_submit (stage, &type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (batch).len);
}

/* Known columns go after those that records have filled, unless their order is known too. */
gboolean
plait_sink_records_settle (PlaitSinkRecords *records, PlaitStage *stage, GError **error)
{
  if (records->table == NULL)
    return TRUE;

  records->columns = plait_stage_dup_input_columns (stage, 0);
  if (plait_columns_know_fields (records->columns))
    {
      if (!plait_table_add_record (records->table, records->columns->model, error))
        return FALSE;
      if (records->columns->ordered)
        plait_table_follow_model (records->table, records->columns->model);
    }

  plait_table_settle (records->table);
  return TRUE;
}

gboolean
plait_sink_records_renew_encoder (PlaitSinkRecords *records, GString *out, GError **error)
{
  PlaitWriting writing = { .text = out };
  g_autoptr (PlaitWriter) old = g_steal_pointer (&records->encoder);

  records->encoder = plait_writer_new (&records->node->config, records->table, records->columns,
                                       &writing, error);
  if (records->encoder == NULL)
    return FALSE;

  if (old != NULL)
    records->encoder->n_altered = old->n_altered;
  plait_writer_count (records->encoder, &writing);
  return TRUE;
}

static void
portion_clear (gpointer data)
{
  PlaitPortion *portion = data;

  g_clear_pointer (&portion->records, plait_sink_records_unref);
  g_free (portion->path);
  g_free (portion->sheet);
}

GArray *
plait_portions_new (void)
{
  GArray *portions = g_array_new (FALSE, FALSE, sizeof (PlaitPortion));

  g_array_set_clear_func (portions, portion_clear);
  return portions;
}

PlaitPortion *
plait_portions_add (GArray *portions, PlaitSinkRecords *records, char *path, char *sheet)
{
  PlaitPortion portion = {
    .records = plait_sink_records_ref (records),
    .path = path,
    .sheet = sheet,
    .sheet_order = plait_config_get_count (&records->node->config, "sheet_order", G_MAXINT64),
  };

  g_array_append_val (portions, portion);
  return &g_array_index (portions, PlaitPortion, portions->len - 1);
}

PlaitBatch *
plait_portion_read (const PlaitPortion *portion, guint64 n_before, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_spool_read (portion->records->spool,
                                                   portion->first + n_before, error);

  if (batch == NULL)
    return NULL;
  return plait_batch_slice (batch, 0, (guint) MIN (batch->n_records, portion->count - n_before));
}
