/* Reads a list of paths and follows each, and spells the whole input as one name. */
#include "engine/record/path.h"
#include "tests/fuzz/fuzz.h"

#define RECORD "{\"a\":{\"b\":[1,{\"c\":null}],\"B\":2},\"a.x\":3,\"\\u00c9\":4,\"\":[[]]}"

static void
follow (const char *text)
{
  g_autoptr (PlaitPath) path = plait_path_parse (text, NULL);
  PlaitSpan value = path != NULL ? plait_path_read (path, PLAIT_SPAN (RECORD)) : PLAIT_ABSENT;

  if (!plait_span_is_absent (value))
    plait_fuzz_check_value (value);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) data, (gssize) size);
  g_auto (GStrv) list = plait_path_split_list (text);
  g_autofree char *quoted = plait_path_quote_name (text);
  g_autoptr (PlaitPath) name = plait_path_parse (quoted, NULL);

  for (guint i = 0; list[i] != NULL; i++)
    follow (list[i]);

  g_assert_nonnull (name);
  g_assert_cmpuint (name->n_steps, ==, 1);
  g_assert_cmpstr (name->steps[0].name.data, ==, text);
  return 0;
}
