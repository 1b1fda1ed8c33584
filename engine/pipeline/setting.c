#include "engine/pipeline/setting.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/base/message.h"
#include "engine/record/json.h"
#include "engine/record/number.h"

typedef gboolean (*ValueTest) (const PlaitSetting *setting, PlaitSpan value);

static gboolean
is_text (const PlaitSetting *setting, PlaitSpan value)
{
  return plait_json_kind (value) == PLAIT_KIND_TEXT;
}

static gboolean
is_object (const PlaitSetting *setting, PlaitSpan value)
{
  return plait_json_kind (value) == PLAIT_KIND_OBJECT;
}

static gboolean
is_choice (const PlaitSetting *setting, PlaitSpan value)
{
  return plait_setting_find_choice (setting, value) >= 0;
}

/* By its value, as in JSON Schema: 2.0 and 2e0 are whole. */
static gboolean
is_whole_number (PlaitSpan value, gint64 minimum)
{
  gint64 number;

  return plait_json_kind (value) == PLAIT_KIND_NUMBER &&
         plait_number_parse_integer (value, &number) && number >= minimum;
}

/* The index of a cell may go without quotes. */
static gboolean
is_path (const PlaitSetting *setting, PlaitSpan value)
{
  return is_text (setting, value) || is_whole_number (value, 0);
}

/* Any other value gives NAN, which is in no range. */
static double
read_number (PlaitSpan value)
{
  if (plait_json_kind (value) != PLAIT_KIND_NUMBER)
    return NAN;

  g_autofree char *digits = plait_span_dup (value);

  return g_ascii_strtod (digits, NULL);
}

static gboolean
is_list_of (ValueTest test, const PlaitSetting *setting, PlaitSpan value)
{
  if (plait_json_kind (value) != PLAIT_KIND_ARRAY)
    return FALSE;

  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    if (!test (setting, iter.value))
      return FALSE;
  return TRUE;
}

static gboolean
is_object_of_texts (const PlaitSetting *setting, PlaitSpan value)
{
  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    if (!is_text (setting, iter.value))
      return FALSE;
  return is_object (setting, value);
}

static gboolean
is_text_set (const PlaitSetting *setting, PlaitSpan value)
{
  return is_list_of (is_text, setting, value) && plait_json_count (value) >= 2;
}

gboolean
plait_setting_accepts (const PlaitSetting *setting, PlaitSpan value)
{
  switch (setting->kind)
    {
    case PLAIT_SETTING_TEXTS:
    case PLAIT_SETTING_COMMAND:
      return is_list_of (is_text, setting, value);
    case PLAIT_SETTING_TEXT_SETS:
      return is_list_of (is_text_set, setting, value);
    case PLAIT_SETTING_VALUES:
      return plait_json_kind (value) == PLAIT_KIND_ARRAY;
    case PLAIT_SETTING_PARAMS:
      return is_object_of_texts (setting, value);
    case PLAIT_SETTING_FLAG:
      return plait_json_kind (value) == PLAIT_KIND_BOOLEAN;
    case PLAIT_SETTING_COUNT:
      return is_whole_number (value, setting->minimum);
    case PLAIT_SETTING_SECONDS:
      return read_number (value) > 0 && isfinite (read_number (value));
    case PLAIT_SETTING_FRACTION:
      return read_number (value) >= 0 && read_number (value) <= 1;
    case PLAIT_SETTING_CHOICE:
      return is_choice (setting, value);
    case PLAIT_SETTING_CHOICES:
      return is_list_of (is_choice, setting, value);
    case PLAIT_SETTING_PATH:
    case PLAIT_SETTING_ARRAY_PATH:
      return is_path (setting, value);
    case PLAIT_SETTING_PATHS:
      return is_path (setting, value) || is_list_of (is_path, setting, value);
    case PLAIT_SETTING_EXPRESSION:
      return is_text (setting, value) || plait_json_kind (value) == PLAIT_KIND_NUMBER;
    case PLAIT_SETTING_LIST:
      return is_list_of (is_object, setting, value);
    default:
      return is_text (setting, value);
    }
}

gboolean
plait_setting_takes_text (const PlaitSetting *setting)
{
  return setting->kind == PLAIT_SETTING_CHOICE ||
         plait_setting_accepts (setting, PLAIT_SPAN ("\"\""));
}

gboolean
plait_setting_value_is_empty (const PlaitSetting *setting, PlaitSpan value)
{
  if (setting->flags & PLAIT_SETTING_MAY_BE_EMPTY)
    return FALSE;
  if (plait_span_equal (value, PLAIT_SPAN ("\"\"")))
    return plait_setting_takes_text (setting);
  return (plait_span_equal (value, PLAIT_SPAN ("[]")) ||
          plait_span_equal (value, PLAIT_SPAN ("{}"))) &&
         plait_setting_accepts (setting, value);
}

