/* The types of all the values in a wire's records. */
#pragma once

#include "engine/record/column-type.h"
#include "engine/record/tree.h"

/* A view: it owns nothing. */
typedef struct
{
  /* JSON that is shaped like a record, so a node can treat it as one, and the types go wherever the
   * values do. A text in it is a type (column-type.h), which also holds for anything within such a
   * value. An array's one element stands for all of them. Null is where there are no values.
   * Unlike a model, it may have fields that no record has. */
  PlaitSpan shape;

  const char *others; /* The same for any field that @shape lacks. It is static or interned. */
  gboolean is_open;   /* Those may have any name. If not, they are only a table's unnamed cells. */
} PlaitTypes;

/* Of records about which nothing is known, and of no records at all. */
#define PLAIT_UNKNOWN_TYPES ((PlaitTypes){ PLAIT_SPAN ("{}"), PLAIT_UNKNOWN_LEAF, TRUE })
#define PLAIT_NO_TYPES ((PlaitTypes){ PLAIT_SPAN ("{}"), "null", FALSE })

/* Returns @types with another @shape. */
static inline PlaitTypes
plait_types_reshape (PlaitTypes types, PlaitSpan shape)
{
  types.shape = shape;
  return types;
}

/* Types, opened for finding many fields. */
typedef struct
{
  PlaitTree *shape; /* It may be edited. */
  PlaitTypes types; /* Their shape is as it was at first. */
} PlaitTypeIndex;

/* The shape of @types must outlive the result. */
PlaitTypeIndex *plait_type_index_new (PlaitTypes types);
void plait_type_index_free (PlaitTypeIndex *index);

/* The part of the shape that describes the value at @path, or the member that has the plain @name.
 * It is never absent. */
PlaitSpan plait_type_index_find (PlaitTypeIndex *index, const PlaitPath *path);
PlaitSpan plait_type_index_find_member (PlaitTypeIndex *index, PlaitSpan name);

/* The part that describes the elements of the array that @shape describes. */
PlaitSpan plait_shape_get_element (PlaitSpan shape);

/* Appends @shape as a part of another. Copies of copies could grow without bound, even where there
 * are no records, so a vast one is replaced by a type that is true of anything. */
void plait_shape_append_copy (GString *out, PlaitSpan shape);

/* Appends the shape of an array of such values. */
void plait_shape_append_array (GString *out, PlaitSpan element);

/* The types of records that may be of either. Their shape overwrites @shape, into which neither may
 * point. */
PlaitTypes plait_types_merge (PlaitTypes a, PlaitTypes b, GString *shape);

/* The types of records that are made of both, and have @shape. */
PlaitTypes plait_types_combine (PlaitTypes a, PlaitTypes b, PlaitSpan shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTypeIndex, plait_type_index_free)
