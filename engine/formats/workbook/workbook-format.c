#include "engine/formats/workbook/workbook-format.h"

#include "engine/formats/tabular/table-settings.h"
#include "engine/formats/workbook/sheet-choice.h"

const PlaitSignature plait_workbook_signature = {
  .starts = { PLAIT_MAGIC ("PK\x03\x04") },
  .message =
      N_ ("This is a workbook or a zip archive. Set ‘format’ to ‘xlsx’, or unpack it first."),
};

void
plait_workbook_check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  plait_table_settings_check (config, check);
  if (plait_config_is_set (config, "text") && !plait_config_is_set (config, "path"))
    plait_node_check_add (
        check, "format", "%s",
        _ ("A workbook cannot be given as ‘text’. Set ‘path’, or another ‘format’."));
}

PlaitWorkbook *
plait_workbook_open (PlaitSpan bytes, const PlaitWorkbookType *expected, GError **error)
{
  PlaitWorkbook *book = expected != NULL ? expected->open (bytes, error) : NULL;

  for (const PlaitFormat *const *format = plait_formats (); book == NULL && *format != NULL;
       format++)
    if ((*format)->workbook != NULL && (*format)->workbook != expected)
      book = (*format)->workbook->open (bytes, NULL);

  if (book != NULL)
    g_clear_error (error);
  return book;
}

void
plait_workbook_free (PlaitWorkbook *book)
{
  book->type->free (book);
}

PlaitRead
plait_workbook_load (PlaitWorkbook *book, GError **error)
{
  return book->type->load != NULL ? book->type->load (book, error) : PLAIT_READ_END;
}

static GStrv
list_names (PlaitInput *input, GStrv (*dup_names) (const PlaitWorkbook *book))
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (PlaitWorkbook) book = NULL;

  if (plait_input_read_up_to (input, PLAIT_MAX_RECORD_BYTES, bytes, NULL))
    book = plait_workbook_open (plait_span_of_string (bytes), NULL, NULL);

  PlaitRead result = book != NULL ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
  while (result == PLAIT_READ_SOME)
    result = plait_workbook_load (book, NULL);
  return result == PLAIT_READ_END ? dup_names (book) : NULL;
}

GStrv
plait_workbook_list_sheets (PlaitInput *input)
{
  return list_names (input, plait_workbook_dup_sheet_names);
}

GStrv
plait_workbook_list_areas (PlaitInput *input)
{
  return list_names (input, plait_workbook_dup_area_names);
}
