/* How a node type declares a setting. Checks, dialogs, the JSON Schema and the reference are all
 * made from these declarations. Labels and help are marked with N_(), and translated when shown. */
#pragma once

#include "engine/base/span.h"
#include "engine/pipeline/diagram.h"

typedef struct _PlaitConfig PlaitConfig;
typedef struct _PlaitSetting PlaitSetting;

typedef enum
{
  PLAIT_SETTING_TEXT,
  PLAIT_SETTING_LONG_TEXT,     /* Text of many lines. */
  PLAIT_SETTING_TEXTS,         /* A list of texts. */
  PLAIT_SETTING_TEXT_SETS,     /* A list of lists of two or more texts. */
  PLAIT_SETTING_VALUES,        /* A list of any JSON values. */
  PLAIT_SETTING_FLAG,          /* true or false. */
  PLAIT_SETTING_COUNT,         /* A whole number, from @minimum up. */
  PLAIT_SETTING_SECONDS,       /* A number above zero, which may have decimals. */
  PLAIT_SETTING_FRACTION,      /* A number from 0 to 1. */
  PLAIT_SETTING_CHOICE,        /* The name of one of @choices. */
  PLAIT_SETTING_CHOICES,       /* A list of such names. */
  PLAIT_SETTING_PATH,          /* A path in a record. */
  PLAIT_SETTING_PATHS,         /* A list of paths, or one comma-separated text. */
  PLAIT_SETTING_ARRAY_PATH,    /* The path of an array in a record. */
  PLAIT_SETTING_INPUT_FILE,    /* A file that is read; may hold ${parameters}. */
  PLAIT_SETTING_OUTPUT_FILE,   /* A file that is written; may hold ${parameters}. */
  PLAIT_SETTING_PIPELINE_FILE, /* The file of a sub-pipeline; may hold ${parameters}. */
  PLAIT_SETTING_PARAMS, /* An object of texts for that file's parameters, which may hold them too.
                         */
  PLAIT_SETTING_SCHEMA, /* The name of one of the pipeline's schemas. */
  PLAIT_SETTING_EXPRESSION,
  PLAIT_SETTING_COMMAND, /* A program and its arguments, as a list of texts. */
  PLAIT_SETTING_LIST,    /* A list of objects, each with the settings @items. */
} PlaitSettingKind;

typedef enum
{
  PLAIT_SETTING_REQUIRED = 1 << 0,     /* Where it applies, it must be given and not be empty. */
  PLAIT_SETTING_SECONDARY = 1 << 1,    /* Seldom needed, so a dialog keeps it folded away. */
  PLAIT_SETTING_MAY_BE_EMPTY = 1 << 2, /* "" or [] is a value of its own, not the lack of one. */
  PLAIT_SETTING_BOTH_INPUTS = 1 << 3,  /* An expression whose fields start with "a." or "b.". */
  PLAIT_SETTING_OF_OUTPUT = 1 << 4,    /* Its paths are those of the records that leave. */
  PLAIT_SETTING_NAMES_INPUTS = 1 << 5, /* Texts that name the inputs: see input-names.h. */
  PLAIT_SETTING_NEEDS_INPUT = 1 << 6,  /* It does nothing on a node that has no input. */
  PLAIT_SETTING_PER_FIELD = 1 << 7,    /* A list of short items, which each name a field first. */
  PLAIT_SETTING_DECISIONS = 1 << 8,  /* A list of decisions on pairs, which holds users' values. */
  PLAIT_SETTING_PAIRED = 1 << 9,     /* Paths that are matched with those of another input. */
  PLAIT_SETTING_COMPARED = 1 << 10,  /* Fields that a dialog carries from one choice to the next. */
  PLAIT_SETTING_SIDED = 1 << 11,     /* Its first two choices change places when A and B do. */
  PLAIT_SETTING_STARTS_ON = 1 << 12, /* A flag that a dialog turns on in each new item. */
  PLAIT_SETTING_IN_TURN = 1 << 13,   /* A list whose items see what the earlier ones made. */
  PLAIT_SETTING_CONDITION = 1 << 14, /* An expression that holds or does not. */
} PlaitSettingFlags;

