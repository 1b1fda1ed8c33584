#include "engine/inspect/schemas.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/inspect/field-schema.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/record/names.h"
#include "engine/record/scan.h"
#include "engine/run/run.h"
#include "engine/schema/schema.h"

/* A schema is stored in the pipeline file, which must stay within its own limit. */
#define MAX_SCHEMA_BYTES (PLAIT_MAX_PIPELINE_BYTES / 8)

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  PlaitFields *fields;
  gsize bytes;
} Sample;

static char *
read_json_schema (const char *path, GError **error)
{
  g_autofree char *text = NULL;
  GStatBuf status;
  gsize length;
  gsize skipped;

  if (g_stat (path, &status) == 0 &&
      (!S_ISREG (status.st_mode) || (gsize) status.st_size > MAX_SCHEMA_BYTES))
    {
      plait_set_error (error, PLAIT_ERROR_LIMIT,
                       _ ("A schema must be a regular file of at most %u MiB."),
                       (guint) (MAX_SCHEMA_BYTES >> 20));
      return NULL;
    }

  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;

  skipped = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  return plait_scan_document (plait_span_between (text + skipped, text + length), error);
}

static PlaitWatchAnswer
watch_sample (PlaitBatch *batch, gpointer user_data, GError **error)
{
  Sample *sample = user_data;

  for (guint i = 0; i < batch->n_records; i++)
    plait_fields_add_record (sample->fields, plait_batch_get (batch, i));

  sample->bytes += plait_batch_get_lines (batch).len;
  return sample->bytes < PLAIT_FIELDS_SAMPLE_BYTES ? PLAIT_WATCH_MORE : PLAIT_WATCH_ENOUGH;
}

/* A pipeline of one source, which reads @path. */
static PlaitPipeline *
make_reader (const PlaitPipeline *pipeline, const char *id, const char *path)
{
  const PlaitNodeType *const *types = plait_pipeline_get_types (pipeline);
  g_autoptr (PlaitPipeline) empty = plait_pipeline_new (types,
                                                        plait_pipeline_get_folder (pipeline));
  const char *setting = NULL;
  g_autoptr (PlaitNode) blank = plait_node_new (
      plait_node_type_find_by_setting (types, PLAIT_SETTING_INPUT_FILE, &setting), id);
  g_autofree char *spelled = plait_pipeline_spell_path (empty, path);
  g_autoptr (PlaitNode) source = plait_node_with_text_setting (blank, setting, spelled);

  return plait_pipeline_with_node (empty, source);
}

static char *
read_sample (const PlaitPipeline *pipeline, const char *path, GError **error)
{
  g_autoptr (PlaitPipeline) reader = make_reader (pipeline, "sample", path);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (reader);
  g_autoptr (PlaitFields) fields = plait_fields_new ();
  g_autoptr (PlaitReport) report = NULL;
  Sample sample = { .fields = fields };
  PlaitRunOptions options = {
    .up_to = "sample",
    .preview = TRUE,
    .watched_node = "sample",
    .watched_port = "success",
    .watch = watch_sample,
    .user_data = &sample,
  };

  if (problems->len > 0)
    {
      const PlaitProblem *problem = g_ptr_array_index (problems, 0);

      g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_DATA, problem->message);
      return NULL;
    }

  report = plait_run (reader, &options, NULL);
  if (report->status != PLAIT_RUN_SUCCEEDED)
    {
      g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_DATA, report->error);
      return NULL;
    }

  return plait_fields_dup_schema (fields);
}

/* One that names no field may still have records validated against it. */
static gboolean
has_only_keywords (PlaitSpan json)
{
  g_autoptr (PlaitSchema) schema = plait_json_has_members (json) ? plait_schema_compile (json, NULL)
                                                                 : NULL;

  return schema != NULL;
}

char *
plait_schema_read (const PlaitPipeline *pipeline,
                   PlaitSchemaOrigin origin,
                   const char *path,
                   GError **error)
{
  gboolean is_sample = origin == PLAIT_SCHEMA_FROM_SAMPLE;
  g_autofree char *schema = is_sample ? read_sample (pipeline, path, error)
                                      : read_json_schema (path, error);
  g_autoptr (PlaitFields) fields = plait_fields_new ();

  if (schema == NULL)
    return NULL;

  plait_fields_add_schema (fields, plait_span_of_text (schema));
  if (fields->n_fields > 0 || (!is_sample && has_only_keywords (plait_span_of_text (schema))))
    return g_steal_pointer (&schema);

  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_DATA,
                       is_sample ? _ ("The file has no record with a field in it.")
                                 : _ ("The file describes no “properties”. If it holds data, "
                                      "import it as a sample file."));
  return NULL;
}

char *
plait_schema_dup_free_name (const PlaitPipeline *pipeline, const char *path)
{
  g_autofree char *file = g_filename_display_basename (path);
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan stem = { file, 1 + strcspn (file + 1, ".") };
  PlaitSpan schemas = plait_pipeline_get_member (pipeline, "schemas");

  if (plait_json_kind (schemas) == PLAIT_KIND_OBJECT)
    plait_names_add_members (names, schemas, scratch);
  return plait_span_dup (plait_names_get (names, plait_names_add_unique (names, stem, "_")));
}

PlaitPipeline *
plait_pipeline_with_schema (const PlaitPipeline *pipeline, const char *name, PlaitSpan schema)
{
  PlaitSpan schemas = plait_pipeline_get_member (pipeline, "schemas");
  g_autoptr (GString) changed = plait_members_copy (schemas);

  plait_member_set (changed, name, schema);
  schemas = plait_span_of_string (changed);
  return plait_pipeline_with_member (pipeline, "schemas",
                                     plait_json_count (schemas) > 0 ? schemas : PLAIT_ABSENT);
}

static char *
rename_schema (const char *text, gconstpointer data)
{
  const PlaitSpan *renames = data;

  if (plait_member_exists (*renames, text))
    return plait_member_dup_text (*renames, text);
  return g_strdup (text);
}

PlaitPipeline *
plait_pipeline_with_schemas_renamed (PlaitPipeline *pipeline, PlaitSpan renames)
{
  return plait_pipeline_map_texts (pipeline, PLAIT_SETTING_SCHEMA, rename_schema, &renames);
}
