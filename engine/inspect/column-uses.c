#include "engine/inspect/column-uses.h"

#include "engine/expr/expression.h"
#include "engine/inspect/port-settings.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"

typedef struct
{
  PlaitColumnUses *uses;
  const PlaitPipeline *pipeline;
  GHashTable *known;
  GHashTable *reaches; /* From a node's id to the PlaitReach of what leaves it. */

  /* The folded names that nodes may have given to fields: after the source, and elsewhere. */
  GHashTable *made_after;
  GHashTable *made_elsewhere;

  const PlaitNode *node; /* The one whose settings are being read. */
} Walk;

static void
use_free (gpointer data)
{
  g_free (((PlaitColumnUse *) data)->name);
  g_ptr_array_unref (((PlaitColumnUse *) data)->nodes);
  g_free (data);
}

/* That of the input @port, or with NULL of all inputs together. */
static PlaitReach
get_reach (const Walk *walk, const char *port)
{
  PlaitReach best = PLAIT_REACH_NONE;
  gboolean is_alone = TRUE;

  for (guint i = 0; i < walk->node->wires->len; i++)
    {
      const PlaitWire *wire = walk->node->wires->pdata[i];
      PlaitReach reach = GPOINTER_TO_UINT (g_hash_table_lookup (walk->reaches, wire->from_node));

      if (port != NULL && !g_str_equal (wire->input, port))
        continue;
      best = MAX (best, reach);
      is_alone &= reach == PLAIT_REACH_ALONE;
    }

  return is_alone ? best : MIN (best, PLAIT_REACH_MIXED);
}

static void
note_path (const Walk *walk, const PlaitPath *path, PlaitReach reach)
{
  g_autofree char *whole = g_utf8_casefold (path->whole_name, -1);
  gboolean is_whole = plait_path_is_one_name (path) || g_hash_table_contains (walk->known, whole);
  const char *name = is_whole ? path->whole_name : path->steps[0].name.data;
  g_autofree char *key = g_utf8_casefold (name, -1);
  PlaitColumnUse *use = g_hash_table_lookup (walk->uses->by_folded_name, key);

  if (reach == PLAIT_REACH_NONE || g_hash_table_contains (walk->made_after, key))
    return;
  if (reach == PLAIT_REACH_MIXED && g_hash_table_contains (walk->made_elsewhere, key))
    reach = PLAIT_REACH_RESHAPED;

  if (use == NULL)
    {
      use = g_new0 (PlaitColumnUse, 1);
      use->name = g_strdup (name);
      use->nodes = g_ptr_array_new ();
      g_ptr_array_add (walk->uses->list, use);
      g_hash_table_insert (walk->uses->by_folded_name, g_steal_pointer (&key), use);
    }
  if (use->nodes->len == 0 || use->nodes->pdata[use->nodes->len - 1] != walk->node)
    g_ptr_array_add (use->nodes, (gpointer) walk->node);
  use->reach = MAX (use->reach, reach);
}

/* Takes over @paths. Those within an array's rows name no column. */
static void
note_paths (const Walk *walk, GPtrArray *paths, const PlaitSetting *setting, const char *port)
{
  g_autofree char *rows = port != NULL ? plait_port_dup_rows (walk->node, port) : NULL;

  if (port != NULL && (rows == NULL || setting->kind == PLAIT_SETTING_ARRAY_PATH))
    for (guint i = 0; i < paths->len; i++)
      note_path (walk, paths->pdata[i], get_reach (walk, port));
  g_ptr_array_unref (paths);
}

static void
note_expression (const Walk *walk, const char *text, const PlaitSetting *setting)
{
  const GPtrArray *inputs = walk->node->ports.inputs;
  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (plait_node_get_home (walk->node, walk->pipeline),
                                         "params"),
    .both_inputs = (setting->flags & PLAIT_SETTING_BOTH_INPUTS) != 0,
    .has_it = setting->it_setting != NULL,
  };
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &scope, NULL, NULL);

  for (guint i = 0; expression != NULL && i < MIN (inputs->len, scope.both_inputs ? 2U : 1U); i++)
    note_paths (walk, plait_expression_list_paths (expression, i > 0), setting,
                ((const PlaitPort *) inputs->pdata[i])->name);
}

/* Sets of names that are each one column. */
static void
note_sets (const Walk *walk, PlaitSpan sets)
{
  for (PlaitJsonIter set = plait_json_iter (sets); plait_json_iter_next (&set);)
    for (PlaitJsonIter iter = plait_json_iter (set.value); plait_json_iter_next (&iter);)
      {
        g_autofree char *name = plait_json_dup_text (iter.value);
        g_autofree char *quoted = name != NULL ? plait_path_quote_name (name) : NULL;
        g_autoptr (PlaitPath) path = quoted != NULL ? plait_path_parse (quoted, NULL) : NULL;

        if (path != NULL)
          note_path (walk, path, get_reach (walk, NULL));
      }
}

static GStrv
dup_values (const PlaitConfig *config, const PlaitSetting *setting)
{
  if (setting->kind == PLAIT_SETTING_PATHS || setting->kind == PLAIT_SETTING_TEXTS)
    return plait_config_dup_texts (config, setting->name);

  char *one[] = { plait_config_dup_text (config, setting->name), NULL };

  return g_memdup2 (one, sizeof one);
}

static void
add_made (GPtrArray *made, GStrv names)
{
  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (made, g_utf8_casefold (names[i], -1));
}

