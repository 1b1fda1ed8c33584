/* Keeps one record for each key, or of each cluster of similar texts, and sends the others aside.
 *
 *   {"type": "dedupe", "config": {"by": ["email"], "key_rules": ["ignore_case"], "keep": "last"}}
 */
#include "engine/nodes/shape/dedupe/dedupe.h"

#include "engine/nodes/common/decisions.h"
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/similar/similar-settings.h"

#define WHEN_SIMILAR PLAIT_WHEN ("match", "similar")

static const PlaitChoice match_choices[] = {
  { .name = "exact",
    .label = N_ ("Equal"),
    .help = N_ ("Records are duplicates if their keys are equal.") },
  { .name = "similar",
    .label = N_ ("Similar text"),
    .help = N_ ("Records are duplicates if their text is similar enough.") },
  { .name = NULL },
};

static const PlaitChoice keep_choices[] = {
  [PLAIT_DEDUPE_KEEP_FIRST] = { .name = "first", .label = N_ ("The first") },
  [PLAIT_DEDUPE_KEEP_LAST] = { .name = "last", .label = N_ ("The last") },
  [PLAIT_DEDUPE_KEEP_MERGED] = { .name = "merged",
                                 .label = N_ ("The first, filled in"),
                                 .help = N_ (
                                     "The first, with each blank or absent field filled from the first duplicate that has it.") },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "match",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Match"),
      .help = N_ ("What makes two records duplicates."),
      .default_json = "\"exact\"",
      .choices = match_choices,
  },
  {
      .name = "similar",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_COMPARED,
      .label = N_ ("Text"),
      .help = N_ ("The fields whose text is compared, all together."),
      .when = WHEN_SIMILAR,
  },
  { PLAIT_THRESHOLD_SETTING, .default_help = N_ ("0.8 for one field, 0.6 for several") },
  { PLAIT_SYNONYMS_SETTING },
  {
      .name = "by",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_COMPARED,
      .label = N_ ("Key"),
      .help =
          N_ ("Records that agree in these fields are duplicates, unless one of them is blank."),
      .when = PLAIT_WHEN ("match", "exact"),
      .default_help = N_ ("The whole record"),
  },
  {
      .name = "by",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Key"),
      .help = N_ ("Any fields in which duplicates must also agree."),
      .when = WHEN_SIMILAR,
      .default_help = N_ ("No key"),
  },
  { PLAIT_KEY_RULES_SETTING },
  {
      PLAIT_DECISIONS_SETTING,
      .help = N_ ("An accepted pair is always in one cluster, and a rejected pair never is."),
      .when = WHEN_SIMILAR,
  },
  {
      .name = "keep",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Keep"),
      .help =
          N_ ("Which record of each cluster of duplicates goes on. The others go to Duplicates."),
      .default_json = "\"first\"",
      .choices = keep_choices,
  },
  {
      .name = "cluster_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Cluster field"),
      .help = N_ (
          "Adds a last field on both outputs, with a number that a record shares with its duplicates."),
      .default_help = N_ ("None"),
  },
  { .name = NULL },
};

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
  plait_ports_add_success (ports);
  plait_ports_add_output (ports, "duplicates", _ ("Duplicates"));
}

static char *
summarise (const PlaitConfig *config)
{
  static const char *const formats[][3] = {
    [PLAIT_DEDUPE_KEEP_FIRST] = { N_ ("First of identical records"), N_ ("First of each %s"),
                                  N_ ("First of each similar %s") },
    [PLAIT_DEDUPE_KEEP_LAST] = { N_ ("Last of identical records"), N_ ("Last of each %s"),
                                 N_ ("Last of each similar %s") },
    [PLAIT_DEDUPE_KEEP_MERGED] = { N_ ("Merge identical records"), N_ ("Merge each %s"),
                                   N_ ("Merge each similar %s") },
  };
  const char *const *format = formats[plait_config_get_choice (config, "keep")];
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_autofree char *similar = plait_config_join_texts (config, "similar");

  if (similar != NULL)
    return g_strdup_printf (_ (format[2]), similar);
  return by != NULL ? g_strdup_printf (_ (format[1]), by) : g_strdup (_ (format[0]));
}

static const PlaitBehaviour *
choose_behaviour (const PlaitConfig *config)
{
  gboolean needs_clusters = plait_config_is_set (config, "similar") ||
                            plait_config_is_set (config, "cluster_field") ||
                            plait_config_get_choice (config, "keep") == PLAIT_DEDUPE_KEEP_MERGED;

  return needs_clusters ? &plait_clusters_behaviour : &plait_repeats_behaviour;
}

static const PlaitNodeUse uses[] = {
  {
      .label = N_ ("Remove Near Duplicates"),
      .help = N_ ("go by similar text"),
      .keywords = N_ ("fuzzy duplicates, fuzzy grouping, cluster"),
      .settings = "{\"match\":\"similar\"}",
  },
  { .label = NULL },
};

const PlaitNodeType plait_dedupe_type = {
  .name = "dedupe",
  .label = N_ ("Remove Duplicates"),
  .help = N_ ("Find equal or similar records"),
  .description = N_ (
      "Keeps one record of each key, or of each cluster of similar texts, and sends the others to "
      "“Duplicates”. Both outputs keep the input’s order. Records with a blank key are never "
      "duplicates."),
  .keywords = N_ ("distinct, unique"),
  .icon = "plait-dedupe-symbolic",
  .uses = uses,
  .category = PLAIT_CATEGORY_CLEAN,
  .keeps_records = TRUE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .choose_behaviour = choose_behaviour,
};
