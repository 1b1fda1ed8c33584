#include "ui/graph/replace-file.h"

#include <glib/gi18n.h>

#include "engine/pipeline/members.h"
#include "ui/graph/edits.h"
#include "ui/graph/follow.h"

#define RENAMING_TYPE "transform"
#define STEPS "steps"
#define PORT "success"

static gboolean
only_renames (const PlaitNode *node)
{
  PlaitJsonIter steps = plait_json_iter (plait_config_get (&node->config, STEPS));

  if (!g_str_equal (node->type_name, RENAMING_TYPE) || node->bypass || node->wires->len != 1)
    return FALSE;

  while (plait_json_iter_next (&steps))
    if (!plait_json_text_equal (plait_member_get (steps.value, "op"), PLAIT_SPAN ("rename")))
      return FALSE;
  return TRUE;
}

/* The node that alone takes the records of the source @card, if it only renames. */
static const PlaitNode *
find_renamer (const PlaitCard *card)
{
  const GPtrArray *links = card->links[PLAIT_CARD_SIDE_OUTPUT];
  const PlaitLink *link = links->len == 1 ? links->pdata[0] : NULL;

  return link != NULL && g_str_equal (link->from->name, PORT) && only_renames (link->to->card->node)
             ? link->to->card->node
             : NULL;
}

static void
add_step (GString *steps, const char *column, const char *name)
{
  g_autofree char *field = plait_path_quote_name (column);

  if (g_strcmp0 (column, name) == 0)
    return;

  plait_build_element (steps, PLAIT_SPAN ("{"));
  plait_build_text_member (steps, "op", "rename");
  plait_build_text_member (steps, "field", field);
  plait_build_text_member (steps, "name", name);
  g_string_append_c (steps, '}');
}

/* Takes the column that @step renames out of @matched, and returns it; or returns NULL. */
static const PlaitMissingColumn *
take_renamed (GPtrArray *matched, const PlaitConfig *step)
{
  g_autoptr (PlaitPath) field = plait_config_dup_path (step, "field");

  for (guint i = 0; field != NULL && i < matched->len; i++)
    if (g_str_equal (((const PlaitMissingColumn *) matched->pdata[i])->name, field->whole_name))
      return g_ptr_array_remove_index (matched, i);
  return NULL;
}

/* Those of @renamer, which may be NULL, and one for each other column that has a match. */
static GString *
list_steps (const PlaitReplacement *replacement, const PlaitNode *renamer)
{
  g_autoptr (GPtrArray) matched = g_ptr_array_new ();
  g_autoptr (GArray) old = renamer != NULL ? plait_config_dup_items (&renamer->config, STEPS)
                                           : NULL;
  GString *steps = g_string_new ("[");

  for (guint i = 0; i < replacement->missing->len; i++)
    {
      PlaitMissingColumn *column = replacement->missing->pdata[i];

      if (column->is_used && column->match != PLAIT_NO_MATCH)
        g_ptr_array_add (matched, column);
    }

  for (guint i = 0; old != NULL && i < old->len; i++)
    {
      const PlaitConfig *step = &g_array_index (old, PlaitConfig, i);
      const PlaitMissingColumn *column = take_renamed (matched, step);
      g_autofree char *name = plait_config_dup_text (step, "name");

      if (column != NULL)
        add_step (steps, plait_replacement_get_new_name (replacement, column), name);
      else
        plait_build_element (steps, step->json);
    }

  for (guint i = 0; i < matched->len; i++)
    add_step (steps, plait_replacement_get_new_name (replacement, matched->pdata[i]),
              ((const PlaitMissingColumn *) matched->pdata[i])->name);
  return g_string_append_c (steps, ']');
}

static void
add_renamer (PlaitChange *change, const char *source, const char *steps)
{
  const PlaitNodeType *const *types = plait_pipeline_get_types (plait_change_get_base (change));
  g_autofree char *settings = g_strdup_printf ("{\"" STEPS "\":%s}", steps);
  g_autofree char *label = plait_change_make_label (change, _ ("Old Names"));
  g_autofree char *id = plait_edit_add_after (
      change, source, PORT, plait_node_type_find (types, RENAMING_TYPE), settings);

  plait_change_take_node (change,
                          plait_node_with_label (plait_change_find_node (change, id), label));
}

static void
dissolve (PlaitChange *change, const PlaitScene *scene, const PlaitNode *node)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (keys, node->id);
  plait_edit_dissolve (change, scene, keys);
}

void
plait_edit_replace_file (PlaitChange *change, const PlaitReplacement *replacement)
{
  g_autoptr (PlaitScene) scene = plait_scene_new (plait_change_get_base (change));
  const PlaitCard *card = plait_scene_find_card (scene, replacement->before->id);

  g_return_if_fail (card != NULL && card->node == replacement->before);

  const PlaitNode *renamer = plait_replacement_needs_review (replacement) ? find_renamer (card)
                                                                          : NULL;
  g_autoptr (GString) steps = list_steps (replacement, renamer);
  gboolean has_steps = steps->len > strlen ("[]");

  plait_change_take_node (change, plait_replacement_make_source (replacement));
  if (renamer == NULL && has_steps)
    add_renamer (change, card->key, steps->str);
  else if (has_steps)
    plait_change_take_node (change,
                            plait_node_with_setting (renamer, STEPS, plait_span_of_string (steps)));
  else if (renamer != NULL)
    dissolve (change, scene, renamer);
}
