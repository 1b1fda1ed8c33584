/* The field that a merge adds to A's records, and what becomes of it where a record has one of that
 * name already. Many threads may use it, once its columns are set. */
#pragma once

#include "engine/run/stage.h"

/* In the order of the setting's choices. */
typedef enum
{
  PLAIT_CLASH_SUFFIX,
  PLAIT_CLASH_KEEP_A,
  PLAIT_CLASH_KEEP_B,
  PLAIT_CLASH_DEEP,
  PLAIT_CLASH_ERROR,
} PlaitClash;

/* The suffix, for a method that has no such setting. */
PlaitClash plait_config_get_on_clash (const PlaitConfig *config);

typedef struct _PlaitNewField PlaitNewField;

/* A field on its way into one object. */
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
  PLAIT_OLD_VALUE_PROTECTED, /* The new one only stands for a missing row, so it replaces nothing.
                              */
} PlaitOldValue;

/* @name is copied. @setting is static, and is what errors say gave the name. */
PlaitNewField *
plait_new_field_new (const PlaitConfig *config, const char *name, const char *setting);
void plait_new_field_free (PlaitNewField *field);

/* Plain. */
PlaitSpan plait_new_field_get_name (const PlaitNewField *field);

/* Call before the first record. If the settled @columns, which may be NULL, have the name, then so
 * has a row with an empty cell there. */
void plait_new_field_set_columns (PlaitNewField *field, const PlaitColumns *columns);

/* Whether it can go into @object as it is, which is quick to see. If not, settle it. */
gboolean plait_new_field_is_free (PlaitNewField *field, PlaitSpan object);

/* Works out how @member, whose value is set, goes into @object. It may then point into @scratch.
 */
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

/* Appends @object with a settled @member in it. */
void plait_new_member_append (const PlaitNewMember *member, PlaitSpan object, GString *out);

/* At the end: warns if it got its own name in some records and another in the rest. */
void plait_new_field_warn (const PlaitNewField *field, PlaitStage *stage);
