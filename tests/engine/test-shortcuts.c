/* Holds each of this processor's shortcuts against the portable code, on seeded JSON that is sound
 * and on the same with bytes changed. */
#include "engine/record/json.h"
#include "engine/record/scan.h"
#include "engine/record/slicer.h"

#define N_ROUNDS 30000

#define PICK(list) ((list)[g_test_rand_int_range (0, G_N_ELEMENTS (list))])

static const char *const names[] = {
  "id", "i", "idx", "id:", ",", "", "a{", "name", "é", "a\":\"b"
};
static const PlaitShortcuts *shortcuts;

typedef struct
{
  GString *text;
  gboolean has_spaces;
  gboolean has_escapes;
} Writer;

static void
write_space (Writer *writer)
{
  static const char *const spaces[] = { "", "", " ", "\t", "\r\n", "\n                          " };

  while (writer->has_spaces && g_test_rand_int_range (0, 3) == 0)
    g_string_append (writer->text, PICK (spaces));
}

static void
write_text (Writer *writer)
{
  static const char *const pieces[] = {
    "a", "id", " ", ":", ",", "{", "]", "}", "0", "é", "東京", "😀", "some more words"
  };
  static const char *const escapes[] = { "\\\\", "\\\"", "\\n", "\\u0069", "\\uD83D", "\\/" };

  g_string_append_c (writer->text, '"');
  while (g_test_rand_int_range (0, 4) > 0)
    g_string_append (writer->text,
                     writer->has_escapes && g_test_rand_bit () ? PICK (escapes) : PICK (pieces));
  g_string_append_c (writer->text, '"');
}

static void write_value (Writer *writer, guint depth);

static void
write_container (Writer *writer, gboolean is_object, guint depth)
{
  int count = g_test_rand_int_range (0, depth == 0 ? 12 : 4);

  g_string_append_c (writer->text, is_object ? '{' : '[');
  for (int i = 0; i < count; i++)
    {
      g_string_append (writer->text, i > 0 ? "," : "");
      write_space (writer);
      if (is_object && g_test_rand_int_range (0, 4) == 0)
        write_text (writer);
      else if (is_object)
        g_string_append_printf (writer->text, "\"%s\"", names[g_test_rand_int_range (0, 9)]);
      write_space (writer);
      g_string_append (writer->text, is_object ? ":" : "");
      write_value (writer, depth + 1);
    }

  write_space (writer);
  g_string_append_c (writer->text, is_object ? '}' : ']');
}

static void
write_value (Writer *writer, guint depth)
{
  static const char *const scalars[] = { "0",     "7",      "-0",
                                         "-12",   "10.50",  "0.5e-3",
                                         "1E+20", "-0.0e0", "12345678901234567890123",
                                         "true",  "false",  "null" };
  int kind = g_test_rand_int_range (0, depth < 5 ? 8 : 6);

  write_space (writer);
  if (kind < 3)
    g_string_append (writer->text, PICK (scalars));
  else if (kind < 6)
    write_text (writer);
  else
    write_container (writer, kind == 6, depth);
  write_space (writer);
}

static GString *
make_json (gboolean is_object, gboolean has_spaces)
{
  Writer writer = { g_string_new (NULL), has_spaces, g_test_rand_int_range (0, 4) == 0 };

  write_container (&writer, is_object, 0);
  return writer.text;
}

static void
damage (GString *text)
{
  static const char bytes[] = "\"\\{}[],: \n\x01\x7f\x80\xc3\xed\xff"
                              "019.-+eEutn";
  gssize place = g_test_rand_int_range (0, (int) text->len);

  if (g_test_rand_bit ())
    g_string_erase (text, place, 1);
  if (g_test_rand_bit ())
    g_string_insert_c (text, place, PICK (bytes));
}

/* The text is followed by more that looks like JSON, and then by nothing that may be read. */
static void
check_scan (const GString *text, gsize length)
{
  g_autofree char *padded = g_malloc (length + PLAIT_SCAN_PADDING);
  g_autoptr (GString) expected = g_string_new ("before");
  g_autoptr (GString) found = g_string_new ("before");
  PlaitScan scan = { .at = padded, .end = padded + length };

  memset (padded, PICK ("}]\"0"), length + PLAIT_SCAN_PADDING);
  memcpy (padded, text->str, MIN (text->len, length + PLAIT_SCAN_PADDING));

  const char *after = shortcuts->scan ((PlaitSpan){ padded, length }, found);

  if (length > 0 && (*padded == '{' || *padded == '[') &&
      plait_scan_value (&scan, expected) == PLAIT_SCAN_OK)
    g_assert_true (after == scan.at);
  else
    g_assert_null (after);
  g_assert_cmpstr (found->str, ==, expected->str);
  g_assert_cmpuint (found->len, ==, expected->len);
}

