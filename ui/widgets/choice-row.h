/* A row of the palette or of a picker: a node type's icon on its category's colour, a title, and a
 * line of help. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/node-type.h"

/* From worst to best. */
typedef enum
{
  PLAIT_MATCH_NONE,
  PLAIT_MATCH_SUBTITLE,
  PLAIT_MATCH_TITLE,
  PLAIT_MATCH_PHRASE, /* The title has the words together, and in the order typed. */
} PlaitMatch;

/* Its colour's name and its class in style.css. PLAIT_N_CATEGORIES stands for an unknown type. */
const char *plait_category_get_style (PlaitCategory category);

/* For both, NULL stands for an unknown type. The icon's name is static. */
PlaitCategory plait_node_type_get_category (const PlaitNodeType *type);
const char *plait_node_type_get_icon (const PlaitNodeType *type);

/* @type and @subtitle may be NULL. The texts are plain. */
GtkWidget *
plait_choice_row_new (const PlaitNodeType *type, const char *title, const char *subtitle);

/* How well @typed finds such a row. Its type's name and keywords find it too. */
PlaitMatch plait_choice_match (const char *typed,
                               const PlaitNodeType *type,
                               const char *title,
                               const char *subtitle);
