#include "ui/document/export.h"

#include "engine/pipeline/check.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"

#define MAX_LINE_BYTES 1000

typedef struct
{
  PlaitPipeline *pipeline;
  gboolean with_data;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  plait_pipeline_unref (request->pipeline);
  g_free (request);
}

void
plait_export_free (PlaitExport *export)
{
  plait_pipeline_unref (export->pipeline);
  g_ptr_array_unref (export->files);
  g_free (export->text);
  g_free (export->excerpt);
  g_free (export);
}

static char *
cut_long_lines (const char *text)
{
  GString *excerpt = g_string_new (NULL);

  while (*text != '\0')
    {
      const char *end = strchrnul (text, '\n');
      gboolean is_long = end - text > MAX_LINE_BYTES;
      const char *cut = is_long ? g_utf8_find_prev_char (text, text + MAX_LINE_BYTES) : end;

      plait_append (excerpt, plait_span_between (text, cut));
      g_string_append (excerpt, is_long ? "…\",\n" : "\n");
      text = *end != '\0' ? end + 1 : end;
    }

  return g_string_free (excerpt, FALSE);
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (PlaitInlining) inlining = request->with_data ? plait_inline_sources (request->pipeline)
                                                          : NULL;
  g_autoptr (GPtrArray) problems = plait_pipeline_check (request->pipeline);
  PlaitExport *export = g_new (PlaitExport, 1);

  export->pipeline = plait_pipeline_ref (inlining != NULL ? inlining->pipeline : request->pipeline);
  export->files = inlining != NULL ? g_ptr_array_ref (inlining->files) : g_ptr_array_new ();
  export->n_problems = problems->len;
  export->text = plait_pipeline_to_text (export->pipeline, PLAIT_SAVE_WITHOUT_LAYOUT);
  export->excerpt = cut_long_lines (export->text);
  g_task_return_pointer (task, export, (GDestroyNotify) plait_export_free);
}

void
plait_export_make_async (PlaitPipeline *pipeline,
                         gboolean with_data,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){ plait_pipeline_ref (pipeline), with_data };
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, make_in_thread);
}

PlaitExport *
plait_export_make_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

char *
plait_export_dup_command (const PlaitExport *export, const char *path)
{
  g_autofree char *folder = plait_file_name_dup_folder (path);
  g_autoptr (PlaitPipeline) moved = plait_pipeline_with_folder (export->pipeline, folder);
  g_autoptr (GPtrArray) risks = plait_pipeline_list_risks (moved);
  const char *words[] = { "plait-cli", "run", path, risks->len > 0 ? "--trust" : NULL, NULL };
  g_autofree char *command = plait_command_quote (words);

  return g_utf8_make_valid (command, -1);
}
