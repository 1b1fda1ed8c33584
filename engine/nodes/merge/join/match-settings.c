/* The settings that say what makes two rows of a join partners. */
#include "engine/nodes/merge/join/join-settings.h"

#include "engine/base/message.h"
#include "engine/nodes/common/decisions.h"
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/common/similar/similar-settings.h"
#include "engine/nodes/merge/join/index/distance.h"
#include "engine/nodes/merge/method.h"

#define WHEN_NEAREST PLAIT_WHEN ("match", "nearest")
#define WHEN_RANGE PLAIT_WHEN ("match", "range")
#define WHEN_SIMILAR PLAIT_WHEN ("match", "similar")
#define WHEN_INEXACT PLAIT_WHEN ("match", "nearest", "range", "similar")

#define FIELD_OF_A .group = PLAIT_MATCH_GROUP, .rows_setting = "rows_a", .input = "a"
#define FIELD_OF_B .group = PLAIT_MATCH_GROUP, .rows_setting = "rows_b", .input = "b"

static const PlaitChoice match_choices[] = {
  [PLAIT_MATCH_EXACT] = {
      .name = "exact",
      .label = N_ ("Equal"),
      .help = N_ ("Rows are partners if their keys are equal."),
      .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (STROKE, BOTH, 30, 16, 38, 16),
                                PLAIT_SHAPE (STROKE, BOTH, 30, 22, 38, 22),
                                PLAIT_SHAPE (BLOCK, A, 5, 14, 20, 10),
                                PLAIT_SHAPE (BLOCK, B, 43, 14, 20, 10)),
  },
  [PLAIT_MATCH_NEAREST] = {
      .name = "nearest",
      .label = N_ ("Nearest date or number"),
      .help = N_ ("The rows of B at the value nearest to A’s, such as the price in force on a day."),
      .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (STROKE, PLAIN, 3, 28, 65, 28),
                                PLAIT_SHAPE (STROKE, PLAIN, 39, 12, 30, 24),
                                PLAIT_SHAPE (BLOCK, A, 35, 4, 9, 9),
                                PLAIT_SHAPE (BLOCK, B, 6, 24, 9, 9),
                                PLAIT_SHAPE (BLOCK, BOTH, 25, 24, 9, 9),
                                PLAIT_SHAPE (BLOCK, B, 54, 24, 9, 9)),
  },
  [PLAIT_MATCH_RANGE] = {
      .name = "range",
      .label = N_ ("Within a range"),
      .help = N_ ("The rows of B whose range holds A’s value, such as the band that a weight is in."),
      .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (STROKE, PLAIN, 37, 12, 37, 24),
                                PLAIT_SHAPE (BLOCK, A, 32.5, 4, 9, 9),
                                PLAIT_SHAPE (BLOCK, B, 3, 24, 15, 9),
                                PLAIT_SHAPE (BLOCK, BOTH, 20, 24, 26, 9),
                                PLAIT_SHAPE (BLOCK, B, 48, 24, 17, 9)),
  },
  [PLAIT_MATCH_SIMILAR] = {
      .name = "similar",
      .label = N_ ("Similar text"),
      .help = N_ ("The rows of B whose text is most like A’s, if it is similar enough."),
      .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, BOTH, 28, 17, 32, 14.5),
                                PLAIT_SHAPE (LINE, BOTH, 32, 14.5, 36, 17.5),
                                PLAIT_SHAPE (LINE, BOTH, 36, 17.5, 40, 15),
                                PLAIT_SHAPE (LINE, BOTH, 28, 23, 32, 20.5),
                                PLAIT_SHAPE (LINE, BOTH, 32, 20.5, 36, 23.5),
                                PLAIT_SHAPE (LINE, BOTH, 36, 23.5, 40, 21),
                                PLAIT_SHAPE (BLOCK, A, 3, 11, 20, 6),
                                PLAIT_SHAPE (BLOCK, A, 3, 21, 13, 6),
                                PLAIT_SHAPE (BLOCK, B, 45, 11, 11, 6),
                                PLAIT_SHAPE (BLOCK, B, 45, 21, 20, 6)),
  },
  { .name = NULL },
};

static const PlaitChoice direction_choices[] = {
  [PLAIT_DIRECTION_BEFORE] = { .name = "before",
                               .label = N_ ("At or before"),
                               .help = N_ ("B’s greatest value that is not above A’s.") },
  [PLAIT_DIRECTION_AFTER] = { .name = "after",
                              .label = N_ ("At or after"),
                              .help = N_ ("B’s least value that is not below A’s.") },
  [PLAIT_DIRECTION_EITHER] = { .name = "either",
                               .label = N_ ("Either side"),
                               .help = N_ ("The closest value, and the lower on a tie.") },
  { .name = NULL },
};

static PlaitSpan
default_value_b (const PlaitConfig *config)
{
  return plait_config_get (config, "value_a");
}

