/* A source at work: it reads its files in turn, and has each chunk of them parsed by a job. */
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/formats/reader.h"
#include "engine/io/glob.h"
#include "engine/nodes/files/file-settings.h"
#include "engine/nodes/files/pattern-survey.h"
#include "engine/nodes/files/source.h"
#include "engine/pipeline/params.h"

/* How many files of a pattern are named for a header that differs. */
#define MAX_HEADER_WARNINGS 10

typedef struct
{
  GStrv paths;         /* NULL for a text. */
  gsize folder_length; /* Of what all the paths start with, which their names leave out. */
  guint next;
  guint n_noted;              /* Files and sheets that have been named for a trace. */
  PlaitPatternSurvey *survey; /* NULL once it is over, or if there is no need. */

  PlaitReader *reader;
  gboolean has_ended;    /* The reader has, but its jobs may not have. */
  GError *error;         /* It is given once the jobs before it have been collected. */
  guint64 counted_bytes; /* Of the reader's, those that the run's progress has. */
  gboolean has_columns;  /* The reader's have been passed on. */
  gboolean is_noted;
  guint64 short_rows;
  guint64 first_short_line;

  PlaitColumns *first_columns;
  char *first_name;
  PlaitColumns *columns;
  guint n_header_warnings;
} Source;

typedef struct
{
  Source *source;
  PlaitChunk *chunk;
  guint file; /* Its place among the source's. */
  guint64 short_rows;
  guint64 first_short_line;
  PlaitTableWatch watch;
} ParseJob;

/* Sends those of @records from *@n_sent up to @end. In a trace, they have @lines in @file. */
static void
send_records (PlaitBatch *records,
              const GArray *lines,
              guint file,
              guint *n_sent,
              guint end,
              PlaitOutput *output)
{
  for (; lines != NULL && *n_sent < end; ++*n_sent)
    {
      plait_output_cite (output, file, g_array_index (lines, guint64, *n_sent));
      plait_output_add (output, 0, plait_batch_get (records, *n_sent));
    }

  if (end == *n_sent)
    return;

  g_autoptr (PlaitBatch) slice = plait_batch_slice (records, *n_sent, end - *n_sent);

  plait_output_add_batch (output, 0, slice);
  *n_sent = end;
}

static void
send_parsed (PlaitParsedChunk *parsed, guint file, PlaitOutput *output)
{
  g_autoptr (PlaitBatch) records = plait_batch_builder_finish (parsed->records);
  g_autoptr (PlaitBatch) failures = plait_batch_builder_finish (parsed->failures);
  guint n_sent = 0;

  for (guint i = 0; failures != NULL && i < failures->n_records; i++)
    {
      PlaitNote note = plait_batch_get_note (failures, i);

      if (plait_output_minds_order (output))
        send_records (records, parsed->lines, file, &n_sent,
                      g_array_index (parsed->places, guint, i), output);
      plait_output_cite (output, file, note.origin);
      plait_output_fail (output, plait_batch_get (failures, i), &note);
    }

  if (records != NULL)
    send_records (records, parsed->lines, file, &n_sent, records->n_records, output);
  plait_output_drop (output, parsed->dropped, NULL);
  if (parsed->error != NULL)
    plait_output_take_error (output, g_steal_pointer (&parsed->error));
}

static gboolean
parse_work (gpointer data, PlaitOutput *output)
{
  ParseJob *job = data;
  g_autoptr (PlaitParsedChunk) parsed = plait_chunk_parse (job->chunk);

  job->short_rows = parsed->short_rows;
  job->first_short_line = parsed->first_short_line;
  job->watch = parsed->watch;
  send_parsed (parsed, job->file, output);
  return plait_chunk_get_size (job->chunk) > 0;
}

static gboolean
parse_collect (gpointer data, PlaitOutput *output, GError **error)
{
  ParseJob *job = data;

  if (job->source->short_rows == 0)
    job->source->first_short_line = job->first_short_line;
  job->source->short_rows += job->short_rows;
  return plait_reader_collect (job->source->reader, &job->watch, error);
}

static void
parse_free (gpointer data)
{
  ParseJob *job = data;

  plait_chunk_free (job->chunk);
  g_free (job);
}

static const PlaitJobType parse_job_type = {
  .work = parse_work,
  .collect = parse_collect,
  .free = parse_free,
};

/* Files in several folders need those folders in their names, to tell them apart. */
static gsize
measure_shared_folder (const char *pattern, GStrv paths)
{
  gsize length = strlen (pattern);

  for (guint i = 0; paths[i] != NULL; i++)
    while (length > 0 && (pattern[length - 1] != '/' || strncmp (pattern, paths[i], length) != 0))
      length--;
  return length;
}

