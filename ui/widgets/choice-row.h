/* A row of the palette or of a picker: a node type's icon on its category's colour, a title, and a
 * line of help. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/node-type.h"

/* Its colour's name and its class in style.css. PLAIT_N_CATEGORIES stands for an unknown type. */
const char *plait_category_get_style (PlaitCategory category);

/* For both, NULL stands for an unknown type. The icon's name is static. */
PlaitCategory plait_node_type_get_category (const PlaitNodeType *type);
const char *plait_node_type_get_icon (const PlaitNodeType *type);

/* @type and @subtitle may be NULL. The texts are plain. */
GtkWidget *
plait_choice_row_new (const PlaitNodeType *type, const char *title, const char *subtitle);

/* Words the @label that stands in for a list of such rows while it is empty. */
void plait_tell_nothing_found (GtkLabel *label, const char *typed);
