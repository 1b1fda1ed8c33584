#include "ui/document/document-selection.h"

#include "engine/record/json.h"
#include "ui/document/document-private.h"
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

void
plait_document_clear_selection (PlaitDocument *self)
{
  self->current_key = NULL;
  g_clear_pointer (&self->selected_keys, g_hash_table_unref);
  g_clear_pointer (&self->wire_node, g_free);
  g_clear_pointer (&self->wire.input, g_free);
  g_clear_pointer (&self->wire.from_node, g_free);
  g_clear_pointer (&self->wire.from_port, g_free);
}

/* A new set with the keys of @keys, which may be NULL. */
static GHashTable *
copy_keys (GHashTable *keys)
{
  GHashTable *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) list = keys != NULL ? g_hash_table_get_keys (keys) : NULL;

  for (const GList *link = list; link != NULL; link = link->next)
    g_hash_table_add (copy, g_strdup (link->data));

  return copy;
}

static gboolean
is_outside (gpointer key, gpointer value, gpointer set)
{
  return !g_hash_table_contains (set, key);
}

/* Takes over @keys. The current key is @wanted if that is one of them, or else any of them. */
static void
select_cards (PlaitDocument *self, GHashTable *keys, const char *wanted)
{
  g_autoptr (GHashTable) owned = keys;
  g_autoptr (GList) list = g_hash_table_get_keys (keys);
  const char *current = wanted != NULL ? g_hash_table_lookup (keys, wanted) : NULL;

  if (current == NULL && list != NULL)
    current = list->data;

  if (self->wire_node == NULL && g_strcmp0 (current, self->current_key) == 0 &&
      g_hash_table_size (keys) == g_hash_table_size (self->selected_keys) &&
      g_hash_table_find (keys, is_outside, self->selected_keys) == NULL)
    return;

  plait_document_clear_selection (self);
  self->selected_keys = g_steal_pointer (&owned);
  self->current_key = current;
  plait_document_notify_changes (self);
}

void
plait_document_select (PlaitDocument *self, const char *key)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  GHashTable *keys = copy_keys (NULL);

  if (key != NULL)
    g_hash_table_add (keys, g_strdup (key));

  select_cards (self, keys, key);
}

void
plait_document_select_keys (PlaitDocument *self, GHashTable *keys)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));

  select_cards (self, copy_keys (keys), self->current_key);
}

void
plait_document_set_selected (PlaitDocument *self, const char *key, gboolean selected)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));
  g_return_if_fail (key != NULL);

  GHashTable *keys = copy_keys (self->selected_keys);

  if (selected)
    g_hash_table_add (keys, g_strdup (key));
  else
    g_hash_table_remove (keys, key);

  select_cards (self, keys, selected ? key : self->current_key);
}

void
plait_document_select_wire (PlaitDocument *self, const char *id, const PlaitWire *wire)
{
  g_return_if_fail (PLAIT_IS_DOCUMENT (self));
  g_return_if_fail (id != NULL && wire != NULL);

  GHashTable *none;

  if (g_strcmp0 (id, self->wire_node) == 0 && plait_wire_equal (wire, &self->wire))
    return;

  /* Made before the old set is freed, so that the two differ in address. */
  none = copy_keys (NULL);
  plait_document_clear_selection (self);
  self->selected_keys = none;
  self->wire_node = g_strdup (id);
  self->wire.input = g_strdup (wire->input);
  self->wire.from_node = g_strdup (wire->from_node);
  self->wire.from_port = g_strdup (wire->from_port);
  plait_document_notify_changes (self);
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

  if (plait_frame_parse_key (key, &index))
    return plait_span_is_absent (plait_json_element (plait_frames_get_list (pipeline), index));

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
  GHashTable *keys;

  if (self->wire_node != NULL && !wire_is_gone (self))
    return;

  keys = copy_keys (self->selected_keys);
  g_hash_table_foreach_remove (keys, is_gone, plait_document_get_pipeline (self));
  select_cards (self, keys, self->current_key);
}
