/* The settings of one of a transform's steps. */
#include <glib/gi18n.h>

#include "engine/formats/tabular/cell-settings.h"
#include "engine/nodes/shape/transform/transform.h"

static const PlaitChoice ops[] = {
  [PLAIT_TRANSFORM_TRIM] = { .name = "trim",
                             .label = N_ ("Trim text"),
                             .help = N_ (
                                 "Takes away the white space around text. Other values stay as they are.") },
  [PLAIT_TRANSFORM_CHANGE_CASE] = { .name = "change_case",
                                    .label = N_ ("Change letter case"),
                                    .help = N_ (
                                        "Puts text in capitals or small letters. Other values stay as they are.") },
  [PLAIT_TRANSFORM_REPLACE] = { .name = "replace",
                                .label = N_ ("Replace values"),
                                .help = N_ (
                                    "Replaces a part of each text, a whole value, or blanks.") },
  [PLAIT_TRANSFORM_CHANGE_KIND] = { .name = "change_kind",
                                    .label = N_ ("Change the kind"),
                                    .help = N_ (
                                        "Makes text, numbers, dates or booleans of the listed fields. A record with something else there fails.") },
  [PLAIT_TRANSFORM_SPLIT_TEXT] = { .name = "split_text",
                                   .label = N_ ("Split text into fields"),
                                   .help = N_ (
                                       "Cuts a text at a separator, and puts the pieces after it as new fields.") },
  [PLAIT_TRANSFORM_RENAME] = { .name = "rename",
                               .label = N_ ("Rename a field"),
                               .help = N_ ("Gives a field another name, where it stands.") },
  [PLAIT_TRANSFORM_REMOVE] = { .name = "remove",
                               .label = N_ ("Remove fields"),
                               .help = N_ ("Takes the listed fields away.") },
  [PLAIT_TRANSFORM_KEEP] = { .name = "keep",
                             .label = N_ ("Keep only some fields"),
                             .help = N_ ("Leaves just the listed fields, in that order.") },
  [PLAIT_TRANSFORM_MOVE] = { .name = "move",
                             .label = N_ ("Move fields"),
                             .help = N_ (
                                 "Puts the listed fields before another, or last. All others stay.") },
  [PLAIT_TRANSFORM_SET] = { .name = "set",
                            .label = N_ ("Set a field"),
                            .help = N_ ("Gives a field the value of an expression. A new field "
                                        "goes last.") },
  [PLAIT_TRANSFORM_EACH] = { .name = "each",
                             .label = N_ ("Change many fields"),
                             .help = N_ (
                                 "Gives each of the listed fields, or every field, the value of one expression.") },
  [PLAIT_TRANSFORM_FLATTEN] = { .name = "flatten",
                                .label = N_ ("Flatten an object"),
                                .help = N_ ("Puts an object’s members in its place, each named "
                                            "field_member.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (ops) == PLAIT_N_TRANSFORM_OPS + 1);

static const PlaitChoice separators[] = {
  { .name = " ", .label = N_ ("Space") },     { .name = ",", .label = N_ ("Comma") },
  { .name = ";", .label = N_ ("Semicolon") }, { .name = "-", .label = N_ ("Hyphen") },
  { .name = "/", .label = N_ ("Slash") },     { .name = NULL },
};

static const PlaitChoice letter_cases[] = {
  { .name = "upper", .label = N_ ("CAPITALS") },
  { .name = "lower", .label = N_ ("small letters") },
  { .name = "title", .label = N_ ("A Capital for Each Word") },
  { .name = NULL },
};

const PlaitSetting plait_transform_step_settings[] = {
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
      .when = PLAIT_WHEN ("op",
                          "remove",
                          "keep",
                          "move",
                          "change_kind",
                          "trim",
                          "change_case",
                          "replace"),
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
  {
      .name = "before",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Before"),
      .help = N_ ("The field that they go in front of."),
      .when = PLAIT_WHEN ("op", "move"),
      .default_help = N_ ("At the end"),
  },
  {
      .name = "kind",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Kind"),
      .help = N_ ("What the values become."),
      .when = PLAIT_WHEN ("op", "change_kind"),
      .choices = plait_column_kinds,
  },
  {
      .name = "format",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Date format"),
      /* xgettext:no-c-format */
      .help = N_ ("How the dates are written, such as %d/%m/%Y."),
      .when = PLAIT_WHEN ("kind", "date"),
      .default_help = N_ ("Any in which day and month cannot be mixed up"),
  },
  {
      .name = "decimal_mark",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Decimal mark"),
      .help = N_ ("What stands before the decimals."),
      .when = PLAIT_WHEN ("kind", "number"),
      .choices = plait_decimal_marks,
      .default_help = N_ ("As in the source"),
  },
  {
      .name = "null_values",
      .kind = PLAIT_SETTING_TEXTS,
      .label = N_ ("Null values"),
      .help = N_ ("Texts that become null, such as n/a."),
      .when = PLAIT_WHEN ("op", "change_kind"),
  },
  {
      .name = "squeeze",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Also within the text"),
      .help = N_ ("Each run of white space becomes one space."),
      .when = PLAIT_WHEN ("op", "trim"),
      .default_json = "false",
  },
  {
      .name = "case",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Letter case"),
      .help = N_ ("What the letters become."),
      .when = PLAIT_WHEN ("op", "change_case"),
      .choices = letter_cases,
  },
  {
      .name = "old",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Replace"),
      .help = N_ ("The text to look for. Letter case counts."),
      .when = PLAIT_WHEN ("op", "replace"),
      .default_help = N_ ("Blank values"),
  },
  {
      .name = "new",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("With"),
      .help = N_ ("What takes its place. A number stays a number, unless it replaces text."),
      .when = PLAIT_WHEN ("op", "replace"),
      .default_help = N_ ("Nothing"),
  },
  {
      .name = "whole",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Whole values only"),
      .help = N_ (
          "Replace a value only if it is just that text. With nothing in its place, it becomes null."),
      .when = PLAIT_WHEN ("op", "replace"),
      .with = "old",
      .default_json = "false",
  },
  { .name = NULL },
};
