/* The field that a merge adds to A's records, and what becomes of it where a record has one of that
 * name already. Many threads may use it, once its columns are set. */
#pragma once

#include "engine/nodes/merge/method.h"

typedef enum
{
  PLAIT_CLASH_SUFFIX,
  PLAIT_CLASH_KEEP_A,
  PLAIT_CLASH_KEEP_B,
  PLAIT_CLASH_B_UNLESS_BLANK,
  PLAIT_CLASH_DEEP,
  PLAIT_CLASH_ERROR,
} PlaitClash;

#define PLAIT_DEFAULT_SUFFIX "_b"

extern const PlaitChoice plait_clash_choices[];

/* The fields of settings that several methods have. A method adds its own help to the first. */

#define PLAIT_INSERTION_KEY_SETTING                                                                \
  .name = "insertion_key", .kind = PLAIT_SETTING_TEXT, .label = N_ ("Insertion key"),              \
  .group = PLAIT_OUTPUT_GROUP
#define PLAIT_NEW_FIELD_SETTING                                                                    \
  PLAIT_INSERTION_KEY_SETTING, .help = N_ ("The name of the new field."),                          \
                               .default_help = N_ ("The field’s own name")
#define PLAIT_ON_CLASH_SETTING                                                                     \
  .name = "on_clash", .kind = PLAIT_SETTING_CHOICE, .flags = PLAIT_SETTING_SECONDARY,              \
  .label = N_ ("When names clash"),                                                                \
  .help = N_ ("For a field that both inputs have, or a new field whose name A has already."),      \
  .group = PLAIT_OUTPUT_GROUP, .default_json = "\"suffix\"", .choices = plait_clash_choices
#define PLAIT_SUFFIX_SETTING                                                                       \
  .name = "suffix", .kind = PLAIT_SETTING_TEXT, .flags = PLAIT_SETTING_SECONDARY,                  \
  .label = N_ ("Suffix"), .help = N_ ("What a clashing name gains when both fields are kept."),    \
  .group = PLAIT_OUTPUT_GROUP, .default_json = "\"" PLAIT_DEFAULT_SUFFIX "\""

/* For a method that has those settings, and adds B's fields to A's. */
void plait_new_field_get_origin_rule (const PlaitConfig *config, PlaitOriginRule *rule);

/* Both give the default for a method that has no such setting. The caller frees the suffix. */
PlaitClash plait_config_get_on_clash (const PlaitConfig *config);
char *plait_config_dup_suffix (const PlaitConfig *config);

typedef struct
{
  PlaitSpan name; /* Plain text. */

  /*< private >*/
  const char *setting;
  PlaitClash on_clash;
  char *suffix;
  PlaitNames *columns;   /* NULL unless the name is one of them. */
  gint has_had_own_name; /* Both atomic. */
  gint has_had_suffix;
} PlaitNewField;

/* The name and value that one object is to get. */
typedef struct
{
  PlaitSpan name; /* Plain; absent if the object is to stay as it is. */
  PlaitSpan value;
} PlaitNewMember;

/* What the caller knows of the value that an object has under the name. */
typedef enum
{
  PLAIT_OLD_VALUE_OTHER,
  PLAIT_OLD_VALUE_REDUNDANT, /* The new one holds all that it says, so it is replaced. */
  PLAIT_OLD_VALUE_PROTECTED, /* The new one is only a placeholder, so it replaces nothing. */
} PlaitOldValue;

/* It is named by the static @setting, or else @fallback. Returns NULL if neither gives a name. */
PlaitNewField *
plait_new_field_new (const PlaitConfig *config, const char *setting, const char *fallback);
void plait_new_field_free (PlaitNewField *field);

/* Call before the first record. If the settled @columns, which may be NULL, have the name, then so
 * has a row with an empty cell there. */
void plait_new_field_set_columns (PlaitNewField *field, const PlaitColumns *columns);

/* The same, given all the @names that the records have between them. It copies them. */
void plait_new_field_set_names (PlaitNewField *field, const PlaitNames *names);

/* Whether @object's own value stands in for a new one that is blank or absent. */
gboolean plait_new_field_falls_back (const PlaitNewField *field, PlaitSpan object);

/* Whether it can go into @object as it is, which is quick to see. If not, settle it. */
gboolean plait_new_field_is_free (PlaitNewField *field, PlaitSpan object);

/* Works out how @member, whose value is set, goes into @object. It may point into @scratch. */
gboolean plait_new_field_settle (PlaitNewField *field,
                                 PlaitSpan object,
                                 PlaitOldValue old,
                                 PlaitNewMember *member,
                                 GString *scratch,
                                 GError **error);

/* The same for a model of the columns, going by the records so far. It cannot fail. */
void plait_new_field_settle_model (const PlaitNewField *field,
                                   PlaitSpan model,
                                   PlaitOldValue old,
                                   PlaitNewMember *member,
                                   GString *scratch);

/* Appends the shape (types.h) of an @object that has gained the field with a @value. */
void plait_new_field_append_shape (const PlaitNewField *field,
                                   PlaitSpan object,
                                   PlaitOldValue old,
                                   PlaitSpan value,
                                   GString *out);

/* Appends @object with a settled @member in it. */
void plait_new_member_append (const PlaitNewMember *member, PlaitSpan object, GString *out);

/* For a field that belongs to neither input, and so replaces nothing, not even a null: it gains the
 * suffix, unless a clash is an error. Adds it last to the object that fills @out from @start on. */
gboolean plait_new_field_add_last (PlaitNewField *field,
                                   GString *out,
                                   gsize start,
                                   PlaitSpan value,
                                   GString *scratch,
                                   GError **error);

/* The same for a @model of the columns, or their shape. It cannot fail. */
void
plait_new_field_add_last_to_model (const PlaitNewField *field, GString *model, PlaitSpan value);

/* At the end: warns if it got its own name in some records and another in the rest. */
void plait_new_field_warn (const PlaitNewField *field, PlaitStage *stage);
