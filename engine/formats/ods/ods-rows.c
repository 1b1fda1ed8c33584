#include "engine/formats/ods/ods-rows.h"

#include <gio/gio.h>

/* A block ends once it has this many bytes, or cells with their repeats. */
#define BLOCK_BYTES ((gsize) 128 << 10)
#define BLOCK_CELLS 8192

#define FASTEST_LEVEL 1

/* In a block, each of these is followed by its cells, and each cell by its value. */
typedef struct
{
  guint32 line;
  guint32 count;
  guint32 is_hidden;
  guint32 length; /* Of its cells. */
} StoredRow;

typedef struct
{
  const char *format;
  guint16 column;
  guint16 count;
  guint32 length : 30;
  guint32 type : 2;
} StoredCell;

PlaitOdsRows *
plait_ods_rows_new (void)
{
  PlaitOdsRows *rows = g_new0 (PlaitOdsRows, 1);

  rows->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  rows->merged_areas = g_array_new (FALSE, FALSE, sizeof (PlaitArea));
  rows->block = g_string_new (NULL);
  rows->row = g_string_new (NULL);
  return rows;
}

static void
free_string (GString *string)
{
  g_string_free (string, TRUE);
}

void
plait_ods_rows_free (PlaitOdsRows *rows)
{
  g_ptr_array_unref (rows->blocks);
  g_array_unref (rows->merged_areas);
  g_clear_pointer (&rows->block, free_string);
  g_clear_pointer (&rows->row, free_string);
  g_free (rows);
}

/* Takes over @converter. From memory to memory, nothing can fail. */
static GBytes *
convert (gpointer converter, PlaitSpan bytes)
{
  g_autoptr (GConverter) owned = converter;
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, owned);

  g_output_stream_write_all (stream, bytes.data, bytes.len, NULL, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static void
end_block (PlaitOdsRows *rows)
{
  if (rows->block->len > 0)
    g_ptr_array_add (rows->blocks,
                     convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW, FASTEST_LEVEL),
                              plait_span_of_string (rows->block)));
  g_string_truncate (rows->block, 0);
  rows->n_block_cells = 0;
}

void
plait_ods_rows_add_cell (PlaitOdsRows *rows, const PlaitFilledCell *cell, guint count)
{
  StoredCell stored = { cell->format, (guint16) cell->column, (guint16) count,
                        (guint32) cell->value.len, cell->type };

  plait_append (rows->row, (PlaitSpan){ (const char *) &stored, sizeof stored });
  plait_append (rows->row, cell->value);
  rows->n_row_cells += count;
}

void
plait_ods_rows_end_row (PlaitOdsRows *rows, guint line, guint count, gboolean is_hidden)
{
  while (rows->n_row_cells > 0 && count > 0)
    {
      StoredRow stored = { line, MIN (count, BLOCK_CELLS / rows->n_row_cells + 1),
                           (guint32) is_hidden, (guint32) rows->row->len };

      plait_append (rows->block, (PlaitSpan){ (const char *) &stored, sizeof stored });
      plait_append (rows->block, plait_span_of_string (rows->row));
      rows->n_block_cells += (gsize) stored.count * rows->n_row_cells;
      if (rows->block->len >= BLOCK_BYTES || rows->n_block_cells >= BLOCK_CELLS)
        end_block (rows);

      line += stored.count;
      count -= stored.count;
    }

  g_string_truncate (rows->row, 0);
  rows->n_row_cells = 0;
}

void
plait_ods_rows_finish (PlaitOdsRows *rows)
{
  end_block (rows);
  g_clear_pointer (&rows->block, free_string);
  g_clear_pointer (&rows->row, free_string);
}

/* Returns how many of its formulas in @wanted have no result. */
static guint
decode_row (PlaitSpan cells, guint line, const PlaitArea *wanted, PlaitCellRows *rows)
{
  guint n_uncalculated = 0;
  StoredCell stored;

  for (const char *at = cells.data; at < plait_span_end (cells); at += stored.length)
    {
      memcpy (&stored, at, sizeof stored);
      at += sizeof stored;

      PlaitFilledCell cell = { .type = stored.type,
                               .value = { at, stored.length },
                               .format = stored.format };
      for (cell.column = stored.column; cell.column < (guint) stored.column + stored.count;
           cell.column++)
        if (stored.length > 0)
          plait_cell_rows_add_cell (rows, cell);
        else if (plait_area_holds (wanted, line, cell.column))
          n_uncalculated++;
    }

  return n_uncalculated;
}

void
plait_ods_block_decode (GBytes *block,
                        const PlaitArea *wanted,
                        PlaitCellRows *rows,
                        PlaitSheetNotes *notes)
{
  g_autoptr (GBytes) unpacked =
      convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_RAW),
               (PlaitSpan){ g_bytes_get_data (block, NULL), g_bytes_get_size (block) });
  PlaitSpan text = plait_cell_rows_keep_text (
      rows, (PlaitSpan){ g_bytes_get_data (unpacked, NULL), g_bytes_get_size (unpacked) });
  StoredRow stored;

  for (const char *at = text.data; at < plait_span_end (text) && !plait_cell_rows_has_enough (rows);
       at += stored.length)
    {
      memcpy (&stored, at, sizeof stored);
      at += sizeof stored;

      for (guint line = stored.line; line < stored.line + stored.count; line++)
        {
          notes->n_uncalculated += decode_row ((PlaitSpan){ at, stored.length }, line, wanted,
                                               rows);

          PlaitCellRow *row = plait_cell_rows_end_row (rows, line);
          if (row != NULL)
            row->is_hidden = stored.is_hidden != 0;
        }
    }
}
