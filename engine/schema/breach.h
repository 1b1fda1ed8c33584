/* Says in words how a value breaks a schema. Private to this folder. */
#pragma once

#include "engine/schema/checker.h"

#define PLAIT_MAX_BREACHES 1000

typedef enum
{
  PLAIT_BREACH_TYPE,  /* It has none of @types. */
  PLAIT_BREACH_VALUE, /* It is not in @values. */
  PLAIT_BREACH_BOUND, /* It passes @bound. */
  PLAIT_BREACH_COUNT, /* It has @count of what is @counted. */
  PLAIT_BREACH_PATTERN,
  PLAIT_BREACH_FORMAT,
  PLAIT_BREACH_MISSING, /* It is required, or else @other needs it. */
  PLAIT_BREACH_REPEAT,  /* It equals @other. */
  PLAIT_BREACH_NEGATED,
  PLAIT_BREACH_NO_CHOICE,
  PLAIT_BREACH_MANY_CHOICES,
} PlaitBreachKind;

typedef struct
{
  PlaitBreachKind kind;
  const PlaitSubschema *subschema;
  const PlaitCheckedValue *value;

  guint types;
  const PlaitValueSet *values;
  PlaitBound bound;
  PlaitCounted counted;
  guint64 count;
  const PlaitCheckedValue *other;
  const PlaitCheckedValue *lookalike; /* Of what is missing: a field in another letter case. */
} PlaitBreach;

/* Words @breach, unless the checker is quiet. It returns FALSE, for the caller to return. */
gboolean plait_checker_add_breach (PlaitSchemaChecker *checker, const PlaitBreach *breach);

/* The same, from a kind, a subschema, a value and any designated fields. */
#define PLAIT_BREACH(checker, breach_kind, in, at, ...)                                            \
  plait_checker_add_breach (checker, &(PlaitBreach){ .kind = PLAIT_BREACH_##breach_kind,           \
                                                     .subschema = (in),                            \
                                                     .value = (at),                                \
                                                     __VA_ARGS__ })

/* What starts a sentence about @value: its path in quotes, or "The record". The caller frees it. */
char *plait_checked_value_describe (const PlaitCheckedValue *value);
