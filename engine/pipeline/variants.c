#include "engine/pipeline/variants.h"

static const PlaitChoice *
list_choices (const PlaitSetting *selector)
{
  GArray *choices = g_array_new (TRUE, TRUE, sizeof (PlaitChoice));
  PlaitVariant variant;

  for (guint i = 0; selector->get_variant (i, &variant); i++)
    if (variant.choice.name != NULL)
      g_array_append_val (choices, variant.choice);
  return (PlaitChoice *) g_array_free (choices, FALSE);
}

/* Holds for every variant that has these very @settings. */
static PlaitCondition
make_condition (const PlaitSetting *selector, const PlaitSetting *settings)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  PlaitVariant variant;

  for (guint i = 0; selector->get_variant (i, &variant); i++)
    if (variant.choice.name != NULL && variant.settings == settings)
      g_ptr_array_add (names, (gpointer) variant.choice.name);
  return (PlaitCondition){ selector->name, (const char **) g_ptr_array_free (names, FALSE) };
}

static void
append_expanded (GArray *all, const PlaitSetting *settings, PlaitCondition when)
{
  g_autoptr (GHashTable) appended = g_hash_table_new (NULL, NULL);
  PlaitVariant variant;

  for (const PlaitSetting *setting = settings; setting->name != NULL; setting++)
    {
      PlaitSetting copy = *setting;

      if (copy.when.setting == NULL)
        copy.when = when;
      if (copy.get_variant != NULL)
        copy.choices = list_choices (setting);
      g_array_append_val (all, copy);
    }

  for (const PlaitSetting *setting = settings; setting->name != NULL; setting++)
    for (guint i = 0; setting->get_variant != NULL && setting->get_variant (i, &variant); i++)
      if (variant.choice.name != NULL && variant.settings != NULL &&
          g_hash_table_add (appended, (gpointer) variant.settings))
        append_expanded (all, variant.settings, make_condition (setting, variant.settings));
}

const PlaitSetting *
plait_settings_expand_variants (const PlaitSetting *settings)
{
  static GMutex mutex;
  static GHashTable *expanded;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GArray *all;

  g_return_val_if_fail (settings != NULL, NULL);

  if (expanded == NULL)
    expanded = g_hash_table_new (NULL, NULL);

  all = g_hash_table_lookup (expanded, settings);
  if (all == NULL)
    {
      all = g_array_new (TRUE, TRUE, sizeof (PlaitSetting));
      append_expanded (all, settings, (PlaitCondition){ 0 });
      g_hash_table_insert (expanded, (gpointer) settings, all);
    }
  return (PlaitSetting *) all->data;
}
