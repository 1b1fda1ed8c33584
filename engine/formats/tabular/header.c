#include "engine/formats/tabular/header.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/bytes.h"
#include "engine/formats/tabular/cell-values.h"
#include "engine/formats/tabular/table-notes.h"
#include "engine/record/json.h"
#include "engine/record/key-rules.h"

#define MAX_REPEAT_WARNINGS 10

static void
set_opening (PlaitHeader *header, PlaitHeaderColumn *column)
{
  static const char padding[PLAIT_BYTES_WIDTH];
  g_autoptr (GString) opening = g_string_new (",");

  if (plait_table_settings_have_names (header->settings))
    {
      plait_build_text (opening, plait_names_get (header->names, column->name));
      g_string_append_c (opening, ':');
    }

  column->opening.len = opening->len;
  g_string_append_len (opening, padding, sizeof padding);
  column->opening.data = g_string_chunk_insert_len (header->openings, opening->str,
                                                    (gssize) opening->len);
}

static guint
make_up_name (PlaitHeader *header, guint index)
{
  g_autofree char *name = plait_table_settings_have_names (header->settings)
                              ? g_strdup_printf ("column_%u", index + 1)
                              : g_strdup_printf ("%u", index);

  return plait_names_add_unique (header->names, plait_span_of_text (name), "_");
}

void
plait_header_widen (PlaitHeader *header, guint count)
{
  if (count > header->n_columns)
    header->columns = g_renew (PlaitHeaderColumn, header->columns, count);

  for (; header->n_columns < count; header->n_columns++)
    {
      PlaitHeaderColumn *column = &header->columns[header->n_columns];

      *column = (PlaitHeaderColumn){ .name = make_up_name (header, header->n_columns) };
      set_opening (header, column);
    }
}

void
plait_header_start_extra_cell (const PlaitHeader *header, guint column, GString *out)
{
  char name[sizeof "column_4294967295_4294967295"];

  if (!plait_table_settings_have_names (header->settings))
    {
      plait_build_comma (out);
      return;
    }

  g_snprintf (name, sizeof name, "column_%u", column + 1);
  for (guint i = 2; plait_names_find (header->names, plait_span_of_text (name)) != PLAIT_NO_NAME;
       i++)
    g_snprintf (name, sizeof name, "column_%u_%u", column + 1, i);
  plait_build_name (out, name);
}

static void
warn_of_repeat (PlaitReader *reader, guint64 line, PlaitSpan name, PlaitSpan numbered)
{
  g_autofree char *shown = plait_message_excerpt (name);
  g_autofree char *second = plait_message_excerpt (numbered);

  plait_reader_warn (
      reader, line,
      _ ("The header has “%s” more than once, so the second is called “%s”. A setting "
         "that names the one leaves the other alone."),
      shown, second);
}

/* The header's own names are added first, so that no generated name takes one of them. */
static void
name_columns (PlaitHeader *header, const PlaitSpan *cells, PlaitReader *reader, guint64 line)
{
  g_autofree guint *last_suffixes = g_new0 (guint, header->n_columns);
  guint n_warnings = 0;

  for (guint i = 0; i < header->n_columns; i++)
    {
      PlaitSpan name = plait_text_trim (cells[i]);

      header->columns[i].name = name.len > 0 ? plait_names_add (header->names, name)
                                             : PLAIT_NO_NAME;
      header->columns[i].is_named = name.len > 0;
    }

  for (guint i = 0; i < header->n_columns; i++)
    {
      PlaitHeaderColumn *column = &header->columns[i];

      if (column->name == PLAIT_NO_NAME)
        column->name = make_up_name (header, i);
      else if (last_suffixes[column->name] == 0)
        last_suffixes[column->name] = 1;
      else
        {
          PlaitSpan name = plait_text_trim (cells[i]);
          gboolean is_second = last_suffixes[column->name] == 1;

          column->name = plait_names_add_numbered (header->names, name, "_",
                                                   &last_suffixes[column->name]);
          if (is_second && n_warnings++ < MAX_REPEAT_WARNINGS)
            warn_of_repeat (reader, line, name, plait_names_get (header->names, column->name));
        }
      set_opening (header, column);
    }
}