static void
test_scan (void)
{
  for (guint round = 0; round < N_ROUNDS * (g_test_thorough () ? 100 : 1); round++)
    {
      g_autoptr (GString) text = make_json (g_test_rand_bit (), g_test_rand_bit ());

      check_scan (text, text->len);
      check_scan (text, (gsize) g_test_rand_int_range (0, (int) text->len));
      for (guint i = 0; i < 3 && text->len > 0; i++)
        {
          damage (text);
          check_scan (text, text->len);
        }
    }
}

/* Its stack of brackets is one word. */
static void
test_scan_depth (void)
{
  for (gsize depth = 60; depth < 140; depth++)
    {
      g_autofree char *text = g_malloc0 (2 * depth + PLAIT_SCAN_PADDING);
      g_autoptr (GString) out = g_string_new (NULL);

      memset (text, '[', depth);
      memset (text + depth, ']', depth);
      g_assert_true (shortcuts->scan ((PlaitSpan){ text, 2 * depth }, out) ==
                     (depth < 64 ? text + 2 * depth : NULL));
    }
}

static void
test_find_member (void)
{
  guint n_found = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GString) text = make_json (TRUE, FALSE);
      g_autofree char *exact = g_memdup2 (text->str, text->len);
      PlaitSpan object = { exact, text->len };
      PlaitSpan name = plait_span_of_text (PICK (names));
      const char *value;

      if (!shortcuts->find_member (object, name, &value))
        continue;

      g_assert_true (value == plait_json_member (object, name).data);
      n_found += value != NULL;
    }

  g_assert_cmpuint (n_found, >, N_ROUNDS / 50);
}

static void
test_split (void)
{
  guint n_split = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GString) text = make_json (TRUE, FALSE);
      g_autofree char *exact = g_memdup2 (text->str, text->len);
      PlaitJsonIter iter = plait_json_iter ((PlaitSpan){ exact, text->len });
      const char *ends[40];
      guint count = shortcuts->split ((PlaitSpan){ exact, text->len }, ends, G_N_ELEMENTS (ends));

      for (guint i = 0; i < count; i++)
        g_assert_true (plait_json_iter_next (&iter) && plait_span_end (iter.value) == ends[i]);
      g_assert_true (count == 0 || !plait_json_iter_next (&iter));
      n_split += count > 0;
    }

  g_assert_cmpuint (n_split, >, N_ROUNDS / 4);
}

static void
test_slicer (void)
{
  static const struct
  {
    const char *object;
    gboolean has_same_names;
  } steps[] = {
    { "{\"id\":1,\"b\":[1,2]}", FALSE },
    { "{\"id\":\"x,\",\"b\":{}}", TRUE },
    { "{\"i\":1,\"b\":2}", FALSE },
    { "{\"id\":1,\"b\":2}", FALSE },
    { "{\"b\":2,\"id\":1}", FALSE },
    { "{\"b\":2}", FALSE },
    { "{}", FALSE },
    { "{}", TRUE },
  };
  g_autoptr (PlaitSlicer) slicer = plait_slicer_new ();

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      PlaitSpan object = plait_span_of_text (steps[i].object);
      PlaitJsonIter iter = plait_json_iter (object);

      plait_slicer_split (slicer, object);
      g_assert_cmpint (slicer->has_same_names, ==, steps[i].has_same_names);
      g_assert_cmpuint (slicer->n_members, ==, plait_json_count (object));
      for (guint j = 0; plait_json_iter_next (&iter); j++)
        {
          g_assert_true (plait_span_equal (plait_slicer_get_name (slicer, j), iter.name));
          g_assert_true (plait_span_equal (plait_slicer_get_value (slicer, j), iter.value));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  shortcuts = g_steal_pointer (&plait_shortcuts);

  g_test_add_func ("/shortcuts/slicer", test_slicer);
  if (shortcuts != NULL)
    {
      g_test_add_func ("/shortcuts/scan", test_scan);
      g_test_add_func ("/shortcuts/scan-depth", test_scan_depth);
      g_test_add_func ("/shortcuts/find-member", test_find_member);
      g_test_add_func ("/shortcuts/split", test_split);
    }

  return g_test_run ();
}
