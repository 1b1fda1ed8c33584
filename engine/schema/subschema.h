/* One object of a compiled schema, with its keywords read. Private to this folder. */
#pragma once

#include "engine/expr/regex.h"
#include "engine/record/json.h"
#include "engine/record/names.h"
#include "engine/record/number.h"
#include "engine/schema/value-formats.h"

/* A set of types has a bit for each PlaitKind, and one more for whole numbers. */
#define PLAIT_TYPE_BIT(kind) (1U << (kind))
#define PLAIT_INTEGER_BIT (PLAIT_TYPE_BIT (PLAIT_KIND_OBJECT) << 1)
#define PLAIT_ANY_TYPE G_MAXUINT

typedef struct _PlaitSubschema PlaitSubschema;

typedef enum
{
  PLAIT_BOUND_MINIMUM,
  PLAIT_BOUND_EXCLUSIVE_MINIMUM,
  PLAIT_BOUND_MAXIMUM,
  PLAIT_BOUND_EXCLUSIVE_MAXIMUM,
  PLAIT_BOUND_MULTIPLE,
  PLAIT_N_BOUNDS,
} PlaitBound;

typedef enum
{
  PLAIT_COUNTED_CHARACTERS,
  PLAIT_COUNTED_ELEMENTS,
  PLAIT_COUNTED_MATCHES, /* The elements that meet "contains". */
  PLAIT_COUNTED_FIELDS,
  PLAIT_N_COUNTED,
} PlaitCounted;

/* The values of "enum", or the one of "const". */
typedef struct
{
  PlaitSpan json;   /* The keyword's value. */
  PlaitNames *keys; /* See value-key.h. NULL if the keyword is not there. */
  guint types;
} PlaitValueSet;

typedef struct
{
  PlaitSpan json;
  PlaitRegex *regex;
  PlaitSubschema *subschema; /* In "patternProperties", for the fields whose names match. */
} PlaitSchemaPattern;

/* All that a subschema says of the field of one name. */
typedef struct
{
  PlaitSubschema *subschema;
  gboolean is_required;
  GArray *needs;             /* NULL, or the numbers of the fields that must be there if it is. */
  PlaitSubschema *dependent; /* What the whole object must meet if it is there. */
  int was_met;               /* Atomic: some object had it. */
  char *other_spelling;      /* Atomic: its name in another letter case that one had, or NULL. */
} PlaitSchemaField;

/* Whatever stands for a keyword that is not there is NULL or absent. Subschemas belong to the
 * schema, and spans point into its JSON. */
struct _PlaitSubschema
{
  guint number; /* Among the schema's. */
  const PlaitSubschema *parent;
  char *step; /* The JSON Pointer from its parent, as "/properties/id". */

  PlaitSpan id;
  PlaitSpan anchor;
  PlaitSpan dynamic_anchor;
  PlaitSpan reference;

  /* For any value. */
  guint types; /* None for the schema false. */
  PlaitValueSet enumeration;
  PlaitValueSet constant;
  const PlaitValueFormat *format;
  guint64 least[PLAIT_N_COUNTED];
  guint64 most[PLAIT_N_COUNTED];

  /* Those that apply to the same value. */
  PlaitSubschema *target; /* Of its reference. */
  GPtrArray *all_of;
  GPtrArray *any_of;
  GPtrArray *one_of;
  PlaitSubschema *negated;
  PlaitSubschema *condition;
  PlaitSubschema *then;
  PlaitSubschema *otherwise;

  /* For numbers and texts. */
  PlaitSpan bounds[PLAIT_N_BOUNDS];
  gboolean has_bounds;
  int met_numeric_text; /* Atomic: its bounds passed over a text such as "7". */
  PlaitSchemaPattern pattern;

  /* For arrays. */
  GPtrArray *first_items;
  gboolean items_are_listed; /* Those are draft-07's, so that "additionalItems" has the rest. */
  PlaitSubschema *items;
  PlaitSubschema *additional_items;
  PlaitSubschema *contains;
  PlaitSubschema *unevaluated_items;
  gboolean items_are_unique;

  /* For objects. */
  PlaitNames *field_names;
  GArray *fields;             /* A PlaitSchemaField for each of those. */
  GHashTable *by_folded_name; /* The number of each, by its plait_fold_name(). */
  GArray *field_patterns;     /* Of PlaitSchemaPattern. */
  guint n_required;
  gboolean has_dependencies;
  PlaitSubschema *other_fields;
  PlaitSubschema *names;
  PlaitSubschema *unevaluated_fields;
};

/* It takes over @step, and accepts everything at first. */
PlaitSubschema *plait_subschema_new (guint number, const PlaitSubschema *parent, char *step);
void plait_subschema_free (PlaitSubschema *subschema);

/* Where it is in the schema, ready for a message. The caller frees it. */
char *plait_subschema_dup_place (const PlaitSubschema *subschema);

/* Returns the number of the field with the plain @name, which it adds if need be. */
guint plait_subschema_add_field (PlaitSubschema *subschema, PlaitSpan name);

/* PLAIT_NO_NAME if it does not name that field. */
static inline guint
plait_subschema_find_field (const PlaitSubschema *subschema, PlaitSpan name)
{
  return subschema->fields != NULL ? plait_names_find (subschema->field_names, name)
                                   : PLAIT_NO_NAME;
}

/* The same for a field that it names in any letter case. @scratch must not hold @name. */
guint plait_subschema_find_field_in_any_case (const PlaitSubschema *subschema,
                                              PlaitSpan name,
                                              GString *scratch);

static inline PlaitSchemaField *
plait_subschema_get_field (const PlaitSubschema *subschema, guint number)
{
  return &g_array_index (subschema->fields, PlaitSchemaField, number);
}

/* What the elements after its first items must meet, or NULL. */
static inline const PlaitSubschema *
plait_subschema_get_other_items (const PlaitSubschema *subschema)
{
  return subschema->items_are_listed ? subschema->additional_items : subschema->items;
}

static inline gboolean
plait_subschema_limits_count (const PlaitSubschema *subschema, PlaitCounted counted)
{
  return subschema->least[counted] > 0 || subschema->most[counted] < G_MAXUINT64;
}

/* The length of a GArray or GPtrArray that may be NULL. */
#define PLAIT_LENGTH(array) ((array) != NULL ? (array)->len : 0)
