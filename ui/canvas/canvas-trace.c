/* Lights the path of a trace, and fades the rest. */

#include "ui/canvas/canvas-private.h"
#include "ui/document/document-trace.h"
#include "ui/widgets/controls.h"

static void
find_path (PlaitCanvas *self, const PlaitTrace *trace)
{
  for (guint i = 0; i < trace->nodes->len; i++)
    {
      const PlaitNode *node = g_ptr_array_index (trace->nodes, i);

      g_hash_table_add (self->traced, plait_scene_find_card (self->scene, node->id));
    }

  for (guint i = 0; i < trace->wires->len; i++)
    {
      const PlaitTraceWire *step = &g_array_index (trace->wires, PlaitTraceWire, i);

      g_hash_table_add (self->traced,
                        plait_scene_find_link (self->scene, step->to->id, step->wire));
    }
}

gboolean
plait_canvas_is_on_trace (PlaitCanvas *self, gconstpointer card_or_link)
{
  return g_hash_table_contains (self->traced, card_or_link);
}

gboolean
plait_canvas_is_off_trace (PlaitCanvas *self, gconstpointer card_or_link)
{
  return g_hash_table_size (self->traced) > 0 && !plait_canvas_is_on_trace (self, card_or_link);
}

void
plait_canvas_follow_trace (PlaitCanvas *self)
{
  const PlaitTrace *trace = plait_document_get_trace (self->document);

  g_hash_table_remove_all (self->traced);
  if (trace != NULL)
    find_path (self, trace);

  for (guint i = 0; i < self->scene->cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (self->scene->cards, i);
      GtkWidget *view = plait_canvas_get_view (self, card);

      plait_set_style (view, "on-trace", plait_canvas_is_on_trace (self, card));
      plait_set_style (view, "off-trace", plait_canvas_is_off_trace (self, card));
    }

  plait_canvas_describe_cards (self);
}
