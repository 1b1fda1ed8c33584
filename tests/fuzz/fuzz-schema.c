/* Reads an array whose first element is a JSON Schema, and checks the others against that. */
#include "engine/record/json.h"
#include "engine/record/scan.h"
#include "engine/schema/schema.h"
#include "tests/fuzz/fuzz.h"

static void
check_records (const PlaitSchema *schema, PlaitJsonIter *records)
{
  g_autoptr (PlaitSchemaChecker) checker = plait_schema_checker_new (schema);
  g_autoptr (GString) message = g_string_new (NULL);

  while (plait_json_iter_next (records))
    if (!plait_schema_checker_accepts (checker, records->value))
      {
        plait_schema_checker_explain (checker, records->value, g_string_truncate (message, 0));
        g_assert_true (message->len > 0 && g_utf8_validate_len (message->str, message->len, NULL));
      }

  g_ptr_array_unref (plait_schema_list_warnings (schema));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *json = plait_scan_document ((PlaitSpan){ (const char *) data, size }, NULL);
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (json));
  g_autoptr (PlaitSchema) schema = plait_json_iter_next (&iter)
                                       ? plait_schema_compile (iter.value, NULL)
                                       : NULL;

  if (schema != NULL)
    check_records (schema, &iter);
  return 0;
}
