#include "engine/nodes/files/sink-guards.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/workbook/workbook-format.h"
#include "engine/nodes/files/sink-names.h"
#include "engine/pipeline/mentions.h"
#include "engine/pipeline/resource.h"

static char *
quote_file (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return plait_message_escape (plait_span_of_text (name));
}

/* NULL unless @path is a regular file that can be read. */
static GBytes *
load_old_file (const char *path, gboolean is_gzip)
{
  guint64 size;

  if (g_str_equal (path, "-") || plait_input_is_live (path, &size) || size == 0)
    return NULL;

  if (!is_gzip)
    {
      /* Only a little of it is looked at. */
      g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);

      return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
    }

  g_autoptr (PlaitInput) input = plait_input_open (path, NULL, NULL);
  g_autoptr (GString) bytes = g_string_new (NULL);

  if (input == NULL || !plait_input_read_up_to (input, PLAIT_MAX_RECORD_BYTES, bytes, NULL))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&bytes));
}

/* With those that are hidden, and charts. The list is empty if the old file is no workbook. */
static GStrv
list_old_sheets (const PlaitNewWorkbook *workbook)
{
  g_autoptr (GBytes) file = load_old_file (workbook->path,
                                           plait_path_is_gzip (workbook->sinks_path));
  PlaitSpan bytes = PLAIT_ABSENT;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (file != NULL)
    bytes.data = g_bytes_get_data (file, &bytes.len);

  g_autoptr (PlaitWorkbook) book = bytes.len > 0 ? plait_workbook_open (bytes, NULL, NULL) : NULL;

  for (guint i = 0; book != NULL && i < book->sheets->len; i++)
    g_strv_builder_add (names, g_array_index (book->sheets, PlaitSheetEntry, i).name);
  for (guint i = 0; book != NULL && i < book->charts->len; i++)
    g_strv_builder_add (names, book->charts->pdata[i]);
  return g_strv_builder_end (names);
}

static guint
count_writers (const PlaitPipeline *pipeline, const char *path)
{
  g_autoptr (GPtrArray) outputs =
      plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_WRITTEN);
  g_autofree char *identity = plait_file_identify (path);
  guint count = 0;

  for (guint i = 0; i < outputs->len; i++)
    {
      const PlaitResource *output = outputs->pdata[i];
      g_autofree char *other = plait_file_identify (output->address);

      count += g_strcmp0 (identity, other) == 0;
    }

  return count;
}

static gboolean
refuse_loss (const PlaitPipeline *pipeline,
             const PlaitNewWorkbook *workbook,
             const GPtrArray *lost,
             GError **error)
{
  g_autofree char *file = quote_file (workbook->path);
  g_autofree char *first = plait_message_excerpt (plait_span_of_text (lost->pdata[0]));
  g_autofree char *loss =
      lost->len == 1
          ? g_strdup_printf (_ ("Replacing “%s” would lose its sheet “%s”."), file, first)
          : g_strdup_printf (ngettext ("Replacing “%s” would lose %u of its sheets, such as “%s”.",
                                       "Replacing “%s” would lose %u of its sheets, such as “%s”.",
                                       lost->len),
                             file, lost->len, first);

  plait_set_error (error, PLAIT_ERROR_FILE, "%s %s", loss,
                   count_writers (pipeline, workbook->sinks_path) > workbook->n_sinks
                       ? _ ("Not all of the sinks that write it are in this run. Run the whole "
                            "pipeline, or set ‘replace_workbook’.")
                       : _ ("Write to another file, or set ‘replace_workbook’."));
  plait_error_add_answer (error, _ ("Replace the Whole Workbook"), "{\"replace_workbook\":true}");
  return FALSE;
}

gboolean
plait_guard_old_sheets (const PlaitPipeline *pipeline,
                        const PlaitNewWorkbook *workbook,
                        GError **error)
{
  g_auto (GStrv) old = list_old_sheets (workbook);
  g_autoptr (GHashTable) kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();

  if (g_strv_length (old) < 2)
    return TRUE;

  for (guint i = 0; i < workbook->sheets->len; i++)
    g_hash_table_add (kept, plait_sink_name_fold (workbook->sheets->pdata[i]));

  for (guint i = 0; old[i] != NULL; i++)
    {
      g_autofree char *folded = plait_sink_name_fold (old[i]);

      if (!g_hash_table_contains (kept, folded))
        g_ptr_array_add (lost, old[i]);
    }

  return lost->len == 0 || refuse_loss (pipeline, workbook, lost, error);
}

