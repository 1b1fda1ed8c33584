#include "ui/document/document-selection.h"

#include "engine/record/json.h"
#include "ui/document/document-private.h"
#include "ui/graph/scene.h"
#include "ui/graph/sticky.h"

GHashTable *
plait_document_get_selected_keys (PlaitDocument *self)
{
  return self->selected_keys;
}

const char *
plait_document_get_current_key (PlaitDocument *self)
{
  return self->current_key;
}

const PlaitWire *
plait_document_get_selected_wire (PlaitDocument *self, const char **id)
{
  *id = self->wire_node;

  return self->wire_node != NULL ? &self->wire : NULL;
}

const char *
plait_document_get_shown_node (PlaitDocument *self)
{
  const char *id = self->wire_node != NULL ? self->wire.from_node : self->current_key;

  if (id == NULL || plait_pipeline_find_node (plait_document_get_pipeline (self), id) == NULL)
    return NULL;

  return id;
}

const char *
plait_document_get_shown_port (PlaitDocument *self)
{
  return plait_document_get_shown_node (self) != NULL ? self->wire.from_port : NULL;
}

static void
clear_wire (PlaitDocument *self)
{
  g_clear_pointer (&self->wire_node, g_free);
  g_clear_pointer (&self->wire.input, g_free);
  g_clear_pointer (&self->wire.from_node, g_free);
  g_clear_pointer (&self->wire.from_port, g_free);
}

void
plait_document_clear_selection (PlaitDocument *self)
{
  clear_wire (self);
  g_clear_pointer (&self->current_key, g_free);
  g_hash_table_remove_all (self->selected_keys);
}

/* Makes sure that the current key is one of those selected, and tells everyone. */
static void
announce (PlaitDocument *self)
{
  if (self->current_key == NULL || !g_hash_table_contains (self->selected_keys, self->current_key))
    {
      GHashTableIter iter;
      gpointer any = NULL;

      g_hash_table_iter_init (&iter, self->selected_keys);
      g_hash_table_iter_next (&iter, &any, NULL);
      g_free (self->current_key);
      self->current_key = g_strdup (any);
    }

  g_signal_emit_by_name (self, "selection-changed");
}

void
plait_document_select (PlaitDocument *self, const char *key)
{
  char *copy = g_strdup (key);

  plait_document_clear_selection (self);
  if (copy != NULL)
    g_hash_table_add (self->selected_keys, copy);

  announce (self);
}

void
plait_document_select_keys (PlaitDocument *self, GHashTable *keys)
{
  GHashTableIter iter;
  gpointer key = NULL;

  clear_wire (self);
  g_hash_table_remove_all (self->selected_keys);

  g_hash_table_iter_init (&iter, keys);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    g_hash_table_add (self->selected_keys, g_strdup (key));

  announce (self);
}

void
plait_document_set_selected (PlaitDocument *self, const char *key, gboolean selected)
{
  char *copy = g_strdup (key);

  clear_wire (self);
  g_free (self->current_key);
  self->current_key = copy;

  if (selected)
    g_hash_table_add (self->selected_keys, g_strdup (copy));
  else
    g_hash_table_remove (self->selected_keys, copy);

  announce (self);
}

void
plait_document_select_wire (PlaitDocument *self, const char *id, const PlaitWire *wire)
{
  plait_document_clear_selection (self);
  self->wire_node = g_strdup (id);
  self->wire.input = g_strdup (wire->input);
  self->wire.from_node = g_strdup (wire->from_node);
  self->wire.from_port = g_strdup (wire->from_port);

  announce (self);
}

void
plait_document_reveal_node (PlaitDocument *self, const char *id)
{
  plait_document_select (self, id);
  g_signal_emit_by_name (self, "reveal");
}

static gboolean
is_gone (gpointer key, gpointer value, gpointer user_data)
{
  const PlaitPipeline *pipeline = user_data;
  guint index = 0;

  if (plait_sticky_parse_key (key, &index))
    return plait_span_is_absent (plait_json_element (plait_stickies_get (pipeline), index));

  return plait_pipeline_find_node (pipeline, key) == NULL;
}

static gboolean
wire_is_gone (PlaitDocument *self)
{
  const PlaitNode *node = plait_pipeline_find_node (plait_document_get_pipeline (self),
                                                    self->wire_node);

  return node == NULL || !g_ptr_array_find_with_equal_func (node->wires, &self->wire,
                                                            (GEqualFunc) plait_wire_equal, NULL);
}

void
plait_document_prune_selection (PlaitDocument *self)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (self);

  if (self->wire_node != NULL && wire_is_gone (self))
    plait_document_select (self, NULL);
  else if (g_hash_table_foreach_remove (self->selected_keys, is_gone, pipeline) > 0)
    announce (self);
}
