#include "engine/pipeline/common-settings.h"

const PlaitChoice plait_key_rule_choices[] = {
  { "trim", N_ ("Ignore surrounding spaces"),
    N_ ("White space around text is ignored, no-break spaces included."), NULL },
  { "ignore_case", N_ ("Ignore letter case"), N_ ("“OSLO” matches “Oslo”, in any alphabet."),
    NULL },
  { "ignore_leading_zeros", N_ ("Ignore leading zeros"),
    N_ ("“007” matches “7”, in text that is all digits."), NULL },
  { "numbers", N_ ("Compare numbers by value"), N_ ("“7.0”, “007” and 7 all match."), NULL },
  { "unicode", N_ ("Ignore Unicode variants"),
    N_ ("Text is compared in its NFKC form, without zero-width characters."), NULL },
  { "ignore_accents", N_ ("Ignore accents"), N_ ("“Zürich” matches “Zurich”."), NULL },
  { "dates", N_ ("Compare dates by value"), N_ ("“14 March 2026” matches “2026-03-14”."), NULL },
  { "ignore_punctuation", N_ ("Ignore punctuation"),
    N_ ("Only letters and digits count: “AB-12 34” matches “AB1234”."), NULL },
  { "strict_types", N_ ("Tell numbers from text"), N_ ("The number 7 does not match the text “7”."),
    NULL },
  { "blanks", N_ ("Match blank keys"), N_ ("Absent, null and empty key parts match each other."),
    NULL },
  { NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_key_rule_choices) == PLAIT_N_KEY_RULES + 1);

static const PlaitChoice on_error_choices[] = {
  [PLAIT_ON_ERROR_ROUTE] = { "route", N_ ("Handle errors manually"),
                             N_ ("Failed records leave by a Fail port."), NULL },
  [PLAIT_ON_ERROR_STOP] = { "stop", N_ ("Stop at the first"),
                            N_ ("The run fails at the first failed record."), NULL },
  [PLAIT_ON_ERROR_COLLECT] = { "collect", N_ ("Stop at the end"),
                               N_ ("The run goes on to the end, then fails and lists the failed records."),
                               NULL },
  [PLAIT_ON_ERROR_LOG] = { "log", N_ ("Warn and go on"),
                           N_ ("Failed records draw a warning, and the run goes on."), NULL },
  { NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (on_error_choices) == PLAIT_N_ON_ERRORS + 1);

/* clang-format off */
#define COMMON_SETTINGS(on_error_default) \
  { \
    { \
      .name = "on_error", \
      .kind = PLAIT_SETTING_CHOICE, \
      .label = N_ ("When a record fails"), \
      .help = N_ ("What happens to a record that this node cannot deal with."), \
      .default_json = (on_error_default), \
      .choices = on_error_choices, \
    }, \
    { \
      .name = "explain_failures", \
      .kind = PLAIT_SETTING_FLAG, \
      .label = N_ ("Explain failures"), \
      .help = N_ ("Wrap each record on the Fail port with its input, reason and message."), \
      .when = PLAIT_WHEN ("on_error", "route"), \
      .default_json = "false", \
    }, \
    { \
      .name = "capacity", \
      .kind = PLAIT_SETTING_COUNT, \
      .flags = PLAIT_SETTING_NEEDS_INPUT, \
      .label = N_ ("Queue capacity"), \
      .help = N_ ("How many records may wait in memory at each input. " \
                  "It never changes a result."), \
      .default_help = N_ ("The pipeline’s"), \
      .minimum = 1, \
    }, \
    { \
      .name = "required_fields", \
      .kind = PLAIT_SETTING_PATHS, \
      .flags = PLAIT_SETTING_OF_OUTPUT, \
      .label = N_ ("Required fields"), \
      .help = N_ ("A record that would leave without one of these fields fails."), \
      .default_help = N_ ("None"), \
    }, \
    { \
      .name = "min_records", \
      .kind = PLAIT_SETTING_COUNT, \
      .label = N_ ("Fewest records"), \
      .help = N_ ("The run fails if this node puts out fewer records."), \
      .default_help = N_ ("No limit"), \
    }, \
    { \
      .name = "max_records", \
      .kind = PLAIT_SETTING_COUNT, \
      .label = N_ ("Most records"), \
      .help = N_ ("The run fails if this node puts out more records."), \
      .default_help = N_ ("No limit"), \
    }, \
    { \
      .name = "max_failed", \
      .kind = PLAIT_SETTING_COUNT, \
      .label = N_ ("Most failed records"), \
      .help = N_ ("The run fails if more records than this fail here."), \
      .default_help = N_ ("No limit"), \
    }, \
    { NULL }, \
  }
/* clang-format on */

static const PlaitSetting routing_settings[] = COMMON_SETTINGS ("\"route\"");
static const PlaitSetting stopping_settings[] = COMMON_SETTINGS ("\"stop\"");

const PlaitSetting *
plait_common_settings (gboolean routes_failures)
{
  return routes_failures ? routing_settings : stopping_settings;
}

GStrv
plait_key_rules_dup_names (PlaitKeyRules rules)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; plait_key_rule_choices[i].name != NULL; i++)
    if ((rules & (1U << i)) != 0)
      g_strv_builder_add (names, plait_key_rule_choices[i].name);
  return g_strv_builder_end (names);
}
