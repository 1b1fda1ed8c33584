#include "engine/inspect/first-lines.h"

#include "engine/formats/tabular/table-notes.h"
#include "engine/inspect/source-reading.h"
#include "engine/pipeline/check.h"

#define READ_SIZE (32 << 10)

/* A reader passes over the lines outside its table, so those are read under these in turn. The
 * second is for a table that a workbook declares. */
static const char *const wider_settings[] = {
  "{\"header_row\":null,\"last_row\":null}",
  "{\"header_row\":1,\"last_row\":null}",
};

typedef struct
{
  PlaitFirstLines *result;
  const char *file;
  GCancellable *cancellable;
} Reading;

static PlaitFirstLine *
get_line (const PlaitFirstLines *self, guint index)
{
  return &g_array_index (self->lines, PlaitFirstLine, index);
}

static PlaitFirstLine *
find_line (const PlaitFirstLines *self, guint64 number)
{
  for (guint i = 0; i < self->lines->len; i++)
    if (get_line (self, i)->number == number)
      return get_line (self, i);
  return NULL;
}

static void
add_line (PlaitFirstLines *self, const PlaitNotedRow *row, PlaitLineRole role)
{
  PlaitFirstLine line = { row->line, role, g_ptr_array_ref (row->cells) };

  g_array_append_val (self->lines, line);
}

static PlaitLineRole
judge_top_row (PlaitTableTop top, guint index)
{
  if (index < top.header)
    return PLAIT_LINE_SKIPPED;
  if (top.doubt != PLAIT_DOUBT_NONE && top.doubt != PLAIT_DOUBT_HEADER && index == top.rival)
    return PLAIT_LINE_DOUBTFUL;
  if (top.doubt == PLAIT_DOUBT_TITLE || top.doubt == PLAIT_DOUBT_HEADER)
    return index == top.header ? PLAIT_LINE_DOUBTFUL : PLAIT_LINE_UNREAD;
  return index < top.header + top.n_header_rows ? PLAIT_LINE_HEADER : PLAIT_LINE_UNREAD;
}

/* The reader has got to line @end, so the lines above it that gave nothing were skipped. */
static void
skip_above (PlaitFirstLines *self, guint64 end)
{
  for (guint i = 0; i < self->lines->len && get_line (self, i)->number < end; i++)
    if (get_line (self, i)->role == PLAIT_LINE_UNREAD)
      get_line (self, i)->role = PLAIT_LINE_SKIPPED;
}

/* Returns the greater of @number and @reached. */
static guint64
mark (PlaitFirstLines *self, guint64 number, PlaitLineRole role, guint64 reached)
{
  PlaitFirstLine *line = find_line (self, number);

  if (line != NULL)
    line->role = role;
  return MAX (number, reached);
}

/* Returns whether lines are left to mark, and reading can go on. */
static gboolean
mark_chunk (PlaitFirstLines *self, PlaitReader *reader, PlaitChunk *chunk)
{
  guint64 last = get_line (self, self->lines->len - 1)->number;
  guint64 reached = 0;

  do
    {
      g_autoptr (PlaitParsedChunk) parsed = plait_chunk_parse (chunk);
      g_autoptr (PlaitBatch) failures = plait_batch_builder_finish (parsed->failures);
      g_autoptr (GError) ignored = NULL;

      if (!plait_reader_collect (reader, &parsed->watch, &ignored))
        {
          mark (self, parsed->watch.second_line, PLAIT_LINE_DOUBTFUL, 0);
          return FALSE;
        }

      for (guint i = 0; parsed->lines != NULL && i < parsed->lines->len && reached < last; i++)
        reached = mark (self, g_array_index (parsed->lines, guint64, i), PLAIT_LINE_RECORD,
                        reached);
      for (guint i = 0; failures != NULL && i < failures->n_records; i++)
        reached = mark (self, plait_batch_get_note (failures, i).origin, PLAIT_LINE_FAILED,
                        reached);

      skip_above (self, reached);
      if (parsed->error != NULL)
        return FALSE;
    }
  while (reached < last && plait_chunk_get_size (chunk) > 0);

  return reached < last;
}

/* Reads until @notes has the top of a table, which may not be in the first sheet. Returns NULL if
 * the data cannot be opened. */
static PlaitReader *
read_top (const Reading *reading, const PlaitNode *node, PlaitTableNotes *notes, PlaitRead *state)
{
  PlaitReadRequest request = { .read_size = READ_SIZE, .notes_lines = TRUE, .table_notes = notes };
  PlaitInput *input = plait_open_source_to_suggest (&node->config, reading->file);

  *state = input != NULL ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
  if (input == NULL)
    return NULL;

  PlaitReader *reader = plait_reader_new (input, "", &node->config, request);

  while (*state == PLAIT_READ_SOME && notes->rows->len == 0 &&
         !g_cancellable_is_cancelled (reading->cancellable))
    {
      g_autoptr (PlaitChunk) none = NULL;
      g_autoptr (GError) ignored = NULL;

      *state = plait_reader_next (reader, &none, &ignored);
      if (*state == PLAIT_READ_END && plait_reader_end_table (reader))
        *state = PLAIT_READ_SOME;
    }

  if (notes->rows->len > 0 && reading->result->sheet == NULL)
    reading->result->sheet = g_strdup (reader->sheet);
  return reader;
}