static void
note_table_format (PlaitStage *stage, const char *path)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (plait_stage_get_node (stage), path);

  if (plait_config_get_format (&settled->config)->is_table)
    plait_stage_set_typed (stage);
}

static gboolean
source_start (PlaitStage *stage, gpointer state, GError **error)
{
  Source *source = state;
  g_autofree char *setting = plait_config_dup_text (plait_stage_get_config (stage), "path");
  g_autofree char *path = NULL;
  gboolean is_live = FALSE;
  guint64 size;

  if (setting == NULL)
    {
      note_table_format (stage, NULL);
      return TRUE;
    }

  path = plait_pipeline_resolve_path (plait_stage_get_home (stage), setting, error);
  if (path == NULL)
    return FALSE;

  source->paths = plait_glob_expand (path, error);
  if (source->paths == NULL)
    return FALSE;
  if (source->paths[0] == NULL)
    {
      g_autofree char *shown = plait_message_escape (plait_span_of_text (path));

      return plait_set_error (
          error, PLAIT_ERROR_FILE,
          _ ("No file matches “%s”. Check the folder, the pattern and its letter case."), shown);
    }

  source->folder_length = measure_shared_folder (path, source->paths);
  for (guint i = 0; source->paths[i] != NULL; i++)
    if (plait_input_is_live (source->paths[i], &size))
      is_live = TRUE;
    else
      plait_stage_add_progress (stage, size, 0);

  note_table_format (stage, source->paths[0]);
  if (is_live)
    plait_stage_set_live (stage);
  else
    source->survey = plait_pattern_survey_new (plait_stage_get_node (stage),
                                               (const char *const *) source->paths);
  return TRUE;
}

static gboolean
has_many (const Source *source)
{
  return source->paths != NULL && source->paths[1] != NULL;
}

static char *
dup_name (const Source *source, const char *path)
{
  return g_utf8_make_valid (path + source->folder_length, -1);
}

static gboolean
open_next (PlaitStage *stage, Source *source, GError **error)
{
  const char *path = source->paths != NULL ? source->paths[source->next] : NULL;
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (plait_stage_get_node (stage), path);
  g_autofree char *name = path != NULL ? dup_name (source, path) : NULL;
  PlaitReadRequest request = {
    .is_one_of_many = has_many (source),
    .format_was_chosen = plait_config_is_set (plait_stage_get_config (stage), "format"),
    .read_size = MAX (plait_stage_get_read_size (stage), 1),
    .notes_lines = plait_stage_is_traced (stage),
  };
  PlaitInput *input = plait_open_source_data (&settled->config, path, error);

  if (input != NULL)
    source->reader = plait_reader_new (input, name, &settled->config, request);
  return input != NULL;
}

static void
compare_headers (PlaitStage *stage, Source *source, PlaitColumns *columns)
{
  g_autofree char *name = plait_reader_describe (source->reader);

  if (source->first_columns == NULL)
    {
      source->first_columns = plait_columns_ref (columns);
      source->first_name = g_steal_pointer (&name);
    }
  else if (!plait_span_equal (columns->model, source->first_columns->model) &&
           source->n_header_warnings++ < MAX_HEADER_WARNINGS)
    {
      plait_stage_warn (
          stage,
          _ ("The header of %s differs from that of %s. The records of each have its own columns."),
          name, source->first_name);
    }
}

/* With several files or sheets, more columns may always come. */
static PlaitColumns *
add_header (PlaitStage *stage, Source *source, PlaitColumns *columns)
{
  gboolean is_one_of_many = source->reader->request.is_one_of_many;
  PlaitColumns *before = source->first_columns != NULL ? source->columns : NULL;
  g_autoptr (PlaitColumns) open = plait_columns_new (columns->model,
                                                     columns->complete && !is_one_of_many);

  open->settled = !is_one_of_many;
  if (before == NULL)
    plait_columns_add_case_variants (open, open->model, open->model);
  if (is_one_of_many)
    compare_headers (stage, source, columns);

  /* Files whose headers differ have no one order. */
  open->ordered = before == NULL || plait_span_equal (before->model, open->model);
  return before != NULL ? plait_columns_union (before, open) : g_steal_pointer (&open);
}

/* Takes over @columns. */
static void
set_columns (PlaitStage *stage, Source *source, PlaitColumns *columns)
{
  plait_columns_unref (source->columns);
  source->columns = columns;
  plait_stage_set_columns (stage, 0, columns);
}

static void
announce_columns (PlaitStage *stage, Source *source, PlaitColumns *columns)
{
  g_autoptr (GString) shape = g_string_new (NULL);
  PlaitTypes before = source->columns != NULL ? source->columns->types : PLAIT_NO_TYPES;
  PlaitColumns *all = plait_columns_know_fields (columns)
                          ? add_header (stage, source, columns)
                          : plait_columns_new_of_types (PLAIT_NO_TYPES);

  plait_columns_set_types (all, plait_types_merge (before, columns->types, shape));
  set_columns (stage, source, all);
  source->has_columns = TRUE;
}

