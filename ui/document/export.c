#include "ui/document/export.h"

#include "engine/pipeline/check.h"
#include "engine/pipeline/file-names.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "engine/pipeline/splice.h"

#define MAX_LINE_BYTES 1000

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

/* Those that do not apply at present are exported too. */
static gsize
count_decisions (const PlaitNode *node)
{
  const PlaitConfig *config = &node->config;
  gsize count = 0;

  for (const PlaitSetting *setting = config->settings; setting != NULL && setting->name != NULL;
       setting++)
    if ((setting->flags & PLAIT_SETTING_DECISIONS) != 0 &&
        plait_config_find_declared (config, setting->name) == setting)
      count += plait_json_count (plait_member_get (config->json, setting->name));
  return count;
}

PlaitExport *
plait_export_new (PlaitPipeline *pipeline, PlaitExportParts parts)
{
  g_autoptr (PlaitInlining) inlining = parts & PLAIT_EXPORT_SUB_PIPELINES
                                           ? plait_splice_sub_pipelines (pipeline)
                                           : plait_inlining_new (pipeline);
  g_autoptr (PlaitInlining) data = parts & PLAIT_EXPORT_DATA
                                       ? plait_inline_sources (inlining->pipeline)
                                       : plait_inlining_new (inlining->pipeline);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  PlaitExport *export = g_new0 (PlaitExport, 1);

  export->pipeline = plait_pipeline_ref (data->pipeline);
  export->files = g_ptr_array_ref (inlining->files);
  g_ptr_array_extend_and_steal (export->files, g_ptr_array_ref (data->files));
  export->n_problems = problems->len;
  for (guint i = 0; i < plait_pipeline_get_n_nodes (export->pipeline); i++)
    export->n_decisions += count_decisions (plait_pipeline_get_node (export->pipeline, i));
  export->text = plait_pipeline_to_text (export->pipeline, PLAIT_SAVE_WITHOUT_LAYOUT);
  export->excerpt = cut_long_lines (export->text);

  return export;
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