static gboolean
refuse_shared_sheet (const PlaitPortion *a, const PlaitPortion *b, GError **error)
{
  g_autofree char *first = plait_node_mention (a->records->node);
  g_autofree char *second = plait_node_mention (b->records->node);
  g_autofree char *sheet = plait_message_excerpt (plait_span_of_text (b->sheet));
  g_autofree char *file = quote_file (b->path);

  return plait_set_error (error, PLAIT_ERROR_DATA,
                          _ ("Both “%s” and “%s” would write the sheet “%s” of “%s”. Change the "
                             "‘sheet’ of one of them."),
                          first, second, sheet, file);
}

gboolean
plait_guard_sheet_names (const PlaitPortion *portions, guint count, GError **error)
{
  g_autoptr (PlaitNames) names = plait_names_new ();

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *folded = plait_sink_name_fold (portions[i].sheet);
      guint number = plait_names_add (names, plait_span_of_text (folded));

      if (number != i)
        return refuse_shared_sheet (&portions[number], &portions[i], error);
    }

  return TRUE;
}

/* From the identity of each file to the id of a node that makes that @use of it. The run owns it.
 */
static GHashTable *
get_used_files (PlaitStage *stage, PlaitResourceFlags use, const char *pattern)
{
  g_autofree char *key = g_strdup_printf ("files of use %d", use);
  GHashTable *used = plait_stage_find_shared (stage, key);

  if (used != NULL)
    return used;

  g_autoptr (GPtrArray) files = plait_pipeline_list_resources (plait_stage_get_pipeline (stage),
                                                               PLAIT_RESOURCE_FILE | use);

  used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len; i++)
    {
      const PlaitResource *file = files->pdata[i];
      g_auto (GStrv) identities = file->type->list_identities (file->address);

      for (guint j = 0; identities[j] != NULL && !g_str_equal (file->address, pattern); j++)
        g_hash_table_insert (used, g_strdup (identities[j]), file->node->id);
    }

  plait_stage_share (stage, key, used, (GDestroyNotify) g_hash_table_unref);
  return used;
}

static gboolean
is_pipeline_file (PlaitStage *stage, const char *identity)
{
  g_autofree char *own = plait_pipeline_identify (plait_stage_get_pipeline (stage));

  return g_strcmp0 (own, identity) == 0 ||
         g_hash_table_contains (get_used_files (stage, PLAIT_RESOURCE_PIPELINE, ""), identity);
}

gboolean
plait_guard_split_file (PlaitStage *stage, const char *path, const char *pattern, GError **error)
{
  g_autofree char *name = quote_file (path);

  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return plait_set_error (error, PLAIT_ERROR_FILE,
                            _ ("A value of ‘split_by’ names “%s”, which is a link or no ordinary "
                               "file. Remove that, or write to another folder."),
                            name);

  GHashTable *written = get_used_files (stage, PLAIT_RESOURCE_WRITTEN, pattern);
  g_autofree char *identity = plait_file_identify (path);
  const char *writer = g_hash_table_lookup (written, identity);
  const char *reader = g_hash_table_lookup (get_used_files (stage, PLAIT_RESOURCE_READ, pattern),
                                            identity);
  g_autofree char *user =
      writer != NULL || reader != NULL
          ? plait_node_mention (plait_pipeline_find_node (plait_stage_get_pipeline (stage),
                                                          writer != NULL ? writer : reader))
          : NULL;

  if (writer == NULL && reader != NULL &&
      !plait_config_get_flag (plait_stage_get_config (stage), PLAIT_REPLACE_SOURCE_SETTING))
    return plait_set_error (error, PLAIT_ERROR_FILE,
                            _ ("A value of ‘split_by’ names “%s”, which “%s” reads. Write to "
                               "another folder or under other names, or set ‘replace_source’."),
                            name, user);
  if (writer != NULL)
    return plait_set_error (error, PLAIT_ERROR_FILE,
                            _ ("A value of ‘split_by’ names “%s”, which “%s” writes. "
                               "Write to another folder, or under other names."),
                            name, user);
  if (is_pipeline_file (stage, identity))
    return plait_set_error (error, PLAIT_ERROR_FILE,
                            _ ("A value of ‘split_by’ names “%s”, which is the pipeline’s own "
                               "file. Write to another folder, or under other names."),
                            name);

  g_hash_table_insert (written, g_steal_pointer (&identity), plait_stage_get_node (stage)->id);
  return TRUE;
}
