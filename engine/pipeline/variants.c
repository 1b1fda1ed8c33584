#include "engine/pipeline/variants.h"

static const PlaitChoice *
list_choices (const PlaitSetting *selector)
{
  GArray *choices = g_array_new (TRUE, TRUE, sizeof (PlaitChoice));
  PlaitVariant variant;

  for (guint i = 0; selector->get_variant (i, &variant); i++)
    g_array_append_val (choices, variant.choice);
  return (PlaitChoice *) g_array_free (choices, FALSE);
}

static void
flatten (const PlaitSetting *settings, GPtrArray *flat)
{
  for (const PlaitSetting *setting = settings; setting != NULL && setting->name != NULL; setting++)
    if (setting->name[0] == '\0')
      flatten (setting->items, flat);
    else
      g_ptr_array_add (flat, (gpointer) setting);
}

/* Makes @when hold for one more @choice of @selector. */
static void
widen_condition (PlaitCondition *when, const char *selector, const char *choice)
{
  guint count = when->values != NULL ? g_strv_length ((GStrv) when->values) : 0;
  const char **values;

  if (count > 0 && g_strv_contains (when->values, choice))
    return;

  values = g_renew (const char *, (gpointer) when->values, count + 2);
  values[count] = choice;
  values[count + 1] = NULL;
  *when = (PlaitCondition){ selector, values };
}

/* @all holds copies of the @declared settings. @choice is NULL for a node type's own @settings. */
static void
merge (GArray *all,
       GPtrArray *declared,
       const PlaitSetting *settings,
       const char *selector,
       const char *choice)
{
  g_autoptr (GPtrArray) flat = g_ptr_array_new ();
  guint place = all->len;
  PlaitVariant variant;

  /* Backwards, so that a new setting goes before the one that follows it in its list. */
  flatten (settings, flat);
  for (guint i = flat->len; i-- > 0;)
    {
      PlaitSetting copy = *(const PlaitSetting *) flat->pdata[i];
      guint found;

      if (g_ptr_array_find (declared, flat->pdata[i], &found))
        place = found;
      else
        {
          if (copy.get_variant != NULL)
            copy.choices = list_choices (&copy);
          g_ptr_array_insert (declared, (int) place, flat->pdata[i]);
          g_array_insert_val (all, place, copy);
        }

      if (choice != NULL && copy.when.setting == NULL)
        widen_condition (&g_array_index (all, PlaitSetting, place).when, selector, choice);
    }

  for (guint i = 0; i < flat->len; i++)
    {
      const PlaitSetting *setting = flat->pdata[i];

      for (guint j = 0; setting->get_variant != NULL && setting->get_variant (j, &variant); j++)
        merge (all, declared, variant.settings, setting->name, variant.choice.name);
    }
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
      g_autoptr (GPtrArray) declared = g_ptr_array_new ();

      all = g_array_new (TRUE, TRUE, sizeof (PlaitSetting));
      merge (all, declared, settings, NULL, NULL);
      g_hash_table_insert (expanded, (gpointer) settings, all);
    }
  return (PlaitSetting *) all->data;
}
