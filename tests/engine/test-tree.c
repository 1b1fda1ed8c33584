/* A tree that has been edited reads as the text that it would write does. */
#include "engine/record/build.h"
#include "engine/record/scan.h"
#include "engine/record/tree.h"

#define N_SEEDS 300
#define N_EDITS 200

/* Some records have so many members that the tree hashes them. */
static char *
make_name (GRand *rand, int n_names)
{
  static const char *const stems[] = { "k", "K", "é", "É", "", "k0.", "K0.k" };

  return g_strdup_printf ("%s%d", stems[g_rand_int_range (rand, 0, G_N_ELEMENTS (stems))],
                          g_rand_int_range (rand, 0, n_names));
}

static void
append_value (GString *out, GRand *rand, int n_names, guint depth)
{
  gboolean is_object = depth == 0 || g_rand_boolean (rand);

  if (depth > 1 || (depth > 0 && g_rand_int_range (rand, 0, 3) > 0))
    {
      g_string_append_printf (out, "%u", g_rand_int (rand));
      return;
    }

  g_string_append_c (out, is_object ? '{' : '[');
  for (int count = g_rand_int_range (rand, 0, 2 * n_names); count > 0; count--)
    {
      g_autofree char *name = make_name (rand, n_names);

      plait_build_comma (out);
      if (is_object && name[0] == 'k' && g_rand_boolean (rand))
        g_string_append_printf (out, "\"\\u006b%s\":", name + 1);
      else if (is_object)
        g_string_append_printf (out, "\"%s\":", name);
      append_value (out, rand, n_names, depth + 1);
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

static PlaitPath *
make_path (GRand *rand, int n_names)
{
  g_autofree char *outer = make_name (rand, n_names);
  g_autofree char *inner = g_rand_boolean (rand) ? make_name (rand, n_names) : NULL;
  g_autofree char *text = g_strjoin (".", outer, inner, NULL);
  PlaitPath *path = plait_path_parse (text, NULL);

  path->is_exact = g_rand_int_range (rand, 0, 4) == 0;
  return path;
}

static void
edit (PlaitTree *tree, PlaitTreeItem *item, GRand *rand, int n_names)
{
  PlaitTreeItem *parent = plait_tree_item_get_parent (item);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autofree char *name = make_name (rand, 2 * n_names);
  PlaitPathStep step = { plait_span_of_text (name), -1 };
  int choice = g_rand_int_range (rand, 0, 3);

  append_value (value, rand, n_names, 1);
  if (choice == 0)
    plait_tree_set_value (tree, item, plait_span_of_string (value));
  else if (choice == 1)
    plait_tree_remove (tree, item);
  else if (plait_tree_item_get_kind (parent) == PLAIT_KIND_ARRAY)
    plait_tree_add (tree, parent, NULL, PLAIT_ABSENT, plait_span_of_string (value));
  else if (plait_tree_find_child (tree, parent, &step, FALSE) == NULL)
    plait_tree_add (tree, parent, item, step.name, plait_span_of_string (value));
}

static void
test_reads_as_its_text (void)
{
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_found = 0;

  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) record = g_string_new (NULL);
      int n_names = seed % 3 == 0 ? 40 : 3;

      append_value (record, rand, n_names, 0);
      plait_tree_set_record (tree, plait_span_of_string (record));
      for (guint i = 0; i < N_EDITS; i++)
        {
          g_autoptr (PlaitPath) path = make_path (rand, n_names);
          PlaitSpan read = plait_tree_read (tree, path);

          plait_tree_append (tree, g_string_truncate (text, 0));

          PlaitSpan expected = plait_path_read (path, plait_span_of_string (text));

          g_assert_cmpmem (read.data, read.len, expected.data, expected.len);
          n_found += !plait_span_is_absent (read);
          if (!plait_span_is_absent (read))
            edit (tree, plait_tree_find (tree, path), rand, n_names);
        }

      g_autofree char *scanned = plait_scan_document (plait_span_of_string (text), NULL);

      g_assert_cmpstr (scanned, ==, text->str);
    }

  g_assert_cmpuint (n_found, >, N_SEEDS * N_EDITS / 20);
}

static void
test_tidying_keeps_the_record (void)
{
  g_autoptr (PlaitTree) tree = plait_tree_new ();
  g_autoptr (PlaitPath) path = plait_path_parse ("a.0", NULL);
  g_autofree char *digits = g_strnfill (100000, '1');
  g_autoptr (GString) text = g_string_new (NULL);

  plait_tree_set_record (tree, PLAIT_SPAN ("{\"a\":[0,1.10],\"b\":2}"));
  for (guint i = 0; i < 100; i++)
    {
      plait_tree_set_value (tree, plait_tree_find (tree, path), plait_span_of_text (digits));
      plait_tree_tidy (tree);
    }

  plait_tree_set_value (tree, plait_tree_find (tree, path), PLAIT_SPAN ("7"));
  plait_tree_append (tree, text);
  g_assert_cmpstr (text->str, ==, "{\"a\":[7,1.10],\"b\":2}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tree/reads-as-its-text", test_reads_as_its_text);
  g_test_add_func ("/tree/tidying-keeps-the-record", test_tidying_keeps_the_record);
  return g_test_run ();
}