static PlaitSpan
default_similar_b (const PlaitConfig *config)
{
  return plait_config_get (config, "similar_a");
}

const PlaitSetting plait_match_settings[] = {
  {
      .name = "match",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Match"),
      .help = N_ ("What makes a row of B the partner of a row of A."),
      .group = PLAIT_MATCH_GROUP,
      .when = PLAIT_WHEN_KEYED,
      .default_json = "\"exact\"",
      .choices = match_choices,
  },
  {
      .name = "value_a",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_COMPARED,
      .label = N_ ("Input A value"),
      .help = N_ ("The number, date or time of an A row. For a range it may be an IP address."),
      .when = PLAIT_WHEN ("match", "nearest", "range"),
      FIELD_OF_A,
  },
  {
      .name = "value_b",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_COMPARED,
      .label = N_ ("Input B value"),
      .help = N_ ("The field of a B row that is to be near it."),
      .when = WHEN_NEAREST,
      .derive_default = default_value_b,
      .default_help = N_ ("The same as A’s"),
      FIELD_OF_B,
  },
  {
      .name = "direction",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SIDED,
      .label = N_ ("Direction"),
      .help = N_ ("On which side of A’s value B’s may be."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_NEAREST,
      .default_json = "\"before\"",
      .choices = direction_choices,
  },
  {
      .name = "within",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Within"),
      .help = N_ ("The greatest distance: a number, or a duration such as 90s, 15m, 2h, 3d or 1w."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_NEAREST,
      .default_help = N_ ("Any distance"),
  },
  {
      .name = "from_b",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_COMPARED,
      .label = N_ ("Start of B’s range"),
      .help = N_ ("The least value in the range. Where it is blank, the range has no start."),
      .when = WHEN_RANGE,
      FIELD_OF_B,
  },
  {
      .name = "to_b",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("End of B’s range"),
      .help = N_ ("Where it is blank, the range has no end."),
      .when = WHEN_RANGE,
      FIELD_OF_B,
  },
  {
      .name = "to_included",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("The end is in the range"),
      .help = N_ ("Turn it off if each range ends where the next one starts."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_RANGE,
      .default_json = "true",
  },
  {
      .name = "similar_a",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_COMPARED | PLAIT_SETTING_PAIRED,
      .label = N_ ("Input A text"),
      .help = N_ ("The fields of an A row whose text is compared, all together."),
      .when = WHEN_SIMILAR,
      FIELD_OF_A,
  },
  {
      .name = "similar_b",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_COMPARED | PLAIT_SETTING_PAIRED,
      .label = N_ ("Input B text"),
      .help = N_ ("The fields of a B row that it is compared with. They may be more or fewer."),
      .when = WHEN_SIMILAR,
      .derive_default = default_similar_b,
      .default_help = N_ ("The same as A’s"),
      FIELD_OF_B,
  },
  {
      PLAIT_THRESHOLD_SETTING,
      .group = PLAIT_MATCH_GROUP,
      .default_help = N_ ("Chosen from the data"),
  },
  { PLAIT_SYNONYMS_SETTING, .group = PLAIT_MATCH_GROUP },
  {
      .name = "keys_a",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_COMPARED | PLAIT_SETTING_PAIRED,
      .label = N_ ("Input A key"),
      .help = N_ ("The fields of an A row that must equal those of its partner."),
      .when = PLAIT_WHEN ("match", "exact"),
      FIELD_OF_A,
  },
  {
      .name = "keys_a",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_PAIRED,
      .label = N_ ("Input A key"),
      .help = N_ ("Any fields of an A row that must also equal those of its partner."),
      .when = WHEN_INEXACT,
      .default_help = N_ ("No key"),
      FIELD_OF_A,
  },
  {
      .name = "keys_b",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_COMPARED | PLAIT_SETTING_PAIRED,
      .label = N_ ("Input B key"),
      .help = N_ ("The fields of a B row that pair with A’s, in the same order."),
      .when = PLAIT_WHEN_KEYED,
      .derive_default = plait_key_pair_default_b,
      .default_help = N_ ("The same as A’s"),
      FIELD_OF_B,
  },
  { PLAIT_KEY_RULES_SETTING, .group = PLAIT_MATCH_GROUP, .when = PLAIT_WHEN_KEYED },
  {
      PLAIT_DECISIONS_SETTING,
      .help = N_ ("A row of A with an accepted pair has just the partners accepted for it. A "
                  "rejected pair is never made."),
      .group = PLAIT_MATCH_GROUP,
      .when = PLAIT_WHEN ("match", "exact", "similar"),
  },
  {
      .name = "distance_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Distance field"),
      .help = N_ ("Adds a last field with B’s value less A’s, in seconds for dates and times."),
      .group = PLAIT_OUTPUT_GROUP,
      .when = WHEN_NEAREST,
      .default_help = N_ ("None"),
  },
  {
      .name = "score_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_MAY_BE_EMPTY,
      .label = N_ ("Similarity field"),
      .help =
          N_ ("Adds a last field with the similarity, from 0 to 1. An empty name leaves it out."),
      .group = PLAIT_OUTPUT_GROUP,
      .when = WHEN_SIMILAR,
      .default_json = "\"similarity\"",
  },
  { .name = NULL },
};

PlaitMatch
plait_config_get_match (const PlaitConfig *config)
{
  return MAX (plait_config_get_choice (config, "match"), PLAIT_MATCH_EXACT);
}

static char *
dup_fields (const PlaitConfig *config, const char *name)
{
  const PlaitSetting *setting = plait_config_find (config, name);

  return setting != NULL && setting->kind == PLAIT_SETTING_PATH
             ? plait_config_dup_text (config, name)
             : plait_config_join_texts (config, name);
}

/* As "day ≥ since". Where both have one name, it is "≥ day", or just "id" for a NULL @sign. */
static char *
relate (const PlaitConfig *config, const char *in_a, const char *sign, const char *in_b)
{
  g_autofree char *a = dup_fields (config, in_a);
  g_autofree char *b = dup_fields (config, in_b);

  if (a != NULL && g_strcmp0 (a, b) != 0)
    return g_strjoin (" ", a, sign != NULL ? sign : "=", b, NULL);
  return a != NULL && sign != NULL ? g_strjoin (" ", sign, a, NULL) : g_steal_pointer (&a);
}

static char *
summarise_compared (const PlaitConfig *config)
{
  static const char *const signs[] = { "≥", "≤", "≈" };
  PlaitMatch match = plait_config_get_match (config);
  g_autofree char *from = dup_fields (config, "from_b");
  g_autofree char *value = dup_fields (config, "value_a");
  g_autofree char *to = dup_fields (config, "to_b");

  if (match == PLAIT_MATCH_NEAREST)
    return relate (config, "value_a", signs[plait_config_get_choice (config, "direction")],
                   "value_b");
  if (match == PLAIT_MATCH_SIMILAR)
    return relate (config, "similar_a", "~", "similar_b");
  if (from == NULL || value == NULL || to == NULL)
    return NULL;
  return g_strjoin (" ", from, "≤", value,
                    plait_config_get_flag (config, "to_included") ? "≤" : "<", to, NULL);
}

char *
plait_match_summarise (const PlaitConfig *config)
{
  g_autofree char *keys = relate (config, "keys_a", NULL, "keys_b");
  g_autofree char *compared = summarise_compared (config);

  return keys != NULL ? g_strjoin (", ", keys, compared, NULL) : g_steal_pointer (&compared);
}

static void
check_within (const PlaitConfig *config, PlaitNodeCheck *check)
{
  g_autofree char *text = plait_config_dup_text (config, "within");
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (text));
  PlaitInterval tolerance = plait_interval_parse (text);

  if (text != NULL && tolerance.digits == NULL)
    plait_node_check_add (check, "within",
                          _ ("“%s” is no distance. Set ‘within’ to a number such as 0.05, or to a "
                             "duration such as 90s, 15m, 2h, 3d or 1w."),
                          shown);
  g_free (tolerance.digits);
}

static void
check_decisions (const PlaitConfig *config, PlaitNodeCheck *check)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "pairs");
  g_auto (GStrv) keys = plait_config_dup_texts (config, "keys_a");
  guint n_keys = g_strv_length (keys);

  for (guint i = 0; i < items->len && n_keys > 0; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      gsize in_a = plait_json_count (plait_config_get (item, "a"));
      gsize in_b = plait_json_count (plait_config_get (item, "b"));

      if (in_a == 0 || in_b == 0 || (in_a == n_keys && in_b == n_keys))
        continue;

      plait_node_check_add (
          check, "pairs",
          ngettext (
              "Decision %u does not fit a key of %u field. Give each of its rows a value for "
              "each key field, or take it out of ‘pairs’.",
              "Decision %u does not fit a key of %u fields. Give each of its rows a value for "
              "each key field, or take it out of ‘pairs’.",
              n_keys),
          i + 1, n_keys);
      return;
    }
}

void
plait_match_check (const PlaitNode *node, PlaitNodeCheck *check)
{
  const PlaitConfig *config = &node->config;

  plait_key_pair_check (node, check);
  check_within (config, check);
  if (plait_config_get_match (config) == PLAIT_MATCH_EXACT)
    check_decisions (config, check);
  else if (plait_config_is_set (config, "keys_b") && !plait_config_is_set (config, "keys_a"))
    plait_node_check_add (check, "keys_a",
                          _ ("‘keys_b’ has nothing to pair with. Set ‘keys_a’ too, or neither."));
}