PlaitHeader *
plait_header_new (PlaitReader *reader,
                  const PlaitTableSettings *settings,
                  GArray *cells,
                  guint64 line,
                  GError **error)
{
  PlaitHeader *header = g_new0 (PlaitHeader, 1);

  header->settings = settings;
  header->names = plait_names_new ();
  header->openings = g_string_chunk_new (1024);
  header->n_columns = cells->len;
  header->columns = g_new0 (PlaitHeaderColumn, cells->len);
  name_columns (header, (const PlaitSpan *) (gpointer) cells->data, reader, line);

  if (!plait_header_apply_rules (header, reader, line, error))
    g_clear_pointer (&header, plait_header_free);
  return header;
}

void
plait_header_free (PlaitHeader *header)
{
  plait_names_free (header->names);
  g_string_chunk_free (header->openings);
  g_free (header->columns);
  g_free (header);
}

static void
add_field (GString *model, const char *name)
{
  if (name == NULL)
    return;

  plait_build_name (model, name);
  g_string_append (model, PLAIT_UNKNOWN_LEAF);
}

static gboolean
was_surveyed (const PlaitHeaderColumn *column)
{
  return column->found_kind != PLAIT_COLUMN_UNKNOWN || column->found_text || column->found_nothing;
}

static void
add_column (const PlaitHeader *header, guint index, GString *shape)
{
  const PlaitHeaderColumn *column = &header->columns[index];

  plait_build_name_span (shape, plait_names_get (header->names, column->name));
  if (column->found_nothing && column->rule == NULL)
    g_string_append (shape, "null");
  else
    plait_column_type_append (plait_header_get_type (header, index), shape);
}

/* @shape lacks its closing brace. */
static PlaitColumns *
make_named_columns (const GString *shape, gboolean complete)
{
  g_autofree char *whole = g_strconcat (shape->str, "}", NULL);
  g_autoptr (GString) model = g_string_new ("{");

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (whole));
       plait_json_iter_next (&iter);)
    plait_build_member (model, iter.name, PLAIT_SPAN ("null"));
  return plait_columns_new (plait_span_of_string (g_string_append_c (model, '}')), complete);
}

void
plait_header_set_columns (const PlaitHeader *header,
                          PlaitReader *reader,
                          guint first,
                          guint end,
                          gboolean complete)
{
  gboolean has_names = plait_table_settings_have_names (header->settings);
  g_autoptr (GString) shape = g_string_new ("{");
  g_autoptr (GString) others = g_string_new (NULL);

  plait_table_notes_set_kinds (reader->request.table_notes, header);
  for (guint i = first; i < end; i++)
    add_column (header, i, shape);
  add_field (shape, reader->sheet_field);
  add_field (shape, reader->file_field);
  reader->columns = has_names ? make_named_columns (shape, complete)
                              : plait_columns_new_of_types (PLAIT_NO_TYPES);

  for (guint i = 0; i < header->n_columns; i++)
    if ((i < first || i >= end) && was_surveyed (&header->columns[i]))
      add_column (header, i, shape);

  g_string_append_c (shape, '}');
  plait_column_type_append (plait_header_get_type (header, header->n_columns), others);
  plait_columns_set_types (
      reader->columns,
      (PlaitTypes){ plait_span_of_string (shape), g_intern_string (others->str), !has_names });
}

PlaitCut
plait_reader_refuse_header_row (const PlaitReader *reader, guint64 line, GError **error)
{
  return plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line,
                                 _ ("There is nothing here or further on. Correct ‘header_row’."));
}

PlaitCut
plait_reader_refuse_wide_table (const PlaitReader *reader, guint64 line, GError **error)
{
  return plait_reader_set_error (
      reader, error, PLAIT_ERROR_LIMIT, line,
      _ ("The table has more than the limit of %d columns. Check the format and the separator."),
      PLAIT_MAX_COLUMNS);
}
