#include "tests/support/ods.h"

#include "engine/formats/reader.h"
#include "engine/nodes/files/source.h"
#include "engine/record/json.h"
#include "tests/support/reading.h"

static char *
add_format (const char *settings)
{
  char *json = g_strdup_printf ("{'format':'ods'%s%s}", *settings != '\0' ? "," : "", settings);

  return g_strdelimit (json, "'", '"');
}

static PlaitSpan
get_span (GBytes *bytes)
{
  return (PlaitSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

char *
plait_read_ods (const PlaitOdsParts *parts, const char *settings)
{
  g_autoptr (GBytes) packed = plait_ods_pack (parts);
  g_autofree char *json = add_format (settings);

  return plait_read_bytes (get_span (packed), json, NULL);
}

static char *
describe_columns (const PlaitColumns *columns)
{
  static const char *const kinds[] = { "unknown", "untyped", "text", "number", "date", "boolean" };
  g_autoptr (PlaitNames) names = plait_names_new ();
  GString *text = g_string_new (NULL);

  plait_names_add_members (names, columns->model, text);
  g_string_truncate (text, 0);
  for (guint i = 0; i < plait_names_get_count (names); i++)
    {
      PlaitSpan name = plait_names_get (names, i);
      PlaitColumnType type =
          plait_column_type_parse (plait_json_member (columns->types.shape, name));

      g_string_append_printf (text, "%s %s %s\n", name.data, kinds[type.kind],
                              type.format != NULL ? type.format : "General");
    }

  return g_string_free (text, FALSE);
}

char *
plait_read_ods_columns (const PlaitOdsParts *parts, const char *settings)
{
  g_autoptr (GBytes) packed = plait_ods_pack (parts);
  g_autofree char *json = add_format (settings);
  PlaitConfig config = { plait_node_type_get_settings (&plait_source_type),
                         .json = plait_span_of_text (json) };
  g_autoptr (PlaitReader) reader = plait_reader_new (plait_input_new_for_text (get_span (packed)),
                                                     NULL, &config, (PlaitReadRequest){ 0 });

  while (reader->columns == NULL)
    {
      g_autoptr (PlaitChunk) chunk = NULL;

      g_assert_cmpint (plait_reader_next (reader, &chunk, NULL), ==, PLAIT_READ_SOME);
      g_assert_null (chunk);
    }

  return describe_columns (reader->columns);
}