/* Adds the lines of the table, and marks them by what the source really gives. */
static void
read_table (const Reading *reading, const PlaitNode *node, PlaitTableNotes *notes)
{
  PlaitFirstLines *self = reading->result;
  PlaitRead state;
  g_autoptr (PlaitReader) reader = read_top (reading, node, notes, &state);
  guint start = notes->top.doubt != PLAIT_DOUBT_NONE ? MAX (notes->top.header, notes->top.rival)
                                                     : notes->top.header;

  for (guint i = 0; i < MIN (notes->rows->len, start + PLAIT_FIRST_LINES); i++)
    add_line (self, &g_array_index (notes->rows, PlaitNotedRow, i), judge_top_row (notes->top, i));

  while (state == PLAIT_READ_SOME && !g_cancellable_is_cancelled (reading->cancellable))
    {
      g_autoptr (PlaitChunk) chunk = NULL;
      g_autoptr (GError) ignored = NULL;

      state = plait_reader_next (reader, &chunk, &ignored);
      if (chunk != NULL && !mark_chunk (self, reader, chunk))
        break;
    }

  if (state == PLAIT_READ_END)
    skip_above (self, G_MAXUINT64);
  g_array_append_vals (self->kinds, notes->kinds->data, notes->kinds->len);
}

/* Adds the first lines that lie outside the @table. Returns whether it has seen them all. */
static gboolean
read_around (const Reading *reading, const PlaitNode *node, const PlaitTableNotes *table)
{
  g_autoptr (PlaitTableNotes) notes = plait_table_notes_new ();
  PlaitRead state;
  g_autoptr (PlaitReader) reader = read_top (reading, node, notes, &state);
  guint64 first = table->rows->len > 0 ? g_array_index (table->rows, PlaitNotedRow, 0).line : 0;

  for (guint i = 0; i < MIN (notes->rows->len, PLAIT_FIRST_LINES); i++)
    {
      const PlaitNotedRow *row = &g_array_index (notes->rows, PlaitNotedRow, i);
      gboolean is_outside = row->line < first ||
                            (table->last_line > 0 && row->line > table->last_line);

      if ((is_outside || first == 0) && find_line (reading->result, row->line) == NULL)
        add_line (reading->result, row, is_outside ? PLAIT_LINE_SKIPPED : PLAIT_LINE_UNREAD);
    }

  return notes->is_whole;
}

static PlaitNode *
node_without_faults (PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  PlaitNode *node = plait_node_ref (plait_pipeline_find_node (pipeline, id));

  for (guint i = 0; i < problems->len; i++)
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (g_strcmp0 (problem->node, id) == 0 && problem->setting != NULL && problem->rival == NULL)
        plait_node_replace (&node, plait_node_with_setting (node, problem->setting, PLAIT_ABSENT));
    }

  return node;
}

gboolean
plait_node_has_first_lines (const PlaitNode *node)
{
  return node->type != NULL && node->type->reads_cells != NULL &&
         plait_config_find (&node->config, "header_row") != NULL;
}

static void
clear_line (gpointer line)
{
  g_ptr_array_unref (((PlaitFirstLine *) line)->cells);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const PlaitFirstLine *) a)->number, ((const PlaitFirstLine *) b)->number);
}

PlaitFirstLines *
plait_first_lines_read (PlaitPipeline *pipeline, const char *id, GCancellable *cancellable)
{
  g_return_val_if_fail (plait_pipeline_find_node (pipeline, id) != NULL, NULL);

  PlaitFirstLines *self = g_new0 (PlaitFirstLines, 1);
  g_autoptr (PlaitNode) node = node_without_faults (pipeline, id);
  g_autoptr (PlaitTableNotes) table = plait_table_notes_new ();
  g_autofree char *file = plait_node_dup_first_file (node, pipeline);
  Reading reading = { self, file, cancellable };

  self->lines = g_array_new (FALSE, FALSE, sizeof (PlaitFirstLine));
  self->kinds = g_array_new (FALSE, FALSE, sizeof (PlaitColumnKind));
  g_array_set_clear_func (self->lines, clear_line);
  if (!plait_node_has_first_lines (node))
    return self;

  read_table (&reading, node, table);

  gboolean is_whole = table->is_whole;

  for (guint i = 0; i < G_N_ELEMENTS (wider_settings) && !is_whole; i++)
    {
      g_autoptr (PlaitNode) wider = plait_node_with_settings (node, wider_settings[i]);

      is_whole = read_around (&reading, wider, table);
    }

  g_array_sort (self->lines, compare_lines);
  return self;
}

void
plait_first_lines_free (PlaitFirstLines *self)
{
  g_array_unref (self->lines);
  g_array_unref (self->kinds);
  g_free (self->sheet);
  g_free (self);
}

char *
plait_first_lines_dup_header_settings (const PlaitNode *node, guint64 number)
{
  gint64 last_row = plait_config_get_count (&node->config, "last_row", G_MAXINT64);

  return g_strdup_printf ("{\"header_row\":%" G_GUINT64_FORMAT "%s%s}", number,
                          plait_config_get_flag (&node->config, "header") ? "" : ",\"header\":null",
                          number < (guint64) last_row ? "" : ",\"last_row\":null");
}
