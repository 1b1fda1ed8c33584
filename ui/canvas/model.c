#include "ui/canvas/model.h"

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

      g_hash_table_add (model->traced, plait_scene_find_card (model->scene, node->id));
    }

  for (guint i = 0; i < trace->wires->len; i++)
    {
      const PlaitTraceWire *step = &g_array_index (trace->wires, PlaitTraceWire, i);

      g_hash_table_add (model->traced,
                        plait_scene_find_link (model->scene, step->to->id, step->wire));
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
