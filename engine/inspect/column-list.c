#include "engine/inspect/column-list.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/formats/tabular/table.h"
#include "engine/pipeline/mentions.h"
#include "engine/record/build.h"

#define MEASURED_ROWS 200
#define MAX_MEASURED_BYTES (16 << 20)

struct _PlaitColumnList
{
  PlaitTable *table;
  guint64 n_rows;
  PlaitNode *failed_in;              /* The node whose failed records these are, or NULL. */
  const PlaitNodeType *const *types; /* For the words of their messages. */
  GArray *columns;
};

struct _PlaitSplitter
{
  PlaitColumnList *list;
  GString *scratch;
  GString *notes; /* A JSON array of the last row's reason, message and any input. */
  PlaitSpan cells[];
};

static void
clear_list (gpointer data)
{
  PlaitColumnList *list = data;

  plait_table_free (list->table);
  g_clear_pointer (&list->failed_in, plait_node_unref);
  g_array_unref (list->columns);
}

PLAIT_DEFINE_REF_COUNTING (PlaitColumnList, plait_column_list, clear_list)

guint
plait_column_list_get_count (const PlaitColumnList *list)
{
  return list->columns->len;
}

const PlaitColumn *
plait_column_list_get (const PlaitColumnList *list, guint column)
{
  return &g_array_index (list->columns, PlaitColumn, column);
}

int
plait_column_list_find (const PlaitColumnList *list, const PlaitColumn *like)
{
  for (guint i = 0; like->name != NULL && i < list->columns->len; i++)
    {
      const PlaitColumn *column = plait_column_list_get (list, i);

      if (column->is_note == like->is_note && g_str_equal (column->name, like->name))
        return (int) i;
    }

  return -1;
}

PlaitSplitter *
plait_splitter_new (PlaitColumnList *list)
{
  PlaitSplitter *splitter = g_malloc0 (sizeof *splitter + list->columns->len * sizeof (PlaitSpan));

  splitter->list = plait_column_list_ref (list);
  splitter->scratch = g_string_new (NULL);
  splitter->notes = g_string_new (NULL);
  return splitter;
}

void
plait_splitter_free (PlaitSplitter *splitter)
{
  plait_column_list_unref (splitter->list);
  g_string_free (splitter->scratch, TRUE);
  g_string_free (splitter->notes, TRUE);
  g_free (splitter);
}

static const char *
get_input_label (const PlaitNode *node, guint input)
{
  const GPtrArray *inputs = node->ports.inputs;

  return input < inputs->len ? ((const PlaitPort *) inputs->pdata[input])->label : NULL;
}

const PlaitSpan *
plait_splitter_split (PlaitSplitter *splitter, const PlaitRow *row)
{
  const PlaitColumnList *list = splitter->list;
  PlaitSpan *cells = splitter->cells;

  if (list->failed_in != NULL)
    {
      g_autofree char *message = plait_label_message (list->types, list->failed_in,
                                                      row->note.message);
      const char *texts[] = { plait_reason_get_label (row->note.reason), message,
                              get_input_label (list->failed_in, row->note.input), NULL };

      plait_build_texts (g_string_truncate (splitter->notes, 0), texts);
      cells[list->columns->len - 1] = plait_json_element (plait_span_of_string (splitter->notes),
                                                          1);
      *cells++ = plait_json_element (plait_span_of_string (splitter->notes), 2);
      *cells++ = plait_json_element (plait_span_of_string (splitter->notes), 0);
    }

  plait_table_split (list->table, row->json, cells, splitter->scratch);
  return splitter->cells;
}

static void
add_note_column (PlaitColumnList *list, const char *name)
{
  if (list->failed_in == NULL)
    return;

  PlaitColumn column = { .name = g_strdup (name), .is_note = TRUE, .input = PLAIT_NO_INPUT };

  g_array_append_val (list->columns, column);
}

static void
list_columns (PlaitColumnList *list, const PlaitOrigins *origins, const PlaitColumns *columns)
{
  plait_table_settle (list->table);

  g_autofree PlaitColumnType *types = plait_table_dup_types (list->table, columns);

  add_note_column (list, _ ("Input"));
  add_note_column (list, _ ("Reason"));
  for (guint i = 0; i < plait_table_get_n_columns (list->table); i++)
    {
      PlaitSpan name = plait_table_get_name (list->table, i);
      PlaitColumn column = {
        .name = plait_span_dup (name),
        .path = plait_table_dup_path (list->table, i),
        .input = plait_origins_find (origins, name),
        .type = types[i],
      };

      g_array_append_val (list->columns, column);
    }
  add_note_column (list, _ ("Message"));
}

static gboolean
measure_columns (PlaitColumnList *list, PlaitRowReader *reader, GError **error)
{
  g_autoptr (PlaitSplitter) splitter = plait_splitter_new (list);
  g_autoptr (GStringChunk) copies = g_string_chunk_new (4096);
  guint n_rows = (guint) MIN (list->n_rows, MEASURED_ROWS);
  g_autofree PlaitSpan *by_column = g_new0 (PlaitSpan, (gsize) n_rows * list->columns->len + 1);
  gsize n_bytes = 0;

  for (guint position = 0; position < n_rows && n_bytes < MAX_MEASURED_BYTES; position++)
    {
      const PlaitSpan *cells;
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error))
        return FALSE;

      n_bytes += row.json.len;
      cells = plait_splitter_split (splitter, &row);
      for (gsize i = 0; i < list->columns->len; i++)
        if (!plait_json_is_blank (cells[i]))
          by_column[i * n_rows + position] = (PlaitSpan){
            g_string_chunk_insert_len (copies, cells[i].data, (gssize) cells[i].len), cells[i].len
          };
    }

  for (gsize i = 0; i < list->columns->len; i++)
    plait_column_judge (&g_array_index (list->columns, PlaitColumn, i), by_column + i * n_rows,
                        n_rows);
  return TRUE;
}

PlaitColumnList *
plait_column_list_new (PlaitPortRecords *records,
                       PlaitRows *rows,
                       const PlaitOrigins *origins,
                       const PlaitColumnList *earlier,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (PlaitColumnList) list = g_atomic_rc_box_new0 (PlaitColumnList);
  g_autoptr (PlaitRowReader) reader = plait_row_reader_new (rows, cancellable);

  list->table = plait_table_new ();
  list->n_rows = plait_rows_get_count (rows);
  list->columns = g_array_new (FALSE, FALSE, sizeof (PlaitColumn));
  g_array_set_clear_func (list->columns, (GDestroyNotify) plait_column_clear);
  if (records->port->role == PLAIT_PORT_FAIL)
    list->failed_in = plait_node_ref (records->node);
  list->types = records->types;

  if (earlier != NULL && !plait_table_add_table (list->table, earlier->table, error))
    return NULL;

  for (guint64 position = earlier != NULL ? earlier->n_rows : 0; position < list->n_rows;
       position++)
    {
      PlaitRow row;

      if (!plait_row_reader_get (reader, position, &row, error) ||
          !plait_table_add_record (list->table, row.json, error))
        return NULL;
    }

  if (records->columns != NULL && records->columns->ordered)
    plait_table_follow_model (list->table, records->columns->model);
  list_columns (list, origins, records->columns);
  return measure_columns (list, reader, error) ? g_steal_pointer (&list) : NULL;
}
