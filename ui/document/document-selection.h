/* What is selected in a document: some cards, named by their keys, or one wire. Getters return what
 * the document owns. */
#pragma once

#include "ui/document/document.h"

/* A set of keys, which never changes: a new selection is a new set. Ref it to keep it longer. */
GHashTable *plait_document_get_selected_keys (PlaitDocument *self);

/* The key that was selected last, or NULL. */
const char *plait_document_get_current_key (PlaitDocument *self);

/* Returns NULL if no wire is selected. Otherwise @id is set to the node that it goes into. */
const PlaitWire *plait_document_get_selected_wire (PlaitDocument *self, const char **id);

/* Selects that card alone, or with NULL nothing. */
void plait_document_select (PlaitDocument *self, const char *key);

/* Selects a copy of the set @keys. */
void plait_document_select_keys (PlaitDocument *self, GHashTable *keys);

/* Adds one card to the selection, or takes it out. */
void plait_document_set_selected (PlaitDocument *self, const char *key, gboolean selected);

void plait_document_select_wire (PlaitDocument *self, const char *id, const PlaitWire *wire);
