#include "engine/formats/tabular/header.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/formats/bytes.h"
#include "engine/record/key-rules.h"
#include "engine/record/spelled-number.h"
#include "engine/record/tree.h"

#define NEAREST_NAMES 5
#define MAX_REPEAT_WARNINGS 10

static void
set_opening (PlaitHeader *header, PlaitHeaderColumn *column)
{
  static const char padding[PLAIT_BYTES_WIDTH];
  g_autoptr (GString) opening = g_string_new (",");

  if (header->settings->header)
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
  g_autofree char *name = header->settings->header ? g_strdup_printf ("column_%u", index + 1)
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

/* A record of column numbers, in which a path finds its column as it would find a value. */
static char *
make_index (const PlaitHeader *header)
{
  GString *index = g_string_new ("{");

  for (guint i = 0; i < header->n_columns; i++)
    {
      plait_build_comma (index);
      plait_build_text (index, plait_names_get (header->names, header->columns[i].name));
      g_string_append_printf (index, ":%u", i);
    }

  return g_string_free (g_string_append_c (index, '}'), FALSE);
}

static char *
describe_missing_column (const PlaitHeader *header, const PlaitPath *path)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (path->text));
  g_auto (GStrv) names = plait_names_dup_list (header->names);

  if (!header->settings->header)
    return g_strdup_printf (
        _ ("Without a header there is no column “%s”. List ‘numbers’ by position, from 0."), shown);

  g_auto (GStrv) nearest = plait_suggest_nearest (path->whole_name, (const char *const *) names,
                                                  NEAREST_NAMES);
  g_autofree char *list = plait_message_list ((const char *const *) nearest);
  return g_strdup_printf (_ ("There is no column “%s”. Correct ‘numbers’; the nearest are %s."),
                          shown, list);
}

static gboolean
mark_numbers (PlaitHeader *header, PlaitReader *reader, guint64 line, GError **error)
{
  GPtrArray *paths = header->settings->numbers;
  g_autoptr (PlaitTree) tree = plait_tree_new ();

  for (guint i = 0; i < paths->len && !header->settings->header; i++)
    {
      const PlaitPath *path = g_ptr_array_index (paths, i);

      plait_header_widen (header, (guint) MIN (path->steps[0].index + 1, PLAIT_MAX_COLUMNS));
    }

  g_autofree char *index = make_index (header);
  plait_tree_set_record (tree, plait_span_of_text (index));
  for (guint i = 0; i < paths->len; i++)
    {
      PlaitSpan found = plait_tree_read (tree, g_ptr_array_index (paths, i));

      if (!plait_span_is_absent (found))
        {
          header->columns[g_ascii_strtoull (found.data, NULL, 10)].is_number = TRUE;
          continue;
        }

      g_autofree char *cause = describe_missing_column (header, g_ptr_array_index (paths, i));
      if (!reader->request.is_one_of_many)
        {
          plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line, "%s", cause);
          return FALSE;
        }
      plait_reader_warn (reader, line, "%s", cause);
    }

  return TRUE;
}

/* A row of headings above the real header names only a few of the columns. */
static void
warn_if_mostly_unnamed (PlaitReader *reader, const PlaitSpan *cells, guint count, guint64 line)
{
  guint named = 0;
  guint unnamed = 0;
  gboolean has_gap = FALSE;

  for (guint i = 0; i < count; i++)
    {
      gboolean has_name = plait_text_trim (cells[i]).len > 0;

      has_gap |= has_name && unnamed > 0;
      unnamed += !has_name && named > 0;
      named += has_name;
    }

  if (has_gap ? 2 * unnamed >= named : unnamed > 1 && unnamed >= named)
    plait_reader_warn (
        reader, line,
        _ ("This is taken as the header, but it leaves columns without a name. Set ‘header_row’ "
           "to choose."));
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
  if (settings->header_row == 0)
    warn_if_mostly_unnamed (reader, (const PlaitSpan *) (gpointer) cells->data, cells->len, line);

  if (!mark_numbers (header, reader, line, error))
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

void
plait_header_set_columns (const PlaitHeader *header,
                          PlaitReader *reader,
                          guint first,
                          gboolean complete)
{
  g_autoptr (GString) model = g_string_new ("{");

  for (guint i = first; i < header->n_columns; i++)
    {
      plait_build_element (model, plait_header_get_lead (header, i));
      g_string_append (model, "null");
    }

  if (reader->file_field != NULL)
    {
      plait_build_name (model, reader->file_field);
      g_string_append (model, "null");
    }

  g_string_append_c (model, '}');
  reader->columns = plait_columns_new (plait_span_of_string (model), complete);
}

gboolean
plait_header_is_null (const PlaitHeader *header, PlaitSpan text)
{
  for (char **value = header->settings->null_values; *value != NULL; value++)
    if (plait_span_equal (text, plait_span_of_text (*value)))
      return TRUE;

  return FALSE;
}

gboolean
plait_header_append_cell (const PlaitHeader *header, guint column, PlaitSpan text, GString *out)
{
  gboolean is_number = column < header->n_columns && header->columns[column].is_number;

  if (plait_header_is_null (header, text) || (is_number && plait_text_trim (text).len == 0))
    plait_append (out, PLAIT_SPAN ("null"));
  else if (is_number)
    return plait_spelled_number_append (text, header->settings->decimal_mark, out);
  else
    plait_build_text (out, text);
  return TRUE;
}

char *
plait_header_describe_bad_number (const PlaitHeader *header, guint column, PlaitSpan text)
{
  g_autofree char *value = plait_message_excerpt (text);
  g_autofree char *name =
      plait_message_excerpt (plait_names_get (header->names, header->columns[column].name));

  return g_strdup_printf (
      _ ("“%s” in column “%s” is not a number with the decimal mark “%c”. Correct it, set "
         "‘decimal_mark’, or list it in ‘null_values’."),
      value, name, header->settings->decimal_mark);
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
