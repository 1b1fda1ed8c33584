#include "engine/inspect/save-rows.h"

#include <glib/gstdio.h>

#include "engine/base/error.h"
#include "engine/formats/format.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/params.h"
#include "engine/run/run.h"
#include "engine/run/stage.h"

#define SINK_ID "output"

/* A node type made for one run, whose only node gives out the rows. */
typedef struct
{
  PlaitNodeType type;
  const PlaitSaveRequest *request;
} RowsType;

typedef struct
{
  PlaitRowReader *reader;
  guint64 position;
  guint64 count;
} RowsState;

static gboolean
start_rows (PlaitStage *stage, gpointer data, GError **error)
{
  const PlaitSaveRequest *request =
      ((const RowsType *) plait_stage_get_node (stage)->type)->request;
  RowsState *state = data;

  state->reader = plait_row_reader_new (request->rows, NULL);
  state->count = plait_rows_get_count (request->rows);
  if (request->columns != NULL)
    plait_stage_set_columns (stage, 0, request->columns);

  return TRUE;
}

static PlaitStep
step_rows (PlaitStage *stage, gpointer data, GError **error)
{
  PlaitOutput *output = plait_stage_get_output (stage);
  RowsState *state = data;

  while (state->position < state->count && !plait_output_is_full (output))
    {
      PlaitRow row;

      if (!plait_row_reader_get (state->reader, state->position++, &row, error))
        return PLAIT_STEP_FAILED;
      plait_output_add (output, 0, row.json);
    }

  return state->position < state->count ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}

static void
clear_rows (gpointer data)
{
  g_clear_pointer (&((RowsState *) data)->reader, plait_row_reader_free);
}

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_success (ports);
}

static const PlaitBehaviour rows_behaviour = {
  .state_size = sizeof (RowsState),
  .start = start_rows,
  .step = step_rows,
  .clear = clear_rows,
};

static const PlaitNodeType rows_type = {
  .name = "rows",
  .list_ports = list_ports,
  .behaviour = &rows_behaviour,
};

static const char *
choose_format (const PlaitSaveRequest *request, const char *path)
{
  const PlaitFormat *format = plait_format_find_for_path (path);

  if (format != NULL && format->writer != NULL &&
      g_ascii_strcasecmp (strrchr (path, '.'), format->extensions[0]) == 0)
    return format->name;
  return request->format;
}

static PlaitPipeline *
build_pipeline (const RowsType *source, const char *path)
{
  const PlaitSaveRequest *request = source->request;
  const char *setting = NULL;
  const PlaitNodeType *sink_type =
      plait_node_type_find_by_setting (request->types, PLAIT_SETTING_OUTPUT_FILE, &setting);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (request->types, folder);
  g_autofree char *spelled_path = plait_pipeline_spell_path (empty, path);
  g_autofree char *literal_path = g_build_filename (".", spelled_path, NULL);
  g_autoptr (PlaitNode) rows = plait_node_new (&source->type, "rows");
  g_autoptr (PlaitNode) sink = plait_node_new (sink_type, SINK_ID);
  g_autoptr (PlaitPipeline) half = plait_pipeline_with_node (empty, rows);

  plait_node_replace (&sink, plait_node_with_wire (sink, "in", "rows", "success"));
  plait_node_replace (&sink, plait_node_with_text_setting (sink, setting, literal_path));
  plait_node_replace (&sink,
                      plait_node_with_text_setting (sink, "format", choose_format (request, path)));

  /* The user has agreed to replace the file as a whole. */
  if (plait_config_find (&sink->config, "replace_workbook") != NULL)
    plait_node_replace (&sink,
                        plait_node_with_setting (sink, "replace_workbook", PLAIT_SPAN ("true")));
  return plait_pipeline_with_node (half, sink);
}

static char *
read_report (const PlaitReport *report, GError **error)
{
  const PlaitNodeReport *sink = plait_report_find_node (report, SINK_ID);
  GString *warnings;

  if (report->status != PLAIT_RUN_SUCCEEDED)
    {
      g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_FILE,
                           sink != NULL && sink->error != NULL ? sink->error->message
                                                               : report->error);
      return NULL;
    }

  warnings = g_string_new (NULL);
  for (guint i = 0; i < sink->warnings->len; i++)
    g_string_append_printf (warnings, i > 0 ? "\n%s" : "%s",
                            ((PlaitProblem *) sink->warnings->pdata[i])->message);

  return g_string_free (warnings, FALSE);
}

char *
plait_rows_save (const PlaitSaveRequest *request,
                 const char *path,
                 GCancellable *cancellable,
                 GError **error)
{
  const RowsType rows = { rows_type, request };
  g_autoptr (PlaitPipeline) pipeline = build_pipeline (&rows, path);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  PlaitRunOptions options = { .budget = plait_rows_get_budget (request->rows) };
  g_autoptr (PlaitReport) report = NULL;

  if (problems->len > 0)
    {
      g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_FILE,
                           ((PlaitProblem *) problems->pdata[0])->message);
      return NULL;
    }

  report = plait_run (pipeline, &options, cancellable);
  if (report->status == PLAIT_RUN_CANCELLED &&
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  return read_report (report, error);
}

static gboolean
check_size (PlaitRows *rows, GCancellable *cancellable, GError **error)
{
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);
  g_autofree char *limit = g_format_size_full (PLAIT_MAX_COPIED_BYTES, G_FORMAT_SIZE_IEC_UNITS);
  gsize bytes = 0;

  for (guint64 i = 0; i < plait_rows_get_count (rows) && bytes <= PLAIT_MAX_COPIED_BYTES; i++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, i, &row, error))
        return FALSE;
      bytes += row.json.len;
    }

  return bytes <= PLAIT_MAX_COPIED_BYTES ||
         plait_set_error (
             error, PLAIT_ERROR_LIMIT,
             _ ("More than %s is too much to copy. Select fewer rows, or use Save As."), limit);
}

char *
plait_rows_to_text (const PlaitSaveRequest *request, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = NULL;
  g_autofree char *path = NULL;
  g_autofree char *warnings = NULL;
  char *text = NULL;

  if (!check_size (request->rows, cancellable, error))
    return NULL;

  folder = g_dir_make_tmp ("plait-XXXXXX", error);
  if (folder == NULL)
    return NULL;

  path = g_build_filename (folder, "rows", NULL);
  warnings = plait_rows_save (request, path, cancellable, error);
  if (warnings != NULL)
    g_file_get_contents (path, &text, NULL, error);

  g_unlink (path);
  g_rmdir (folder);

  return text;
}
