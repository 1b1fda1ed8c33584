/* Checks that each of a node's wires has a port at both ends, and each input a wire. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check-private.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/members.h"

/* Nothing is said about the ports of a node whose type, method or file is not known. */
static gboolean
knows_its_ports (const PlaitNode *node)
{
  if (plait_node_get_nesting (node) == PLAIT_NESTING_HOLDER)
    return node->bypass || plait_node_get_sub_pipeline (node) != NULL;
  return node->type != NULL && node->unconverted == NULL;
}

static char *
describe_missing_node (const PlaitPipeline *pipeline, const char *id, gboolean suggest)
{
  guint count = suggest ? plait_pipeline_get_n_nodes (pipeline) : 0;
  g_autofree char **ids = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    ids[i] = plait_pipeline_get_node (pipeline, i)->id;

  g_autofree char *in_file = plait_describe_unknown_name (PLAIT_NAME_OF_NODE, id, ids);

  return plait_message_either (in_file,
                               _ ("The wire comes from a node that is gone. Move or remove it."));
}

static gboolean
has_output (const PlaitNode *node, const char *port)
{
  return plait_ports_find (node->ports.outputs, port) >= 0;
}

/* The fail ports come and go with the node's settings, so say which setting brings one back. */
static char *
describe_missing_fail_port (const PlaitNode *node, const char *shown, const char *port)
{
  if (has_output (node, "fail_a") && node->ports.splits_failures)
    return g_strdup_printf (
        _ ("“%s” has no output “fail” while “A Fail port for each input” (split_failures) is on. "
           "Use “fail_a” or “fail_b”, or turn that setting off."),
        shown);
  if (!has_output (node, "fail"))
    return g_strdup_printf (_ ("“%s” has no output “%s” now. Turn on Handle errors manually "
                               "(on_error: route) there, or do without that port."),
                            shown, port);
  if (plait_config_find (&node->config, "split_failures") != NULL)
    return g_strdup_printf (
        _ ("“%s” has no output “%s” while “A Fail port for each input” (split_failures) is off. "
           "Use “fail”, or turn that setting on."),
        shown, port);
  return NULL;
}

/* The editor has wires to move where a file has names to correct. It takes over @in_file. */
static char *
add_editor_wording (const PlaitNode *node, char *in_file, gboolean is_fail_port)
{
  g_autofree char *owned = in_file;
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (plait_node_get_title (node)));
  const char *format = _ ("The wire comes from a port that “%s” no longer has. Move or remove it.");

  if (is_fail_port)
    format =
        has_output (node, "fail") || has_output (node, "fail_a")
            ? _ ("The wire comes from a Fail port that “%s” no longer has. Move it, or switch ‘split_failures’ there.")
            : _ ("“%s” has no Fail port now. Turn on “Handle errors manually” there, or remove the wire.");

  g_autofree char *in_editor = g_strdup_printf (format, title);

  return plait_message_either (owned, in_editor);
}

static char *
describe_missing_output (const PlaitNode *node, const char *port, gboolean suggest)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (node->id));
  g_auto (GStrv) names = suggest ? plait_ports_dup_names (node->ports.outputs) : NULL;
  gboolean is_fail_port = g_strv_contains ((const char *[]){ "fail", "fail_a", "fail_b", NULL },
                                           port);
  char *message = is_fail_port ? describe_missing_fail_port (node, shown, port) : NULL;
  g_autofree char *unknown = NULL;

  if (message != NULL)
    return add_editor_wording (node, message, TRUE);
  if (node->ports.outputs->len == 0)
    return add_editor_wording (
        node, g_strdup_printf (_ ("“%s” has no outputs. Use the node that feeds it."), shown),
        FALSE);

  unknown = plait_describe_unknown_name (PLAIT_NAME_OF_OUTPUT, port, names);
  /* Translators: a node's id, then whole sentences about it. */
  return add_editor_wording (node, g_strdup_printf (_ ("At “%s”: %s"), shown, unknown), FALSE);
}

static char *
check_output (const PlaitPipeline *pipeline, const char *id, const char *port, gboolean suggest)
{
  const PlaitNode *node = plait_pipeline_find_node (pipeline, id);

  if (node == NULL)
    return describe_missing_node (pipeline, id, suggest);
  if (port == NULL || !knows_its_ports (node) || has_output (node, port))
    return NULL;
  return describe_missing_output (node, port, suggest);
}

char *
plait_pipeline_check_output (const PlaitPipeline *pipeline, const char *id, const char *port)
{
  return check_output (plait_pipeline_get_flat (pipeline), id, port, TRUE);
}

static void
check_spelling (PlaitNodeCheck *check, PlaitSpan inputs)
{
  static const PlaitSetting texts = { .kind = PLAIT_SETTING_TEXTS };

  for (PlaitJsonIter iter = plait_json_iter (inputs);
       iter.has_names && plait_json_iter_next (&iter);)
    {
      g_autofree char *input = plait_json_dup_text (iter.name);
      g_autofree char *place = g_strconcat ("inputs.", input, NULL);

      if (plait_json_kind (iter.value) != PLAIT_KIND_TEXT &&
          !plait_setting_accepts (&texts, iter.value))
        plait_check_add_wrong_kind (check, NULL, place, iter.value,
                                    _ ("\"node\", \"node.port\" or a list of those"));
    }
}

static void
check_inputs (PlaitNodeCheck *check, PlaitSpan inputs)
{
  const PlaitNode *node = check->node;
  g_auto (GStrv) names = plait_ports_dup_names (node->ports.inputs);

  plait_check_member_names (check, NULL, NULL, inputs, PLAIT_NAME_OF_INPUT,
                            (const char *const *) names);

  for (guint i = 0; i < node->ports.inputs->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (node->ports.inputs, i);

      if (port->role != PLAIT_PORT_FREE && plait_node_find_wire (node, port->name) == NULL)
        /* Translators: the editor puts the port's label, such as "In" or "A", for ‘%s’. */
        plait_node_check_add (
            check, NULL, _ ("Its input ‘%s’ is not wired. Connect another node’s output to it."),
            port->name);
    }
}

void
plait_check_wires (PlaitNodeCheck *check)
{
  const PlaitNode *node = check->node;
  PlaitSpan inputs = plait_member_get (plait_span_of_text (node->json), "inputs");

  check_spelling (check, inputs);
  if (knows_its_ports (node))
    check_inputs (check, inputs);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);
      g_autofree char *place = g_strconcat ("inputs.", wire->input, NULL);
      char *message = check_output (check->pipeline, wire->from_node, wire->from_port,
                                    plait_check_may_suggest (check));

      if (message != NULL)
        plait_check_take_message (check, NULL, place, message);
    }
}