/* Lists of choices end with one whose name is NULL. */
typedef struct
{
  const char *name;
  const char *label;
  const char *help;                 /* May be NULL. */
  const PlaitDiagramShape *diagram; /* May be NULL. If the first has one, all are shown as tiles. */
} PlaitChoice;

/* A choice with settings of its own: see variants.h. Several may share one list, in which a setting
 * that has a condition keeps it. */
typedef struct
{
  PlaitChoice choice;
  const PlaitSetting *settings; /* May be NULL. */
} PlaitVariant;

/* Fills in the variant at @index, or returns FALSE past the last. */
typedef gboolean (*PlaitVariantFunc) (guint index, PlaitVariant *variant);

/* Holds when the choice @setting, as given or by default, is one of @values. */
typedef struct
{
  const char *setting; /* NULL for a condition that always holds. */
  const char *const *values;
} PlaitCondition;

#define PLAIT_WHEN(setting, ...)                                                                   \
  {                                                                                                \
    setting, (const char *const[])                                                                 \
    {                                                                                              \
      __VA_ARGS__, NULL                                                                            \
    }                                                                                              \
  }

/* Returns values for a setting that a node's own data suggests, or NULL, for the caller to free.
 * @file is the first that the node reads, or NULL. It may block, and runs on any thread. */
typedef GStrv (*PlaitSuggestFunc) (const PlaitConfig *config, const char *file);

/* Lists of settings end with one whose name is NULL. A name may be declared again under another
 * condition, to give it another label or input: the first declaration that applies counts. */
struct _PlaitSetting
{
  const char *name;
  PlaitSettingKind kind;
  PlaitSettingFlags flags;
  const char *label;
  const char *help;
  const char *group; /* The heading that it stands under in a dialog, or NULL. */

  /* A setting that does not apply is neither shown, checked nor read, but it is kept. */
  PlaitCondition when;
  const char *with;    /* It applies only if this other setting is set. */
  const char *without; /* It applies only if this other setting is not set. */

  const char *default_json;
  /* For a default that follows from other settings. The result is static or points into @config.
   * Such a setting is saved whenever it is given. */
  PlaitSpan (*derive_default) (const PlaitConfig *config);
  const char *default_help; /* What holds when it is not set and has no @default_json. */

  const PlaitChoice *choices;   /* For a text, these are only offered. */
  PlaitVariantFunc get_variant; /* In place of @choices. */
  PlaitSuggestFunc suggest;
  const PlaitSetting *items;
  /* Says what one item does, for the caller to free. Where it is NULL or gives NULL, the item's
   * values are listed. */
  char *(*describe_item) (const PlaitConfig *item);
  gint64 minimum;
  const char *extension;  /* Of a file that holds no records, such as ".svg". */
  const char *it_setting; /* Of an expression: the PATHS setting whose fields are "it" in turn. */

  /* Where a field picker finds what to offer. */
  const char *input;        /* An input port; NULL for the first, or for a source's own data. */
  const char *rows_setting; /* The ARRAY_PATH setting whose elements the path starts in. */
};

/* Whether @value is of the kind that @setting takes, and among its choices or within its range. */
gboolean plait_setting_accepts (const PlaitSetting *setting, PlaitSpan value);

/* Whether @value, being "" or [], says no more than leaving the setting out. */
gboolean plait_setting_value_is_empty (const PlaitSetting *setting, PlaitSpan value);

/* Whether its value is a JSON text, so that what a user types for it needs no quotes. */
gboolean plait_setting_takes_text (const PlaitSetting *setting);

/* The place among its choices of the JSON text @value, or -1. */
int plait_setting_find_choice (const PlaitSetting *setting, PlaitSpan value);

/* The caller frees these two: the choices' names, and a phrase such as "true or false". */
GStrv plait_setting_dup_choice_names (const PlaitSetting *setting);
char *plait_setting_describe_values (const PlaitSetting *setting);

/* A message that the setting at @place is missing, and what to do. The caller frees it. */
char *plait_setting_describe_lack (const PlaitSetting *setting, const char *place);
