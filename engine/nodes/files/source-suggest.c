#include "engine/nodes/files/source-suggest.h"

#include "engine/base/limits.h"
#include "engine/formats/json-arrays.h"
#include "engine/formats/xlsx-book.h"
#include "engine/pipeline/config.h"

/* NULL if there is nothing that can be read without taking it from someone else. */
static PlaitInput *
open_data (const PlaitConfig *config, const char *file)
{
  g_autofree char *text = plait_config_dup_text (config, "text");
  g_autofree char *encoding = plait_config_dup_text (config, "encoding");
  guint64 size;

  if (text != NULL)
    return plait_input_new_for_text (plait_span_of_text (text));
  if (file == NULL || plait_input_is_live (file, &size))
    return NULL;
  return plait_input_open (file, encoding, NULL);
}

GStrv
plait_source_suggest_arrays (const PlaitConfig *config, const char *file)
{
  g_autoptr (PlaitInput) input = open_data (config, file);

  return input != NULL ? plait_json_find_arrays (input) : NULL;
}

GStrv
plait_source_suggest_sheets (const PlaitConfig *config, const char *file)
{
  g_autoptr (PlaitInput) input = open_data (config, file);
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (PlaitXlsxBook) book = NULL;

  if (input != NULL && plait_input_read_up_to (input, PLAIT_MAX_RECORD_BYTES, bytes, NULL))
    book = plait_xlsx_book_open (plait_span_of_string (bytes), NULL);
  return book != NULL ? g_strdupv ((GStrv) book->sheet_names->pdata) : NULL;
}