static gboolean
has_expression (const PlaitConfig *config)
{
  for (const PlaitSetting *setting = config->settings; setting->name != NULL; setting++)
    if (setting->kind == PLAIT_SETTING_EXPRESSION && plait_config_uses (config, setting))
      return TRUE;
  return FALSE;
}

/* Any text may be the name of a new field. So is the one field of a step that has an expression. */
static void
read_setting (const Walk *walk,
              const PlaitConfig *config,
              const PlaitSetting *setting,
              gboolean is_step,
              GPtrArray *made)
{
  PlaitSettingKind kind = setting->kind;
  g_auto (GStrv) values = dup_values (config, setting);

  if (kind == PLAIT_SETTING_TEXT || kind == PLAIT_SETTING_TEXTS)
    add_made (made, values);
  else if (kind == PLAIT_SETTING_TEXT_SETS && (setting->flags & PLAIT_SETTING_PER_FIELD))
    note_sets (walk, plait_config_get (config, setting->name));
  else if (kind == PLAIT_SETTING_EXPRESSION && values[0] != NULL)
    note_expression (walk, values[0], setting);
  else if (kind == PLAIT_SETTING_PATH && is_step && has_expression (config))
    {
      g_autoptr (PlaitPath) path = plait_config_dup_path (config, setting->name);

      if (path != NULL)
        add_made (made, (char *[]){ path->whole_name, (char *) path->steps[0].name.data, NULL });
    }
  else if (kind == PLAIT_SETTING_PATH || kind == PLAIT_SETTING_PATHS ||
           kind == PLAIT_SETTING_ARRAY_PATH)
    note_paths (walk, plait_path_parse_all (values), setting,
                plait_setting_get_port (setting, walk->node));
}

/* Returns whether it has steps that work on a record in turn. */
static gboolean
read_config (const Walk *walk, const PlaitConfig *config, gboolean is_step)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  g_autoptr (GPtrArray) made = g_ptr_array_new_with_free_func (g_free);
  GHashTable *made_here = get_reach (walk, NULL) != PLAIT_REACH_NONE ? walk->made_after
                                                                     : walk->made_elsewhere;
  gboolean has_steps = FALSE;

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];
      gboolean in_turn = (setting->flags & PLAIT_SETTING_IN_TURN) != 0;

      if (!plait_config_uses (config, setting) ||
          (!plait_config_is_set (config, setting->name) && setting->derive_default == NULL))
        continue;

      if (setting->kind == PLAIT_SETTING_LIST && !(setting->flags & PLAIT_SETTING_DECISIONS))
        {
          g_autoptr (GArray) items = plait_config_dup_items (config, setting->name);

          for (guint j = 0; j < items->len; j++)
            read_config (walk, &g_array_index (items, PlaitConfig, j), in_turn);
        }
      else
        read_setting (walk, config, setting, is_step, made);
      has_steps |= in_turn;
    }

  for (guint i = 0; i < made->len && !walk->node->type->keeps_records; i++)
    g_hash_table_add (made_here, g_strdup (made->pdata[i]));
  return has_steps;
}

/* Returns the reach of what leaves it. */
static PlaitReach
read_node (const Walk *walk)
{
  const PlaitNode *node = walk->node;
  PlaitReach reach = get_reach (walk, NULL);

  if (node->type == NULL || node->is_summary)
    return PLAIT_REACH_NONE;
  if (node->bypass || node->wires->len == 0 || read_config (walk, &node->config, FALSE) ||
      node->type->keeps_records)
    return reach;
  return MIN (reach, node->ports.inputs->len > 1 ? PLAIT_REACH_MIXED : PLAIT_REACH_RESHAPED);
}

PlaitColumnUses *
plait_column_uses_new (const PlaitPipeline *pipeline, const char *source, GHashTable *known)
{
  g_autoptr (GPtrArray) nodes = plait_graph_sort (plait_pipeline_get_flat (pipeline), NULL);
  g_autoptr (GHashTable) reaches = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) after = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) elsewhere = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) ends = g_hash_table_new (g_str_hash, g_str_equal);
  PlaitColumnUses *uses = g_new0 (PlaitColumnUses, 1);
  Walk walk = { uses, pipeline, known, reaches, after, elsewhere, NULL };

  uses->list = g_ptr_array_new_with_free_func (use_free);
  uses->by_folded_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < nodes->len; i++)
    {
      const PlaitNode *node = walk.node = nodes->pdata[i];
      PlaitReach reach = g_str_equal (node->id, source) ? PLAIT_REACH_ALONE : read_node (&walk);

      g_hash_table_insert (reaches, node->id, GUINT_TO_POINTER (reach));
      for (guint j = 0; j < node->wires->len && !node->is_summary; j++)
        g_hash_table_remove (ends, ((const PlaitWire *) node->wires->pdata[j])->from_node);
      if (reach >= PLAIT_REACH_MIXED && node->wires->len > 0)
        g_hash_table_add (ends, node->id);
    }

  uses->passes_on = g_hash_table_size (ends) > 0;
  return uses;
}

void
plait_column_uses_free (PlaitColumnUses *uses)
{
  g_hash_table_unref (uses->by_folded_name);
  g_ptr_array_unref (uses->list);
  g_free (uses);
}

const PlaitColumnUse *
plait_column_uses_find (const PlaitColumnUses *uses, const char *name)
{
  g_autofree char *key = g_utf8_casefold (name, -1);

  return g_hash_table_lookup (uses->by_folded_name, key);
}
