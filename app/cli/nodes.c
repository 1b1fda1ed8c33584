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

/* Variants share a section if at least this share of its rows are for all of them. */
#define LEAST_IN_COMMON 0.75

/* The levels of the headings of a type's variants, and of a variant's own. */
#define SECTION 3
#define SUBSECTION 4

/* Appends a sentence. @format may take up to two texts. */
static void
add_sentence (GString *text, const char *format, const char *first, const char *second)
{
  if (text->len > 0)
    g_string_append_c (text, ' ');
  g_string_append_printf (text, format, first, second);
}

static char *
describe_meaning (const PlaitSetting *setting)
{
  const PlaitCondition *when = &setting->when;
  GString *text = g_string_new (NULL);

  add_sentence (text, "%s.", _ (setting->label), NULL);
  if (setting->help != NULL)
    add_sentence (text, "%s", _ (setting->help), NULL);
  if (when->setting != NULL)
    {
      g_autofree char *values = plait_message_list (when->values);

      add_sentence (text,
                    when->values[1] == NULL ? _ ("Only if “%s” is %s.")
                                            : _ ("Only if “%s” is one of %s."),
                    when->setting, values);
    }
  if (setting->with != NULL)
    add_sentence (text, _ ("Only with “%s”."), setting->with, NULL);
  if (setting->without != NULL)
    add_sentence (text, _ ("Not with “%s”."), setting->without, NULL);
  if (setting->flags & PLAIT_SETTING_REQUIRED)
    add_sentence (text, "%s", _ ("Required."), NULL);
  return g_string_free (text, FALSE);
}

static const char *
describe_default (const PlaitSetting *setting)
{
  return setting->default_json != NULL || setting->default_help == NULL ? setting->default_json
                                                                        : _ (setting->default_help);
}

/* The settings of a list's entries follow it, as "list[].name". */
static void
add_setting (PlaitProse *prose, const char *prefix, const PlaitSetting *setting)
{
  g_autofree char *name = g_strconcat (prefix, setting->name, NULL);
  g_autofree char *item_prefix = g_strconcat (name, "[].", NULL);
  g_autofree char *meaning = describe_meaning (setting);
  g_autofree char *values = plait_setting_describe_values (setting);
  const char *takes = setting->kind == PLAIT_SETTING_CHOICE    ? _ ("one of these")
                      : setting->kind == PLAIT_SETTING_CHOICES ? _ ("a list of any of these")
                                                               : values;

  plait_prose_add_row (prose, (const char *[]){ name, meaning, describe_default (setting), takes });
  for (const PlaitChoice *choice = setting->choices; choice && choice->name != NULL; choice++)
    plait_prose_add_item (prose, choice->name,
                          _ (choice->help != NULL ? choice->help : choice->label));
  for (const PlaitSetting *item = setting->items; item != NULL && item->name != NULL; item++)
    add_setting (prose, item_prefix, item);
}

static void
add_settings (PlaitProse *prose, const PlaitSetting *settings)
{
  static const char *const headings[] = { N_ ("Setting"), N_ ("Meaning"), N_ ("Default"),
                                          N_ ("Takes"), NULL };

  if (settings->name == NULL)
    {
      plait_prose_add_paragraph (prose, _ ("No settings of its own."));
      return;
    }

  plait_prose_start_table (prose, headings);
  for (const PlaitSetting *setting = settings; setting->name != NULL; setting++)
    add_setting (prose, "", setting);
  plait_prose_end_list (prose);
}

static void
clear_row (gpointer row)
{
  g_free ((gpointer) ((PlaitSetting *) row)->when.values);
}

/* Whether they differ in nothing that a row shows, apart from their "when". */
static gboolean
read_alike (const PlaitSetting *a, const PlaitSetting *b)
{
  return g_str_equal (a->name, b->name) && g_str_equal (a->label, b->label) &&
         g_strcmp0 (a->help, b->help) == 0 && g_strcmp0 (a->with, b->with) == 0 &&
         g_strcmp0 (a->without, b->without) == 0 &&
         g_strcmp0 (describe_default (a), describe_default (b)) == 0 && a->kind == b->kind &&
         ((a->flags ^ b->flags) & PLAIT_SETTING_REQUIRED) == 0 && a->choices == b->choices &&
         a->items == b->items && a->minimum == b->minimum;
}

/* Finds the row for @setting, or adds one whose "when" has room for @n variants. */
static PlaitSetting *
ensure_row (GArray *rows, const PlaitSetting *setting, guint n)
{
  PlaitSetting added = *setting;

  for (PlaitSetting *row = (PlaitSetting *) rows->data; row->name != NULL; row++)
    if (read_alike (row, setting))
      return row;

  added.when.values = g_new0 (const char *, n + 1);
  g_array_append_val (rows, added);
  return &g_array_index (rows, PlaitSetting, rows->len - 1);
}

/* The settings of the first @n of @variants as one list, in which only those that some variant
 * lacks have a condition. Returns NULL if the variants have too little in common. */
