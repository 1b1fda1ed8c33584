#include "ui/canvas/model.h"

#include "engine/pipeline/flat.h"

void
plait_canvas_model_update_selection (PlaitCanvasModel *model)
{
  GHashTable *keys = plait_document_get_selected_keys (model->document);
  const char *id = NULL;
  const PlaitWire *wire = plait_document_get_selected_wire (model->document, &id);

  model->current = plait_scene_find_card (model->scene,
                                          plait_document_get_current_key (model->document));
  model->selected_link = wire != NULL ? plait_scene_find_link (model->scene, id, wire) : NULL;

  for (PlaitCard *card = model->scene->cards; card->key != NULL; card++)
    card->selected = g_hash_table_contains (keys, card->key);
}

/* The link that a wire of the flat pipeline stands for; NULL for one within a sub-pipeline. */
static PlaitLink *
find_traced_link (const PlaitScene *scene, const PlaitTraceWire *step)
{
  g_autofree char *to = plait_id_dup_outermost (step->to->id);
  g_autofree char *from = plait_id_dup_outermost (step->wire->from_node);
  PlaitWire wire = { step->wire->input, from, step->wire->from_port };

  if (!g_str_equal (to, step->to->id))
    wire.input = step->to->id + strlen (to) + 1;
  if (!g_str_equal (from, step->wire->from_node) && g_str_equal (wire.from_port, "success"))
    wire.from_port = step->wire->from_node + strlen (from) + 1;
  return plait_scene_find_link (scene, to, &wire);
}

void
plait_canvas_model_update_trace (PlaitCanvasModel *model)
{
  const PlaitTrace *trace = plait_document_get_trace (model->document);

  g_hash_table_remove_all (model->traced);
  if (trace == NULL)
    return;

  for (guint i = 0; i < trace->nodes->len; i++)
    {
      const PlaitNode *node = g_ptr_array_index (trace->nodes, i);
      g_autofree char *key = plait_id_dup_outermost (node->id);

      g_hash_table_add (model->traced, plait_scene_find_card (model->scene, key));
    }

  for (guint i = 0; i < trace->wires->len; i++)
    {
      const PlaitTraceWire *step = &g_array_index (trace->wires, PlaitTraceWire, i);

      g_hash_table_add (model->traced, find_traced_link (model->scene, step));
    }
}

gboolean
plait_is_on_trace (const PlaitCanvasModel *model, gconstpointer card_or_link)
{
  return g_hash_table_contains (model->traced, card_or_link);
}

gboolean
plait_is_off_trace (const PlaitCanvasModel *model, gconstpointer card_or_link)
{
  return g_hash_table_size (model->traced) > 0 && !plait_is_on_trace (model, card_or_link);
}