int
plait_setting_find_choice (const PlaitSetting *setting, PlaitSpan value)
{
  if (!is_text (setting, value))
    return -1;

  for (int i = 0; setting->choices[i].name != NULL; i++)
    if (plait_json_text_equal (value, plait_span_of_text (setting->choices[i].name)))
      return i;
  return -1;
}

GStrv
plait_setting_dup_choice_names (const PlaitSetting *setting)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const PlaitChoice *choice = setting->choices; choice->name != NULL; choice++)
    g_strv_builder_add (names, choice->name);
  return g_strv_builder_end (names);
}

static char *
describe_choices (const PlaitSetting *setting)
{
  g_auto (GStrv) names = plait_setting_dup_choice_names (setting);
  g_autofree char *list = plait_message_list ((const char *const *) names);

  if (setting->kind == PLAIT_SETTING_CHOICE)
    return g_strdup_printf (_ ("one of %s"), list);
  return g_strdup_printf (_ ("a list of any of %s"), list);
}

char *
plait_setting_describe_values (const PlaitSetting *setting)
{
  static const char *const phrases[] = {
    [PLAIT_SETTING_TEXT] = N_ ("text"),
    [PLAIT_SETTING_LONG_TEXT] = N_ ("text"),
    [PLAIT_SETTING_TEXTS] = N_ ("a list of texts"),
    [PLAIT_SETTING_TEXT_SETS] = N_ ("a list of pairs of texts, as [[\"Inc\", \"Incorporated\"]]"),
    [PLAIT_SETTING_VALUES] = N_ ("a list of values, as [\"Acme\", 12]"),
    [PLAIT_SETTING_FRACTION] = N_ ("a number from 0 to 1"),
    [PLAIT_SETTING_FLAG] = N_ ("true or false"),
    [PLAIT_SETTING_SECONDS] = N_ ("a number of seconds above 0"),
    [PLAIT_SETTING_PATH] = N_ ("a field’s name or path"),
    [PLAIT_SETTING_PATHS] = N_ ("one or more field names or paths"),
    [PLAIT_SETTING_ARRAY_PATH] = N_ ("the path of an array"),
    [PLAIT_SETTING_INPUT_FILE] = N_ ("the name of a file to read"),
    [PLAIT_SETTING_OUTPUT_FILE] = N_ ("the name of a file to write"),
    [PLAIT_SETTING_PIPELINE_FILE] = N_ ("the name of a pipeline file"),
    [PLAIT_SETTING_PARAMS] = N_ ("an object of texts, as {\"year\": \"2026\"}"),
    [PLAIT_SETTING_SCHEMA] = N_ ("the name of a schema"),
    [PLAIT_SETTING_EXPRESSION] = N_ ("an expression"),
    [PLAIT_SETTING_COMMAND] = N_ ("a list of the program and its arguments, as [\"sort\", \"-u\"]"),
  };

  if (setting->kind == PLAIT_SETTING_CHOICE || setting->kind == PLAIT_SETTING_CHOICES)
    return describe_choices (setting);
  if (setting->kind == PLAIT_SETTING_LIST)
    return g_strdup_printf (_ ("a list of entries, as [{\"%s\": …}]"), setting->items[0].name);
  if (setting->kind == PLAIT_SETTING_COUNT)
    return g_strdup_printf (_ ("a whole number from %ld up"), (long) setting->minimum);
  return g_strdup (_ (phrases[setting->kind]));
}

/* Sentences with one %s, for the setting's name. */
static const char *
get_lack_in_editor (const PlaitSetting *setting)
{
  if (setting->kind == PLAIT_SETTING_LIST)
    return _ ("‘%s’ has no entries yet. Add one.");
  if (setting->kind == PLAIT_SETTING_PATH || setting->kind == PLAIT_SETTING_PATHS)
    return _ ("‘%s’ is missing. Choose a field.");
  if (setting->kind == PLAIT_SETTING_CHOICE || setting->kind == PLAIT_SETTING_CHOICES)
    return _ ("‘%s’ is missing. Choose one.");
  return _ ("‘%s’ is missing. Fill it in.");
}

char *
plait_setting_describe_lack (const PlaitSetting *setting, const char *place)
{
  g_autofree char *wanted = plait_setting_describe_values (setting);
  const char *label = _ (setting->label);
  g_autofree char *in_file =
      setting->kind == PLAIT_SETTING_TEXT
          /* Translators: a setting's label, and its name. */
          ? g_strdup_printf (_ ("“%s” is missing. Fill in ‘%s’."), label, place)
          /* Translators: a setting's label, its name, and a phrase such as "true or false". */
          : g_strdup_printf (_ ("“%s” is missing. Set ‘%s’ to %s."), label, place, wanted);

  g_autofree char *in_editor = g_strdup_printf (get_lack_in_editor (setting), place);

  return plait_message_either (in_file, in_editor);
}
