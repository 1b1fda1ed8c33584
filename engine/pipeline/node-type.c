#include "engine/pipeline/node-type.h"

#include <glib/gi18n.h>

#include "engine/pipeline/variants.h"

const PlaitNodeType *
plait_node_type_find (const PlaitNodeType *const *types, const char *name)
{
  for (; *types != NULL; types++)
    if (g_strcmp0 ((*types)->name, name) == 0)
      return *types;
  return NULL;
}

const PlaitNodeType *
plait_node_type_find_by_setting (const PlaitNodeType *const *types,
                                 PlaitSettingKind kind,
                                 const char **setting_name)
{
  for (; *types != NULL; types++)
    for (const PlaitSetting *setting = plait_node_type_get_settings (*types); setting->name != NULL;
         setting++)
      if (setting->kind == kind)
        {
          *setting_name = setting->name;
          return *types;
        }

  return NULL;
}

const PlaitNodeType *
plait_node_type_find_by_nesting (const PlaitNodeType *const *types, PlaitNesting nesting)
{
  while (*types != NULL && (*types)->nesting != nesting)
    types++;
  return *types;
}

GStrv
plait_node_types_dup_names (const PlaitNodeType *const *types)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (; *types != NULL; types++)
    g_strv_builder_add (names, (*types)->name);
  return g_strv_builder_end (names);
}

const PlaitSetting *
plait_node_type_get_settings (const PlaitNodeType *type)
{
  static const PlaitSetting none[] = { { .name = NULL } };

  return type->settings != NULL ? plait_settings_expand_variants (type->settings) : none;
}

const char *
plait_node_type_describe (const PlaitNodeType *type)
{
  return _ (type->description != NULL ? type->description : type->help);
}

const char *
plait_category_get_label (PlaitCategory category)
{
  static const char *const labels[PLAIT_N_CATEGORIES] = {
    [PLAIT_CATEGORY_READ_WRITE] = N_ ("Read and Write"),
    [PLAIT_CATEGORY_MERGE] = N_ ("Merge"),
    [PLAIT_CATEGORY_CLEAN] = N_ ("Clean"),
    [PLAIT_CATEGORY_SHAPE] = N_ ("Shape"),
    [PLAIT_CATEGORY_STEER] = N_ ("Steer"),
    [PLAIT_CATEGORY_REUSE] = N_ ("Reuse"),
  };

  return _ (labels[category]);
}
