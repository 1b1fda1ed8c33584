/* Sets, renames, removes, keeps, flattens and splits fields, step by step.
 *
 *   {"type": "transform", "config": {"steps": [
 *     {"op": "set", "field": "total", "value": "price * quantity"},
 *     {"op": "remove", "fields": ["price", "quantity"]}]}}
 */
#include "engine/nodes/shape/transform/transform.h"

#include "engine/nodes/common/item-list.h"

static const PlaitChoice ops[] = {
  [PLAIT_TRANSFORM_SET] = { .name = "set",
                            .label = N_ ("Set a field"),
                            .help = N_ ("Gives a field the value of an expression. A new field "
                                        "goes last.") },
  [PLAIT_TRANSFORM_RENAME] = { .name = "rename",
                               .label = N_ ("Rename a field"),
                               .help = N_ ("Gives a field another name, where it stands.") },
  [PLAIT_TRANSFORM_REMOVE] = { .name = "remove",
                               .label = N_ ("Remove fields"),
                               .help = N_ ("Takes the listed fields away.") },
  [PLAIT_TRANSFORM_KEEP] = { .name = "keep",
                             .label = N_ ("Keep only some fields"),
                             .help = N_ ("Leaves just the listed fields, in that order.") },
  [PLAIT_TRANSFORM_FLATTEN] = { .name = "flatten",
                                .label = N_ ("Flatten an object"),
                                .help = N_ ("Puts an object’s members in its place, each named "
                                            "field_member.") },
  [PLAIT_TRANSFORM_EACH] = { .name = "each",
                             .label = N_ ("Change many fields"),
                             .help = N_ (
                                 "Gives each of the listed fields, or every field, the value of one expression.") },
  [PLAIT_TRANSFORM_SPLIT_TEXT] = { .name = "split_text",
                                   .label = N_ ("Split text into fields"),
                                   .help = N_ (
                                       "Cuts a text at a separator, and puts the pieces after it as new fields.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (ops) == PLAIT_N_TRANSFORM_OPS + 1);

static const PlaitChoice separators[] = {
  { .name = " ", .label = N_ ("Space") },     { .name = ",", .label = N_ ("Comma") },
  { .name = ";", .label = N_ ("Semicolon") }, { .name = "-", .label = N_ ("Hyphen") },
  { .name = "/", .label = N_ ("Slash") },     { .name = NULL },
};

static const PlaitSetting step_settings[] = {
  {
      .name = "op",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Action"),
      .help = N_ ("What this step does."),
      .choices = ops,
  },
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Field"),
      .help = N_ ("The field that this step works on."),
      .when = PLAIT_WHEN ("op", "set", "rename", "flatten", "split_text"),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression, which sees the record as the steps before this one left it."),
      .when = PLAIT_WHEN ("op", "set"),
  },
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("New name"),
      .help = N_ ("If another field has this name, the renamed one gets a number after it."),
      .when = PLAIT_WHEN ("op", "rename"),
  },
  {
      .name = "fields",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Fields"),
      .help = N_ ("The fields that this step works on."),
      .when = PLAIT_WHEN ("op", "remove", "keep"),
  },
  {
      .name = "fields",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Fields"),
      .help = N_ ("A record that lacks one of these gains it only if the value is not null."),
      .when = PLAIT_WHEN ("op", "each"),
      .default_help = N_ ("Every field"),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression in which “it” is the field’s own value, as in trim(it)."),
      .when = PLAIT_WHEN ("op", "each"),
      .it_setting = "fields",
  },
  {
      .name = "separator",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Separator"),
      .help = N_ ("The text between the pieces, such as a comma or a space."),
      .when = PLAIT_WHEN ("op", "split_text"),
      .choices = separators,
  },
  {
      .name = "names",
      .kind = PLAIT_SETTING_TEXTS,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("New fields"),
      .help = N_ (
          "A name for each piece. The last takes the rest of the text, and any that get no piece are null."),
      .when = PLAIT_WHEN ("op", "split_text"),
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "steps",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_IN_TURN,
      .label = N_ ("Steps"),
      .help = N_ ("They are applied to each record in this order."),
      .items = step_settings,
  },
  { .name = NULL },
};

/* These two give NULL for a step that is not filled in yet. */

static char *
summarise_each (const PlaitConfig *step, const char *fields)
{
  g_autofree char *value = plait_config_dup_text (step, "value");

  if (value == NULL)
    return NULL;

  /* Translators: the first %s is an expression, and the second is a list of fields. */
  return fields != NULL ? g_strdup_printf (_ ("%s on %s"), value, fields)
                        : g_strdup_printf (_ ("%s on every field"), value);
}

static char *
summarise_step (const PlaitConfig *step)
{
  g_autofree char *field = plait_config_dup_text (step, "field");
  g_autofree char *name = plait_config_dup_text (step, "name");
  g_autofree char *fields = plait_config_join_texts (step, "fields");
  g_autofree char *names = plait_config_join_texts (step, "names");
  int op = plait_config_get_choice (step, "op");

  if (op == PLAIT_TRANSFORM_EACH)
    return summarise_each (step, fields);
  if (fields != NULL)
    return g_strdup_printf (op == PLAIT_TRANSFORM_KEEP ? _ ("Keep %s") : _ ("Remove %s"), fields);
  if (field == NULL)
    return NULL;
  if (op == PLAIT_TRANSFORM_SPLIT_TEXT)
    return names != NULL ? g_strdup_printf (_ ("Split %s into %s"), field, names) : NULL;
  if (op == PLAIT_TRANSFORM_RENAME)
    return name != NULL ? g_strdup_printf (_ ("Rename %s to %s"), field, name) : NULL;
  return g_strdup_printf (op == PLAIT_TRANSFORM_SET ? _ ("Set %s") : _ ("Flatten %s"), field);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (GArray) steps = plait_config_dup_items (config, "steps");

  if (steps->len == 0)
    return g_strdup (_ ("No steps yet"));

  char *summary = steps->len == 1 ? summarise_step (&g_array_index (steps, PlaitConfig, 0)) : NULL;

  if (summary != NULL)
    return summary;
  return g_strdup_printf (ngettext ("%u step", "%u steps", steps->len), steps->len);
}

const PlaitNodeType plait_transform_type = {
  .name = "transform",
  .label = N_ ("Transform"),
  .help = N_ ("Compute and rename fields"),
  .description = N_ (
      "Changes each record by a list of steps, in order. A step on a field that a record lacks "
      "does nothing, except that “Set a field” adds the field. Where a new name is in use "
      "already, the newcomer gets a number, as in name_2, with a warning. In a table that holds "
      "for the whole column; in JSON, for each record that has both."),
  .keywords = N_ (
      "custom column, formula, split column by delimiter, replace values, trim, remove columns"),
  .icon = "plait-transform-symbolic",
  .category = PLAIT_CATEGORY_CLEAN,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &plait_transform_behaviour,
};
