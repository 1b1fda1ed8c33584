#include "engine/pipeline/mentions.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/graph.h"

typedef struct
{
  const PlaitNodeType *const *types;
  const PlaitNode *node; /* May be NULL. */
  GPtrArray *names;      /* All those in the message. */
} Labeller;

char *
plait_node_mention (const PlaitNode *node)
{
  g_autofree char *id = plait_message_excerpt (plait_span_of_text (node->id));
  g_autofree char *title = plait_message_excerpt (plait_span_of_text (plait_node_get_title (node)));

  return plait_message_either (id, title);
}

char *
plait_problem_mention (const PlaitProblem *problem, const PlaitPipeline *flat)
{
  const PlaitNode *node = problem->node != NULL ? plait_pipeline_find_node (flat, problem->node)
                                                : NULL;
  g_autofree char *name = node != NULL ? plait_node_mention (node) : NULL;

  return name != NULL ? plait_problem_attribute (problem, name) : g_strdup (problem->message);
}

/* The untranslated label of the choice of @setting, or the setting of its items, called @name. */
static const char *
find_inner_label (const PlaitSetting *setting, const char *name)
{
  for (guint i = 0; setting->choices != NULL && setting->choices[i].name != NULL; i++)
    if (g_str_equal (setting->choices[i].name, name))
      return setting->choices[i].label;

  for (guint i = 0; setting->items != NULL && setting->items[i].name != NULL; i++)
    if (g_str_equal (setting->items[i].name, name))
      return setting->items[i].label;
  return NULL;
}

static const char *
find_label (const PlaitNode *node, const char *name)
{
  const PlaitSetting *setting = plait_config_find_declared (&node->config, name);
  int input = plait_ports_find (node->ports.inputs, name);

  if (setting != NULL)
    return _ (setting->label);
  if (input >= 0)
    return ((const PlaitPort *) node->ports.inputs->pdata[input])->label;

  g_autoptr (GPtrArray) declared = plait_config_list_declared (&node->config);
  const char *label = NULL;

  for (guint i = 0; label == NULL && i < declared->len; i++)
    label = find_inner_label (declared->pdata[i], name);
  return label != NULL ? _ (label) : NULL;
}

/* @steps are a list, an item's place in it, and perhaps one of that item's settings. */
static char *
label_item (const PlaitConfig *config, GStrv steps)
{
  const PlaitSetting *setting = plait_config_find (config, steps[0]);
  guint64 index;

  if (setting == NULL || setting->kind != PLAIT_SETTING_LIST ||
      !g_ascii_string_to_unsigned (steps[1], 10, 0, G_MAXINT, &index, NULL))
    return NULL;

  g_autoptr (GArray) items = plait_config_dup_items (config, steps[0]);

  if (steps[2] != NULL && index < items->len)
    setting = plait_config_find_declared (&g_array_index (items, PlaitConfig, index), steps[2]);
  return setting != NULL ? g_strdup_printf (_ ("%s %u"), _ (setting->label), (guint) index + 1)
                         : NULL;
}

static const PlaitSetting *
find_in_type (const PlaitNodeType *type, const char *name)
{
  for (const PlaitSetting *setting = plait_node_type_get_settings (type); setting->name != NULL;
       setting++)
    if (g_str_equal (setting->name, name))
      return setting;
  return NULL;
}

/* The node's own setting, or else a source's, which is where most remedies lie. */
static const PlaitSetting *
find_setting (const Labeller *labeller, const char *name)
{
  const PlaitSetting *own = labeller->node != NULL
                                ? plait_config_find_declared (&labeller->node->config, name)
                                : NULL;
  const char *path = NULL;
  const PlaitNodeType *source = own == NULL ? plait_node_type_find_by_setting (
                                                  labeller->types, PLAIT_SETTING_INPUT_FILE, &path)
                                            : NULL;

  return source != NULL ? find_in_type (source, name) : own;
}

