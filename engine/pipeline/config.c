#include "engine/pipeline/config.h"

#include "engine/pipeline/members.h"
#include "engine/record/names.h"
#include "engine/record/number.h"

typedef gboolean (*SettingTest) (const PlaitConfig *config, const PlaitSetting *setting);

static const PlaitSetting *
find_where (const PlaitConfig *config, const char *name, SettingTest test)
{
  const PlaitSetting *lists[] = { config->settings, config->common };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const PlaitSetting *setting = lists[i]; setting != NULL && setting->name != NULL;
         setting++)
      if (g_str_equal (setting->name, name) && (test == NULL || test (config, setting)))
        return setting;
  return NULL;
}

static PlaitSpan
given_value (const PlaitConfig *config, const PlaitSetting *setting)
{
  PlaitSpan value = config->index != NULL ? plait_member_look_up (config->index, setting->name)
                                          : plait_member_get (config->json, setting->name);

  if (!plait_setting_accepts (setting, value) || plait_setting_value_is_empty (setting, value))
    return PLAIT_ABSENT;
  return value;
}

static PlaitSpan
value_of (const PlaitConfig *config, const PlaitSetting *setting)
{
  PlaitSpan value;

  if (setting == NULL)
    return PLAIT_ABSENT;

  value = given_value (config, setting);
  if (plait_span_is_absent (value) && setting->derive_default != NULL)
    value = setting->derive_default (config);
  return plait_span_is_absent (value) ? plait_span_of_text (setting->default_json) : value;
}

static gboolean
condition_holds (const PlaitConfig *config, const PlaitSetting *setting)
{
  PlaitSpan value;

  if (setting->when.setting == NULL)
    return TRUE;

  value = plait_config_get (config, setting->when.setting);
  if (plait_json_kind (value) != PLAIT_KIND_TEXT)
    return FALSE;

  for (const char *const *name = setting->when.values; *name != NULL; name++)
    if (plait_json_text_equal (value, plait_span_of_text (*name)))
      return TRUE;
  return FALSE;
}

const PlaitSetting *
plait_config_find_for_condition (const PlaitConfig *config, const char *name)
{
  return find_where (config, name, condition_holds);
}

/* Only the other setting's condition is asked, so two settings may rule each other out. */
static gboolean
is_in_use (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *other = plait_config_find_for_condition (config, name);

  if (other == NULL)
    return FALSE;
  if (other->kind == PLAIT_SETTING_FLAG)
    return plait_span_equal (value_of (config, other), PLAIT_SPAN ("true"));
  return !plait_span_is_absent (given_value (config, other));
}

static gboolean
applies (const PlaitConfig *config, const PlaitSetting *setting)
{
  return condition_holds (config, setting) &&
         (setting->with == NULL || is_in_use (config, setting->with)) &&
         (setting->without == NULL || !is_in_use (config, setting->without));
}

const PlaitSetting *
plait_config_find (const PlaitConfig *config, const char *name)
{
  return find_where (config, name, applies);
}

const PlaitSetting *
plait_config_find_declared (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);

  return setting != NULL ? setting : find_where (config, name, NULL);
}

GPtrArray *
plait_config_list_declared (const PlaitConfig *config)
{
  const PlaitSetting *lists[] = { config->settings, config->common };
  GPtrArray *declared = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const PlaitSetting *setting = lists[i]; setting != NULL && setting->name != NULL;
         setting++)
      g_ptr_array_add (declared, (gpointer) setting);
  return declared;
}

GStrv
plait_config_dup_names (const PlaitConfig *config)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  g_autoptr (PlaitNames) names = plait_names_new ();

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);

      if (setting == plait_config_find_declared (config, setting->name))
        plait_names_add (names, plait_span_of_text (setting->name));
    }

  return plait_names_dup_list (names);
}

PlaitSpan
plait_config_get (const PlaitConfig *config, const char *name)
{
  return value_of (config, plait_config_find (config, name));
}

gboolean
plait_config_is_set (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);

  return setting != NULL && !plait_span_is_absent (given_value (config, setting));
}

gboolean
plait_config_get_flag (const PlaitConfig *config, const char *name)
{
  return plait_span_equal (plait_config_get (config, name), PLAIT_SPAN ("true"));
}

gint64
plait_config_get_count (const PlaitConfig *config, const char *name, gint64 if_absent)
{
  PlaitSpan value = plait_config_get (config, name);
  gint64 count;

  if (plait_span_is_absent (value) || !plait_number_parse_integer (value, &count))
    return if_absent;
  return count;
}

double
plait_config_get_number (const PlaitConfig *config, const char *name)
{
  g_autofree char *digits = plait_config_dup_text (config, name);

  return digits != NULL ? g_ascii_strtod (digits, NULL) : 0;
}

int
plait_config_get_choice (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);

  return setting != NULL ? plait_setting_find_choice (setting, value_of (config, setting)) : -1;
}

guint
plait_config_get_choices (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);
  PlaitJsonIter iter = plait_json_iter (value_of (config, setting));
  guint bits = 0;

  while (plait_json_iter_next (&iter))
    bits |= 1u << plait_setting_find_choice (setting, iter.value);
  return bits;
}

/* An index that is written as 2.0 is the path "2", and not two steps. */
static char *
dup_text (PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);
  gint64 index;

  if (plait_json_kind (value) == PLAIT_KIND_NUMBER && strpbrk (text, ".eE") != NULL &&
      plait_number_parse_integer (value, &index))
    return g_strdup_printf ("%" G_GINT64_FORMAT, index);
  return g_steal_pointer (&text);
}

char *
plait_config_dup_text (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);
  PlaitSpan value = plait_config_get (config, name);

  /* A number that stands for an expression keeps its decimals. */
  return setting != NULL && setting->kind == PLAIT_SETTING_EXPRESSION ? plait_json_dup_text (value)
                                                                      : dup_text (value);
}

PlaitPath *
plait_config_dup_path (const PlaitConfig *config, const char *name)
{
  g_autofree char *text = plait_config_dup_text (config, name);

  return text != NULL ? plait_path_parse (text, NULL) : NULL;
}

GStrv
plait_config_dup_texts (const PlaitConfig *config, const char *name)
{
  PlaitSpan value = plait_config_get (config, name);
  GPtrArray *texts;

  if (!plait_span_is_absent (value) && plait_json_kind (value) != PLAIT_KIND_ARRAY)
    {
      g_autofree char *list = dup_text (value);

      return plait_path_split_list (list);
    }

  texts = g_ptr_array_new ();
  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    g_ptr_array_add (texts, dup_text (iter.value));
  g_ptr_array_add (texts, NULL);
  return (GStrv) g_ptr_array_free (texts, FALSE);
}

GPtrArray *
plait_config_dup_paths (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);

  /* In a single path, a comma is part of a name. */
  if (setting != NULL && setting->kind == PLAIT_SETTING_PATH)
    {
      g_autofree char *text = plait_config_dup_text (config, name);

      return plait_path_parse_all ((char *[]){ text, NULL });
    }

  g_auto (GStrv) texts = plait_config_dup_texts (config, name);

  return plait_path_parse_all (texts);
}

GArray *
plait_config_dup_items (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);
  PlaitJsonIter iter = plait_json_iter (value_of (config, setting));
  GArray *items = g_array_new (FALSE, FALSE, sizeof (PlaitConfig));

  while (setting != NULL && plait_json_iter_next (&iter))
    {
      PlaitConfig item = { .settings = setting->items, .json = iter.value };

      g_array_append_val (items, item);
    }

  return items;
}
