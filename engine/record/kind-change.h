/* Gives a value another kind: text, a number, a date, or true or false. */
#pragma once

#include "engine/record/column-type.h"

/* A view: it owns nothing. */
typedef struct
{
  PlaitColumnKind kind;
  const char *date_format;        /* As for strptime(), or NULL. */
  char decimal_mark;              /* 0 to go by the column's. */
  const char *const *null_values; /* Plain texts that become null. May be NULL. */
} PlaitKindChange;

typedef enum
{
  PLAIT_KIND_CHANGED,
  PLAIT_KIND_UNREADABLE,
  PLAIT_KIND_AMBIGUOUS, /* Only a decimal mark or a date format can settle it. */
} PlaitKindOutcome;

/* Appends what the JSON @value of a column of @type becomes, or else leaves @out as it was.
 * @scratch is overwritten. */
PlaitKindOutcome plait_kind_change_apply (const PlaitKindChange *change,
                                          PlaitSpan value,
                                          PlaitColumnType type,
                                          GString *scratch,
                                          GString *out);

/* The type that such a column then has. */
PlaitColumnType plait_kind_change_get_type (const PlaitKindChange *change, PlaitColumnType type);

/* Appends true or false if the plain @text is one of those, yes or no, or 1 or 0. */
gboolean plait_spelled_boolean_append (PlaitSpan text, GString *out);