static PlaitStep
survey_pattern (PlaitStage *stage, Source *source)
{
  if (plait_pattern_survey_step (source->survey))
    return PLAIT_STEP_AGAIN;

  set_columns (stage, source,
               plait_columns_new_of_types (plait_pattern_survey_get_types (source->survey)));
  g_clear_pointer (&source->survey, plait_pattern_survey_free);
  return PLAIT_STEP_AGAIN;
}

static void
report_reading (PlaitStage *stage, Source *source)
{
  PlaitReader *reader = source->reader;
  guint64 position = plait_input_get_position (reader->input);

  if (source->paths != NULL)
    plait_stage_add_progress (stage, 0, position - source->counted_bytes);
  source->counted_bytes = position;

  if (reader->dropped > 0)
    plait_output_drop (plait_stage_get_output (stage), reader->dropped, NULL);
  reader->dropped = 0;
  if (reader->columns != NULL && !source->has_columns)
    announce_columns (stage, source, reader->columns);

  while (!g_queue_is_empty (&reader->warnings))
    plait_stage_add_warning (stage, g_queue_pop_head (&reader->warnings));
}

/* Returns the place of the file or sheet that is being read, among those that a trace may cite. */
static guint
note_table (PlaitStage *stage, Source *source)
{
  const PlaitReader *reader = source->reader;

  if (!source->is_noted)
    {
      plait_stage_note_file (stage, source->paths != NULL ? source->paths[source->next] : NULL,
                             reader->request.is_one_of_many ? reader->sheet : NULL);
      source->is_noted = TRUE;
      source->n_noted++;
    }

  return source->n_noted - 1;
}

static PlaitStep
read_some (PlaitStage *stage, Source *source)
{
  PlaitChunk *chunk;
  PlaitRead result = plait_reader_next (source->reader, &chunk, &source->error);

  report_reading (stage, source);
  if (chunk != NULL)
    {
      ParseJob job = { .source = source, .chunk = chunk, .file = note_table (stage, source) };

      plait_stage_submit (stage, &parse_job_type, g_memdup2 (&job, sizeof job),
                          plait_chunk_get_size (chunk));
    }

  source->has_ended = result == PLAIT_READ_END || result == PLAIT_READ_FAILED;
  if (result != PLAIT_READ_WAIT)
    return PLAIT_STEP_AGAIN;

  plait_stage_wait_for_fd (stage, plait_input_get_fd (source->reader->input), G_IO_IN);
  return PLAIT_STEP_WAIT;
}

static PlaitStep
end_table (PlaitStage *stage, Source *source)
{
  if (source->short_rows > 0)
    {
      g_autofree char *warning = plait_reader_describe_short_rows (
          source->reader, source->short_rows, source->first_short_line);

      plait_stage_warn (stage, "%s", warning);
    }

  gboolean has_another = plait_reader_end_table (source->reader);

  report_reading (stage, source);
  source->has_ended = FALSE;
  source->has_columns = FALSE;
  source->is_noted = FALSE;
  source->short_rows = 0;
  if (has_another)
    return PLAIT_STEP_AGAIN;

  g_clear_pointer (&source->reader, plait_reader_free);
  source->counted_bytes = 0;
  source->next++;
  if (source->paths != NULL && source->paths[source->next] != NULL)
    return PLAIT_STEP_AGAIN;

  /* An empty file casts no doubt on the types of the records that it is merged with. */
  if (source->columns == NULL && plait_stage_get_report (stage)->records_out[0] == 0)
    set_columns (stage, source, plait_columns_new_of_types (PLAIT_NO_TYPES));
  return PLAIT_STEP_DONE;
}

static PlaitStep
source_step (PlaitStage *stage, gpointer state, GError **error)
{
  Source *source = state;

  if (source->survey != NULL)
    return survey_pattern (stage, source);
  if (source->reader == NULL)
    return open_next (stage, source, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
  if (!source->has_ended)
    return read_some (stage, source);
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if (source->error == NULL)
    return end_table (stage, source);

  g_propagate_error (error, g_steal_pointer (&source->error));
  return PLAIT_STEP_FAILED;
}

static void
source_clear (gpointer state)
{
  Source *source = state;

  g_clear_pointer (&source->survey, plait_pattern_survey_free);
  g_strfreev (source->paths);
  g_clear_pointer (&source->reader, plait_reader_free);
  g_clear_error (&source->error);
  plait_columns_unref (source->first_columns);
  plait_columns_unref (source->columns);
  g_free (source->first_name);
}

const PlaitBehaviour plait_source_behaviour = {
  .state_size = sizeof (Source),
  .start = source_start,
  .step = source_step,
  .clear = source_clear,
};
