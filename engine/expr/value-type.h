/* What is known of the values of a term, down into any array or object. Private to this folder.
 * The caller clears each type that is returned. Names are not copied. */
#pragma once

#include "engine/record/numeric-text.h"
#include "engine/record/types.h"

typedef struct
{
  PlaitTypedField column;
  gboolean has_say; /* A literal, for one, has no say in a type. */
  char *shape;      /* Of an array or an object, whose @column has no type. Otherwise NULL. */
} PlaitValueType;

void plait_value_type_clear (PlaitValueType *type);
PlaitValueType plait_value_type_copy (const PlaitValueType *original);

/* From and to a shape (types.h). */
PlaitValueType plait_value_type_of_shape (const char *name, PlaitSpan shape);
void plait_value_type_append_shape (const PlaitValueType *type, GString *out);

/* Leaves in @both what is true of @other too. */
void plait_value_type_merge (PlaitValueType *both, const PlaitValueType *other);

/* An array of literals has no more say than they do. */
PlaitValueType plait_value_type_of_array (const PlaitValueType *items);

/* These three go inwards. A type that is no array or object also holds for whatever is within. */

PlaitValueType plait_value_type_of_items (const PlaitValueType *array);

/* What a "*" stands for, which in an object is any member's value. */
PlaitValueType plait_value_type_of_star (const PlaitValueType *container);

/* A NULL @path leads nowhere further. */
PlaitValueType plait_value_type_at_path (const PlaitValueType *start, const PlaitPath *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitValueType, plait_value_type_clear)
