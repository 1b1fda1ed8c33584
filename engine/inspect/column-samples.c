#include "engine/inspect/column-samples.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"

#define MAX_RECORDS 1000
#define MAX_CELLS 200000
#define MAX_VALUE_CHARACTERS 24
#define N_EXAMPLES 3

typedef struct
{
  PlaitColumnSamples *columns;
  GString *scratch;
  guint n_records;
  guint n_cells;
} Sampling;

static void
column_free (gpointer data)
{
  PlaitColumnSample *column = data;

  g_free (column->name);
  g_string_free (column->examples, TRUE);
  g_hash_table_unref (column->values);
  g_hash_table_unref (column->looks);
  g_free (column);
}

/* NULL once there are too many. */
static PlaitColumnSample *
ensure_column (PlaitColumnSamples *columns, PlaitSpan json_name)
{
  g_autofree char *name = plait_json_dup_text (json_name);
  PlaitColumnSample *column = g_hash_table_lookup (columns->by_name, name);

  if (column != NULL || columns->list->len == PLAIT_MAX_COLUMNS)
    return column;

  column = g_new0 (PlaitColumnSample, 1);
  column->name = g_steal_pointer (&name);
  column->place = columns->list->len;
  column->examples = g_string_new (NULL);
  column->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  column->looks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_ptr_array_add (columns->list, column);
  g_hash_table_insert (columns->by_name, column->name, column);
  return column;
}

static char *
dup_look (const char *value)
{
  GString *look = g_string_new (NULL);

  for (; *value != '\0'; value++)
    {
      gboolean is_letter = g_ascii_isalpha (*value) || (*value & 0x80) != 0;
      char mark = (char) (g_ascii_isdigit (*value) ? '9' : is_letter ? 'a' : *value);

      if (look->len == 0 || look->str[look->len - 1] != mark)
        g_string_append_c (look, mark);
    }

  return g_string_free (look, FALSE);
}

static void
add_value (PlaitColumnSample *column, PlaitSpan text)
{
  char *value = plait_message_shorten (text, MAX_VALUE_CHARACTERS);
  char *look = dup_look (value);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (column->looks, look));

  g_hash_table_insert (column->looks, look, GUINT_TO_POINTER (count + 1));
  column->n_filled++;
  if (g_hash_table_add (column->values, value) && g_hash_table_size (column->values) <= N_EXAMPLES)
    g_string_append_printf (column->examples, "%s%s", column->n_filled > 1 ? " · " : "", value);
}

static char
find_separator (const PlaitColumns *header, const PlaitColumnSample *column)
{
  g_autoptr (PlaitTypeIndex) index = plait_columns_index_types (header);

  return plait_column_type_parse (
             plait_type_index_find_member (index, plait_span_of_text (column->name)))
      .separator;
}

static gboolean
take_record (PlaitSpan record, const PlaitColumns *header, gpointer data)
{
  Sampling *sampling = data;
  PlaitColumnSamples *columns = sampling->columns;
  PlaitJsonIter iter = plait_json_iter (header != NULL && sampling->n_records == 0 ? header->model
                                                                                   : PLAIT_ABSENT);

  while (iter.has_names && plait_json_iter_next (&iter))
    ensure_column (columns, iter.name);

  for (iter = plait_json_iter (record);
       iter.has_names && plait_json_iter_next (&iter) && sampling->n_cells < MAX_CELLS;
       sampling->n_cells++)
    {
      PlaitColumnSample *column = ensure_column (columns, iter.name);

      if (column != NULL && !plait_json_is_blank (iter.value))
        add_value (column, plait_json_text (iter.value, sampling->scratch));
    }

  if (header != NULL && sampling->n_records == 0 && columns->list->len > 0)
    columns->separator = find_separator (header, columns->list->pdata[0]);
  for (gsize i = 0; i < record.len && columns->is_ascii; i++)
    columns->is_ascii = (record.data[i] & 0x80) == 0;

  return ++sampling->n_records < MAX_RECORDS && sampling->n_cells < MAX_CELLS;
}

gboolean
plait_setting_names_columns (const PlaitSetting *setting)
{
  return setting->kind == PLAIT_SETTING_PATHS || (setting->flags & PLAIT_SETTING_PER_FIELD) != 0;
}

PlaitNode *
plait_source_without_kinds (const PlaitNode *source)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&source->config);
  PlaitNode *bare = plait_node_with_bypass (source, FALSE);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];

      if (plait_setting_names_columns (setting))
        plait_node_replace (&bare, plait_node_with_setting (bare, setting->name, PLAIT_ABSENT));
    }

  return bare;
}

PlaitNode *
plait_source_without_questions (const PlaitNode *source)
{
  static const char *const answers[][2] = { { "encoding", "\"windows-1252\"" },
                                            { "footer_rows", "0" } };
  PlaitNode *node = plait_node_ref ((PlaitNode *) source);

  for (guint i = 0; i < G_N_ELEMENTS (answers); i++)
    if (plait_config_find (&node->config, answers[i][0]) != NULL &&
        !plait_config_is_set (&node->config, answers[i][0]))
      plait_node_replace (
          &node, plait_node_with_setting (node, answers[i][0], plait_span_of_text (answers[i][1])));
  return node;
}

PlaitColumnSamples *
plait_column_samples_new (const PlaitReadingContext *context, const PlaitNode *source)
{
  g_autoptr (PlaitNode) bare = plait_source_without_kinds (source);
  g_autoptr (PlaitColumnSamples) columns = g_new0 (PlaitColumnSamples, 1);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Sampling sampling = { .columns = columns, .scratch = scratch };

  columns->list = g_ptr_array_new_with_free_func (column_free);
  columns->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  columns->is_ascii = TRUE;

  if (plait_read_source (context, bare, take_record, &sampling) == PLAIT_READING_FAILED ||
      columns->list->len == 0)
    return NULL;
  return g_steal_pointer (&columns);
}

PlaitColumnSamples *
plait_column_samples_new_lenient (const PlaitReadingContext *context, const PlaitNode *source)
{
  g_autoptr (PlaitNode) lenient = plait_source_without_questions (source);
  PlaitColumnSamples *columns = plait_column_samples_new (context, source);

  return columns != NULL ? columns : plait_column_samples_new (context, lenient);
}

void
plait_column_samples_free (PlaitColumnSamples *columns)
{
  g_hash_table_unref (columns->by_name);
  g_ptr_array_unref (columns->list);
  g_free (columns);
}

const PlaitColumnSample *
plait_column_samples_find (const PlaitColumnSamples *columns, const char *name)
{
  return columns != NULL ? g_hash_table_lookup (columns->by_name, name) : NULL;
}
