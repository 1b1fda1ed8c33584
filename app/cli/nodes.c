/* plait-cli nodes [TYPE]: the node reference, made from the types' declarations. */

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/prose.h"
#include "config.h"
#include "engine/base/message.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/node.h"
#include "engine/pipeline/unknown-name.h"

/* Appends a sentence. @format may take up to two texts. */
static void
add_sentence (GString *text, const char *format, const char *first, const char *second)
{
  if (text->len > 0)
    g_string_append_c (text, ' ');
  g_string_append_printf (text, format, first, second);
}

static void
describe_conditions (GString *text, const PlaitSetting *setting)
{
  if (setting->when.setting != NULL)
    {
      g_autofree char *values = plait_message_list (setting->when.values);

      add_sentence (text,
                    setting->when.values[1] == NULL ? _ ("Applies when “%s” is %s.")
                                                    : _ ("Applies when “%s” is one of %s."),
                    setting->when.setting, values);
    }
  if (setting->with != NULL)
    add_sentence (text, _ ("Applies only with “%s”."), setting->with, NULL);
  if (setting->without != NULL)
    add_sentence (text, _ ("Applies only without “%s”."), setting->without, NULL);
}

static char *
describe_setting (const PlaitSetting *setting)
{
  GString *text = g_string_new (NULL);
  g_autofree char *values = plait_setting_describe_values (setting);

  add_sentence (text, "%s.", _ (setting->label), NULL);
  if (setting->help != NULL)
    add_sentence (text, "%s", _ (setting->help), NULL);
  if (setting->kind == PLAIT_SETTING_CHOICES)
    add_sentence (text, "%s", _ ("Takes a list of any of the choices below."), NULL);
  else if (setting->kind != PLAIT_SETTING_CHOICE)
    add_sentence (text, _ ("Takes %s."), values, NULL);

  if (setting->flags & PLAIT_SETTING_REQUIRED)
    add_sentence (text, "%s", _ ("Required."), NULL);
  else if (setting->default_json != NULL || setting->default_help != NULL)
    add_sentence (text, _ ("Default: %s."),
                  setting->default_json != NULL ? setting->default_json : _ (setting->default_help),
                  NULL);

  describe_conditions (text, setting);
  return g_string_free (text, FALSE);
}

static void
add_settings (PlaitProse *prose, const PlaitSetting *settings, guint depth)
{
  for (const PlaitSetting *setting = settings; setting != NULL && setting->name != NULL; setting++)
    {
      g_autofree char *text = describe_setting (setting);

      plait_prose_add_entry (prose, depth, setting->name, text);
      for (const PlaitChoice *choice = setting->choices; choice && choice->name != NULL; choice++)
        plait_prose_add_entry (prose, depth + 1, choice->name,
                               _ (choice->help != NULL ? choice->help : choice->label));
      add_settings (prose, setting->items, depth + 1);
    }
}

static char *
list_ports (const GPtrArray *ports)
{
  g_auto (GStrv) names = plait_ports_dup_names (ports);

  /* Translators: a node has no inputs, or no outputs. */
  return ports->len > 0 ? plait_message_list ((const char *const *) names) : g_strdup (_ ("none"));
}

static void
add_type (PlaitProse *prose, const PlaitNodeType *type)
{
  g_autoptr (PlaitNode) node = plait_node_new (type, type->name);
  g_autofree char *inputs = list_ports (node->ports.inputs);
  g_autofree char *outputs = list_ports (node->ports.outputs);
  g_autoptr (GString) ports = g_string_new (NULL);

  add_sentence (ports, _ ("With its default settings, its inputs are: %s. Its outputs are: %s."),
                inputs, outputs);
  if (type->routes_failures)
    add_sentence (ports, "%s", _ ("Its “on_error” is “route” by default."), NULL);

  plait_prose_add_heading (prose, 2, type->name);
  plait_prose_add_paragraph (prose, plait_node_type_describe (type));
  plait_prose_add_paragraph (prose, ports->str);
  add_settings (prose, plait_node_type_get_settings (type), 0);
  plait_prose_end_list (prose);
}

static void
add_common_settings (PlaitProse *prose)
{
  plait_prose_add_heading (prose, 2, _ ("Settings of every node"));
  add_settings (prose, plait_common_settings (FALSE), 0);
}

static void
add_all_types (PlaitProse *prose)
{
  plait_prose_add_heading (prose, 1, _ ("Nodes"));
  plait_prose_add_paragraph (prose,
                             _ ("These are the node types, and the settings that go in a node’s "
                                "“config”. “plait-cli nodes TYPE” prints one type’s part."));

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    plait_prose_add_entry (prose, 0, (*type)->name, _ ((*type)->help));
  plait_prose_end_list (prose);

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    add_type (prose, *type);
}

static PlaitExit
print_reference (const char *name, gboolean as_markdown)
{
  const PlaitNodeType *type = plait_node_type_find (plait_node_types (), name);
  g_autoptr (GString) text = g_string_new (NULL);
  PlaitProse prose = { text, as_markdown };

  if (name != NULL && type == NULL)
    {
      g_auto (GStrv) names = plait_node_types_dup_names (plait_node_types ());
      g_autofree char *message = plait_describe_unknown_name (PLAIT_NAME_OF_TYPE, name, names);

      plait_console_error ("%s", message);
      return PLAIT_EXIT_USAGE;
    }

  if (type != NULL)
    add_type (&prose, type);
  else
    add_all_types (&prose);
  add_common_settings (&prose);
  return plait_console_print (text->str);
}

static PlaitExit
nodes_main (GStrv arguments)
{
  g_autoptr (GOptionContext) context = plait_command_new_context (&plait_nodes_command);
  g_auto (GStrv) operands = NULL;
  gboolean as_markdown = FALSE;
  const GOptionEntry entries[] = {
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown, N_ ("Print it as Markdown"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  operands = plait_command_parse (&plait_nodes_command, context, arguments);
  return operands != NULL ? print_reference (operands[0], as_markdown) : PLAIT_EXIT_USAGE;
}

const PlaitCommand plait_nodes_command = {
  .name = "nodes",
  .operands = N_ ("[TYPE]"),
  .summary = N_ ("Describe the node types and their settings."),
  .most_operands = 1,
  .main = nodes_main,
};
