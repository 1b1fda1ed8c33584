/* What the recipes for steps and for nodes share. */
#pragma once

#include "ui/table/recipes.h"

static inline const PlaitColumn *
plait_recipe_get_column (const GPtrArray *columns, guint index)
{
  return g_ptr_array_index (columns, index);
}

/* Both add a member to the object that is open in @json. A flag that is off is left out. */
void plait_recipe_add_paths (GString *json, const char *name, const GPtrArray *columns);
void plait_recipe_add_flag (GString *json, const char *name, gboolean is_on);

/* @name, or something like it that no column of @listing has. The caller frees it. */
char *plait_recipe_make_free_name (const PlaitListing *listing, const char *name);
