/* A pipeline that is zoomed to fit, as it was built and after Tidy. */

#include <math.h>

#include "tests/ui/graph-fixture.h"
#include "ui/graph/arrange.h"
#include "ui/graph/overview.h"

/* The canvas of a new window, and what of that a fitted scene may fill. */
static const graphene_size_t view = { 1026, 402 };
static const graphene_size_t room = { 970, 346 };

static const char *const names[] = {
  "orders-2026-01",     "Transform", "Remove Duplicates", "Sort 2", "customer_accounts",
  "Keep paid invoices", "Filter",
};

/* About those of DejaVu Sans, which is a wide font. */
static float
get_width (gunichar character, gpointer data)
{
  return character < 128 && strchr (" -fijlrt", (int) character) != NULL ? 4 : 7;
}

static const PlaitFontWidths font = { get_width, NULL };

typedef struct
{
  int n_nodes;
  int length; /* Of each row. */
  int fork; /* The column of the first row that feeds the later rows, or -1 if they have sources. */
} Shape;

static PlaitScene *
build (Shape shape, const char *frames)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GString) layout = g_string_new ("{'nodes':{");

  for (int i = 0; i < shape.n_nodes; i++)
    {
      int row = i / shape.length;
      int column = i % shape.length;
      int feeder = column > 0 ? i - 1 : row > 0 ? shape.fork : -1;
      const char *comma = i > 0 ? "," : "";

      g_string_append_printf (nodes, "%s{'id':'n%d','label':'%s',", comma, i,
                              names[(guint) i % G_N_ELEMENTS (names)]);
      if (feeder < 0)
        g_string_append (nodes, "'type':'source'}");
      else
        g_string_append_printf (nodes, "'type':'filter','inputs':{'in':'n%d'}}", feeder);
      g_string_append_printf (layout, "%s'n%d':[%d,%d]", comma, i,
                              (column + (row > 0 ? shape.fork + 1 : 0)) * PLAIT_COLUMN_PITCH,
                              row * 160);
    }

  g_string_append_printf (layout, "},'frames':[%s]}", frames);
  return plait_graph_load_in ("/job", nodes->str, layout->str);
}

static PlaitScene *
tidy (const PlaitScene *scene)
{
  g_autoptr (PlaitChange) change = plait_change_new (scene->pipeline);

  plait_arrange_all (change, scene);
  return plait_graph_finish (change);
}

static PlaitOverview *
fit (const PlaitScene *scene)
{
  graphene_size_t size = plait_scene_get_bounds (scene).size;

  return plait_overview_new (scene, fminf (room.width / size.width, room.height / size.height),
                             view, &font);
}

static char *
without_spaces (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \n", -1);

  return g_strjoinv ("", words);
}

static void
assert_all_readable (const PlaitScene *scene)
{
  g_autoptr (PlaitOverview) overview = fit (scene);

  for (guint i = 0; i < scene->n_cards; i++)
    {
      const PlaitChip *chip = &overview->chips[i];
      g_autofree char *shown = without_spaces (chip->name != NULL ? chip->name : "");
      g_autofree char *wanted = without_spaces (scene->cards[i].text);
      graphene_point_t middle;

      g_assert_cmpstr (shown, ==, wanted);
      g_assert_cmpfloat (chip->box.size.width, >=, PLAIT_CHIP_WITH_STATE);
      graphene_rect_get_center (&chip->name_box, &middle);
      g_assert_true (plait_overview_find_card (overview, middle) == &scene->cards[i]);

      for (guint j = 0; j < scene->n_cards; j++)
        if (j != i)
          {
            g_assert_false (graphene_rect_intersection (&chip->box, &overview->chips[j].box, NULL));
            g_assert_false (plait_rects_meet (&chip->name_box, &overview->chips[j].box));
            g_assert_false (plait_rects_meet (&chip->name_box, &overview->chips[j].name_box));
          }
    }
}

static void
test_25_names_can_be_read (void)
{
  static const Shape shapes[] = {
    { 25, 25, -1 }, { 25, 20, 6 }, { 25, 13, 3 }, { 25, 13, -1 }, { 25, 9, 1 },
    { 25, 9, -1 },  { 25, 7, 6 },  { 25, 5, -1 }, { 25, 3, -1 },  { 25, 2, -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (PlaitScene) built = build (shapes[i], "");
      g_autoptr (PlaitScene) tidied = tidy (built);

      g_test_message ("Rows of %d from column %d", shapes[i].length, shapes[i].fork);
      assert_all_readable (built);
      plait_assert_no_overlap (tidied);
      assert_all_readable (tidied);
    }
}

static void
test_1000_cards_keep_their_icons (void)
{
  g_autoptr (PlaitScene) scene = build ((Shape){ 1000, 40, -1 }, "");
  g_autoptr (PlaitOverview) overview = fit (scene);

  for (guint i = 0; i < scene->n_cards; i++)
    g_assert_cmpfloat (overview->chips[i].box.size.height, >=, PLAIT_CHIP_WITH_ICON);
}

static void
check_rows (int n_nodes, const char *frames, const char *wanted)
{
  g_autoptr (PlaitScene) built = build ((Shape){ n_nodes, n_nodes, -1 }, frames);
  g_autoptr (PlaitScene) scene = tidy (built);
  g_autoptr (GString) starts = g_string_new (NULL);

  for (int i = 0; i < n_nodes; i++)
    if (scene->cards[i].bounds.origin.x == 0)
      g_string_append_printf (starts, "%d ", i);
  g_assert_cmpstr (starts->str, ==, wanted);
}

static void
test_tidy_folds_a_chain (void)
{
  check_rows (8, "", "0 ");
  check_rows (25, "", "0 7 14 21 ");
  check_rows (14, "{'nodes':['n3','n4','n5','n6','n7']}", "0 3 9 ");
}

static void
check_wrap (const char *text, PlaitWrapLimits limits, const char *wanted)
{
  graphene_size_t size;
  g_autofree char *lines = plait_wrap (&font, text, limits, &size);

  g_assert_cmpstr (lines, ==, wanted);
}

static void
test_wrap (void)
{
  check_wrap ("aaa bbb", (PlaitWrapLimits){ 46, 1, FALSE }, "aaa bbb");
  check_wrap ("aaa bbb", (PlaitWrapLimits){ 45, 1, FALSE }, NULL);
  check_wrap ("aa_bb-1.5", (PlaitWrapLimits){ 21, 3, FALSE }, "aa_\nbb-\n1.5");
  check_wrap ("ääääääää", (PlaitWrapLimits){ 21, 3, FALSE }, NULL);
  check_wrap ("ääääääää", (PlaitWrapLimits){ 21, 2, TRUE }, "äää\nää…");
  check_wrap ("a\n\nb", (PlaitWrapLimits){ 99, 1, TRUE }, "a…");
  check_wrap ("a", (PlaitWrapLimits){ 6, 1, TRUE }, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/overview/wrap", test_wrap);
  g_test_add_func ("/overview/names", test_25_names_can_be_read);
  g_test_add_func ("/overview/icons", test_1000_cards_keep_their_icons);
  g_test_add_func ("/overview/folding", test_tidy_folds_a_chain);

  return g_test_run ();
}
