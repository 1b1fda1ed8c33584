/* A node's settings, ports and edits. */

#include "engine/pipeline/rewire.h"
#include "engine/pipeline/variants.h"
#include "tests/support/model.h"

static void
assert_ports (const GPtrArray *ports, const char *expected)
{
  g_auto (GStrv) names = plait_ports_dup_names (ports);
  g_autofree char *list = g_strjoinv (" ", names);

  g_assert_cmpstr (list, ==, expected);
}

static void
assert_text (const PlaitNode *node, const char *setting, const char *expected)
{
  g_autofree char *text = plait_config_dup_text (&node->config, setting);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_defaults (void)
{
  g_autoptr (PlaitNode) node =
      plait_model_parse_node ("{'type':'everything','config':{'field':'a.b'}}");
  g_autoptr (PlaitNode) emptied = plait_node_with_text_setting (node, "name", "");
  g_autoptr (PlaitNode) unset = plait_node_with_text_setting (node, "field", "");

  assert_text (node, "name", "id");
  assert_text (node, "copy", "a.b");
  g_assert_false (plait_config_is_set (&node->config, "copy"));
  assert_text (emptied, "name", "");
  assert_text (unset, "field", NULL);
}

static void
test_wrong_values_read_as_not_given (void)
{
  g_autoptr (PlaitNode) node = plait_model_parse_node (
      "{'type':'everything','config':{'size':0,'name':7,'kinds':['rows','nope'],'steps':[1]}}");
  g_autoptr (GArray) steps = plait_config_dup_items (&node->config, "steps");

  g_assert_cmpint (plait_config_get_count (&node->config, "size", -1), ==, 10);
  assert_text (node, "name", "id");
  g_assert_cmpuint (plait_config_get_choices (&node->config, "kinds"), ==, 0);
  g_assert_cmpuint (steps->len, ==, 0);
}

static void
test_lists (void)
{
  g_autoptr (PlaitNode) node = plait_model_parse_node (
      "{'type':'everything','config':{'kinds':['columns','join'],'steps':[{},{'timeout':0.5}],"
      "'required_fields':'a, `b,c`'}}");
  g_autoptr (GArray) steps = plait_config_dup_items (&node->config, "steps");
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (&node->config, "required_fields");

  g_assert_cmpuint (plait_config_get_choices (&node->config, "kinds"), ==, 1 | 4);
  g_assert_cmpfloat (plait_config_get_number (&g_array_index (steps, PlaitConfig, 0), "timeout"),
                     ==, 30);
  g_assert_cmpfloat (plait_config_get_number (&g_array_index (steps, PlaitConfig, 1), "timeout"),
                     ==, 0.5);
  g_assert_cmpuint (paths->len, ==, 2);
  g_assert_cmpstr (((PlaitPath *) g_ptr_array_index (paths, 1))->whole_name, ==, "b,c");
}

static void
test_conditions (void)
{
  g_autoptr (PlaitNode) join = plait_model_parse_node ("{'type':'merge','config':{'keys':[0]}}");
  g_autoptr (PlaitNode) rows = plait_node_with_text_setting (join, "method", "rows");
  g_autoptr (PlaitNode) off =
      plait_model_parse_node ("{'type':'everything','config':{'outer':false,'inner':true}}");
  g_autoptr (PlaitNode) on = plait_node_with_setting (off, "outer", PLAIT_SPAN ("true"));
  g_autoptr (PlaitNode) read = plait_model_parse_node ("{'type':'read','config':{'text':'1'}}");

  g_assert_true (plait_config_is_set (&join->config, "keys"));
  g_assert_null (plait_config_find (&rows->config, "keys"));
  g_assert_false (plait_config_get_flag (&off->config, "inner"));
  g_assert_true (plait_config_get_flag (&on->config, "inner"));
  g_assert_null (plait_config_find (&read->config, "path"));
  assert_text (read, "text", "1");
}

static void
test_large_config (void)
{
  g_autofree char *data = g_strnfill (100000, 'x');
  g_autoptr (PlaitNode) small =
      plait_model_parse_node ("{'type':'read','config':{'capacity':1,'capacity':2}}");
  g_autoptr (PlaitNode) large = plait_node_with_text_setting (small, "text", data);

  assert_text (large, "text", data);
  assert_text (large, "capacity", "2");
  assert_text (large, "schema", NULL);
}

static void
test_fail_ports (void)
{
  g_autoptr (PlaitNode) merge = plait_model_parse_node ("{'type':'merge'}");
  g_autoptr (PlaitNode) split = plait_node_with_setting (merge, "split_failures",
                                                         PLAIT_SPAN ("true"));
  g_autoptr (PlaitNode) stopping = plait_node_with_text_setting (split, "on_error", "stop");
  g_autoptr (PlaitNode) pass =
      plait_model_parse_node ("{'type':'pass','config':{'on_error':'route'}}");

  assert_ports (merge->ports.outputs, "success fail");
  assert_ports (split->ports.outputs, "success fail_a fail_b");
  assert_ports (stopping->ports.outputs, "success");
  assert_ports (pass->ports.outputs, "success fail");
}

static void
test_many_inputs (void)
{
  static const char *const examples[][2] = {
    { "", "a b c" },
    { "'a':'x','b':'x','c':'x'", "a b c d" },
    { "'d':'x','b':'x'", "b d e" },
    { "'c':'x'", "a c d" },
    { "'a':'x','z':'x'", "a z b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *json = g_strdup_printf (
          "{'type':'merge','inputs':{%s},'config':{'method':'rows'}}", examples[i][0]);
      g_autoptr (PlaitNode) node = plait_model_parse_node (json);
      const PlaitPort *last = g_ptr_array_index (node->ports.inputs, node->ports.inputs->len - 1);

      assert_ports (node->ports.inputs, examples[i][1]);
      g_assert_cmpint (last->role, ==, PLAIT_PORT_FREE);
    }
}

static void
test_unknown_type (void)
{
  g_autoptr (PlaitNode) node =
      plait_model_parse_node ("{'type':'later','inputs':{'left':'x.odd.name'}}");
  const PlaitWire *wire = g_ptr_array_index (node->wires, 0);

  g_assert_null (node->type);
  assert_ports (node->ports.inputs, "left");
  assert_ports (node->ports.outputs, "success");
  g_assert_cmpstr (wire->from_node, ==, "x");
  g_assert_cmpstr (wire->from_port, ==, "odd.name");
}

static void
test_rewiring_keeps_the_rest (void)
{
  g_autoptr (PlaitNode) node = plait_model_parse_node ("{'inputs':{'in':['x',7]},'odd':1.10}");
  g_autoptr (PlaitNode) added = plait_node_with_wire (node, "in", "y", "fail");
  g_autoptr (PlaitNode) removed = plait_node_without_wire (added, 0);

  g_assert_cmpuint (node->wires->len, ==, 1);
  g_assert_cmpstr (added->json, ==, "{\"inputs\":{\"in\":[\"x\",\"y.fail\",7]},\"odd\":1.10}");
  g_assert_cmpstr (removed->json, ==, "{\"inputs\":{\"in\":[\"y.fail\",7]},\"odd\":1.10}");
}

static void
test_cut_wire_leaves_the_others (void)
{
  g_autoptr (PlaitPipeline) before =
      plait_model_load ("{'nodes':[{'id':'x','type':'merge'},"
                        "{'id':'y','type':'merge','inputs':{'a':'x.fail','b':'p','c':'q'}}]}",
                        "/");
  g_autoptr (PlaitNode) stopping =
      plait_node_with_text_setting (plait_pipeline_find_node (before, "x"), "on_error", "stop");
  g_autoptr (GPtrArray) cuts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_rewired_node (before, stopping, cuts);

  g_assert_cmpuint (cuts->len, ==, 1);
  g_assert_cmpstr (plait_pipeline_find_node (after, "y")->json, ==,
                   "{\"id\":\"y\",\"type\":\"merge\",\"inputs\":{\"b\":\"p\",\"c\":\"q\"}}");
}

static const PlaitSetting placed[] = { { .name = "placed" }, { .name = NULL } };

static gboolean
get_variant (guint index, PlaitVariant *variant)
{
  static const PlaitSetting shared[] = { { .name = "shared" }, { .name = NULL } };
  static const PlaitSetting of_a[] = {
    PLAIT_INCLUDE_SETTINGS (placed),
    PLAIT_INCLUDE_SETTINGS (shared),
    { .name = "after" },
    { .name = NULL },
  };
  static const PlaitSetting of_c[] = {
    { .name = "before" },
    PLAIT_INCLUDE_SETTINGS (shared),
    { .name = NULL },
  };
  static const PlaitVariant variants[] = {
    { { .name = "a" }, of_a }, { { .name = "b" }, of_a }, { { .name = NULL }, of_c },
    { { .name = "c" }, of_c }, { { .name = "d" }, NULL },
  };

  if (index < G_N_ELEMENTS (variants))
    *variant = variants[index];
  return index < G_N_ELEMENTS (variants);
}

static void
test_variants_share_settings (void)
{
  static const PlaitSetting own[] = {
    { .name = "kind", .kind = PLAIT_SETTING_CHOICE, .get_variant = get_variant },
    PLAIT_INCLUDE_SETTINGS (placed),
    { .name = "last" },
    { .name = NULL },
  };
  g_autoptr (GString) found = g_string_new (NULL);

  for (const PlaitSetting *setting = plait_settings_expand_variants (own); setting->name != NULL;
       setting++)
    {
      g_autofree char *values = setting->when.setting != NULL
                                    ? g_strjoinv ("", (GStrv) setting->when.values)
                                    : g_strdup ("*");

      g_string_append_printf (found, "%s:%s ", setting->name, values);
    }

  g_assert_cmpstr (found->str, ==, "kind:* placed:ab last:* before:c shared:abc after:ab ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/config/defaults", test_defaults);
  g_test_add_func ("/config/wrong-values", test_wrong_values_read_as_not_given);
  g_test_add_func ("/config/lists", test_lists);
  g_test_add_func ("/config/conditions", test_conditions);
  g_test_add_func ("/config/large", test_large_config);
  g_test_add_func ("/config/variants", test_variants_share_settings);
  g_test_add_func ("/ports/fail", test_fail_ports);
  g_test_add_func ("/ports/many-inputs", test_many_inputs);
  g_test_add_func ("/node/unknown-type", test_unknown_type);
  g_test_add_func ("/node/rewiring", test_rewiring_keeps_the_rest);
  g_test_add_func ("/node/cut-wire", test_cut_wire_leaves_the_others);
  return g_test_run ();
}