/* For a choice or an item of another setting that the message names, as ‘format’ is of ‘columns’.
 */
static const char *
find_label_beside (const Labeller *labeller, const char *name)
{
  const char *label = NULL;

  for (guint i = 0; label == NULL && i < labeller->names->len; i++)
    {
      const PlaitSetting *other = g_str_equal (labeller->names->pdata[i], name)
                                      ? NULL
                                      : find_setting (labeller, labeller->names->pdata[i]);

      label = other != NULL ? find_inner_label (other, name) : NULL;
    }
  return label;
}

/* The untranslated label that any type has for @name, be it a setting or something within one. */
static const char *
find_label_anywhere (const PlaitNodeType *const *types, const char *name)
{
  const char *inner = NULL;

  for (; *types != NULL; types++)
    for (const PlaitSetting *setting = plait_node_type_get_settings (*types); setting->name != NULL;
         setting++)
      if (g_str_equal (setting->name, name))
        return setting->label;
      else if (inner == NULL)
        inner = find_inner_label (setting, name);
  return inner;
}

static const char *
choose_label (const Labeller *labeller, const char *name)
{
  const char *beside = find_label_beside (labeller, name);
  const PlaitSetting *setting = find_setting (labeller, name);

  if (beside != NULL || setting != NULL)
    return _ (beside != NULL ? beside : setting->label);

  const char *own = labeller->node != NULL ? find_label (labeller->node, name) : NULL;
  const char *other = own == NULL ? find_label_anywhere (labeller->types, name) : NULL;

  return other != NULL ? _ (other) : own;
}

/* A wire's place is "inputs" and the name of its input. */
static char *
label_place (const PlaitNode *node, GStrv steps)
{
  if (node == NULL)
    return NULL;
  return g_str_equal (steps[0], "inputs") ? g_strdup (find_label (node, steps[1]))
                                          : label_item (&node->config, steps);
}

static char *
quote_label (const char *name, gpointer data)
{
  const Labeller *labeller = data;
  g_auto (GStrv) steps = g_strsplit (name, ".", 3);
  g_autofree char *label = steps[1] != NULL ? label_place (labeller->node, steps)
                                            : g_strdup (choose_label (labeller, name));

  return label != NULL ? g_strdup_printf (_ ("“%s”"), label) : NULL;
}

static char *
note_name (const char *name, gpointer names)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
  return NULL;
}

static GPtrArray *
list_names (const char *message)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  g_free (plait_message_rename (message, note_name, names));
  return names;
}

char *
plait_label_message (const PlaitNodeType *const *types, const PlaitNode *node, const char *message)
{
  g_autofree char *worded = plait_message_for_editor (message);
  g_autoptr (GPtrArray) names = list_names (worded);
  Labeller labeller = { types, node != NULL && node->type != NULL ? node : NULL, names };

  return plait_message_rename (worded, quote_label, &labeller);
}

static gboolean
leaves_unset (const PlaitNode *node, const char *name)
{
  return plait_config_find (&node->config, name) != NULL &&
         !plait_config_is_set (&node->config, name);
}

const PlaitNode *
plait_pipeline_find_mentioned (const PlaitPipeline *pipeline, const char *id, const char *message)
{
  const PlaitNode *own = plait_pipeline_find_node (pipeline, id);
  g_autoptr (GPtrArray) upstream = plait_graph_list_upstream (pipeline, id);
  g_autoptr (GPtrArray) names = list_names (message);
  const PlaitNode *found = NULL;

  for (guint i = 0; i < names->len; i++)
    for (guint j = 0; j < upstream->len && find_label (own, names->pdata[i]) == NULL; j++)
      {
        const PlaitNode *node = upstream->pdata[j];

        if (node->wires->len > 0 || !leaves_unset (node, names->pdata[i]))
          continue;
        if (found != NULL && found != node)
          return NULL;
        found = node;
      }

  return found;
}