static GArray *
list_rows (const PlaitSetting *settings, const char *selector, GStrv variants, guint n)
{
  g_autoptr (GArray) rows = g_array_new (TRUE, TRUE, sizeof (PlaitSetting));
  guint n_common = 0;

  g_array_set_clear_func (rows, clear_row);
  for (const PlaitSetting *setting = settings; setting->name != NULL; setting++)
    for (guint i = 0; i < n && g_strcmp0 (setting->when.setting, selector) == 0; i++)
      if (g_strv_contains (setting->when.values, variants[i]))
        {
          PlaitSetting *row = ensure_row (rows, setting, n);
          GStrv users = (GStrv) row->when.values;

          if (!g_strv_contains (row->when.values, variants[i]))
            users[g_strv_length (users)] = variants[i];
        }

  for (PlaitSetting *row = (PlaitSetting *) rows->data; row->name != NULL; row++)
    if (row->when.values[n - 1] != NULL)
      {
        row->when.setting = NULL;
        n_common++;
      }

  return n_common >= LEAST_IN_COMMON * rows->len ? g_steal_pointer (&rows) : NULL;
}

static gboolean
has_dependents (const PlaitConfig *config, const char *name)
{
  for (const PlaitSetting *setting = config->settings; setting->name != NULL; setting++)
    if (g_strcmp0 (setting->when.setting, name) == 0)
      return TRUE;
  return FALSE;
}

static void add_sections (PlaitProse *prose,
                          const PlaitConfig *config,
                          const char *selector,
                          const char *subject,
                          guint level);

/* Adds a section for the first of @variants and those like it that follow. Returns how many. */
static guint
add_section (PlaitProse *prose,
             const PlaitConfig *config,
             const char *selector,
             GStrv variants,
             const char *subject,
             guint level)
{
  g_autoptr (GString) title = g_string_new (NULL);
  g_autoptr (GArray) rows = list_rows (config->settings, selector, variants, 1);
  GArray *more;
  guint n = 1;

  g_string_printf (title, "%s: %s", subject, variants[0]);
  while (variants[n] != NULL &&
         (more = list_rows (config->settings, selector, variants, n + 1)) != NULL)
    {
      g_array_unref (rows);
      rows = more;
      g_string_append_printf (title, ", %s", variants[n++]);
    }

  plait_prose_add_heading (prose, level, title->str);
  add_settings (prose, (PlaitSetting *) rows->data);
  for (const PlaitSetting *row = (PlaitSetting *) rows->data; row->name != NULL; row++)
    if (has_dependents (config, row->name))
      add_sections (prose, config, row->name, row->name, SUBSECTION);
  return n;
}

/* The choices of the setting @selector are variants. A section's title starts with @subject. */
static void
add_sections (PlaitProse *prose,
              const PlaitConfig *config,
              const char *selector,
              const char *subject,
              guint level)
{
  g_auto (GStrv) variants =
      plait_setting_dup_choice_names (plait_config_find_declared (config, selector));

  for (guint i = 0; variants[i] != NULL;)
    i += add_section (prose, config, selector, variants + i, subject, level);
}

/* The settings that always apply come first, and the others under the choices that they need. */
static void
add_all_settings (PlaitProse *prose, const PlaitNode *node)
{
  g_autoptr (GArray) rows = g_array_new (TRUE, TRUE, sizeof (PlaitSetting));

  for (const PlaitSetting *setting = node->config.settings; setting->name != NULL; setting++)
    if (setting->when.setting == NULL)
      g_array_append_vals (rows, setting, 1);

  add_settings (prose, (PlaitSetting *) rows->data);
  for (const PlaitSetting *row = (PlaitSetting *) rows->data; row->name != NULL; row++)
    if (has_dependents (&node->config, row->name))
      add_sections (prose, &node->config, row->name, node->type->name, SECTION);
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
  add_all_settings (prose, node);
}

static void
add_all_types (PlaitProse *prose)
{
  static const char *const headings[] = { N_ ("Type"), N_ ("Purpose"), NULL };

  plait_prose_add_heading (prose, 1, _ ("Nodes"));
  plait_prose_add_paragraph (prose,
                             _ ("These are the node types, and the settings that go in a node’s "
                                "“config”. “plait-cli nodes TYPE” prints one type’s part."));

  plait_prose_start_table (prose, headings);
  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    plait_prose_add_row (prose, (const char *[]){ (*type)->name, _ ((*type)->help) });
  plait_prose_end_list (prose);

  for (const PlaitNodeType *const *type = plait_node_types (); *type != NULL; type++)
    add_type (prose, *type);
}

static PlaitExit
print_reference (const char *name, gboolean as_markdown)
{
  const PlaitNodeType *type = plait_node_type_find (plait_node_types (), name);
  g_autoptr (GString) text = g_string_new (NULL);
  PlaitProse prose = { .text = text, .is_markdown = as_markdown };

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
  plait_prose_add_heading (&prose, 2, _ ("Settings of every node"));
  add_settings (&prose, plait_common_settings (FALSE));
  g_string_truncate (text, text->len - 1); /* The empty line after the last block. */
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
  .main = nodes_main,
};
