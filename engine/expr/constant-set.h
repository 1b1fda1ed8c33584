/* A hash set of numbered constants, which finds those that equal a value as "=" does.
 * Many threads may search a set that none changes. Private to this folder. */
#pragma once

#include "engine/record/column-type.h"

typedef struct _PlaitConstantSet PlaitConstantSet;

PlaitConstantSet *plait_constant_set_new (void);
void plait_constant_set_free (PlaitConstantSet *set);

/* @value is a number, a text or a boolean, as JSON. It is copied. */
void plait_constant_set_add (PlaitConstantSet *set, PlaitSpan value, guint number);

/* Appends the number of each that equals the JSON @value, from a column of @type, to @numbers, in
 * no order. Returns FALSE instead if "=" with some would fail, as beside a number it may.
 * @scratch is overwritten. */
gboolean plait_constant_set_find (const PlaitConstantSet *set,
                                  PlaitSpan value,
                                  const PlaitColumnType *type,
                                  GString *scratch,
                                  GArray *numbers);
