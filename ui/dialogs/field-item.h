/* Fields as the items of a list view. */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/fields.h"

#define PLAIT_TYPE_FIELD_ITEM (plait_field_item_get_type ())
G_DECLARE_FINAL_TYPE (PlaitFieldItem, plait_field_item, PLAIT, FIELD_ITEM, GObject)

typedef enum
{
  PLAIT_FIELDS_FOLDED, /* A tree. */
  PLAIT_FIELDS_UNFOLDED,
  PLAIT_FIELDS_FLAT, /* Each by its whole path, with nothing under it. */
} PlaitFieldsShape;

/* Returns a new model of GtkTreeListRows for @listed, which are some of @fields. */
GListModel *plait_field_model_new (PlaitFields *fields, GPtrArray *listed, PlaitFieldsShape shape);

/* The field at @position, which belongs to the model's tree. */
const PlaitField *plait_field_model_get (GListModel *model, guint position);

/* Returns a new factory that shows such a model. */
GtkListItemFactory *plait_field_factory_new (void);

/* How a flat list names @field, as in "staff.id". The caller frees it. */
char *plait_field_dup_whole_name (const PlaitField *field);
