/* Exact distances between points (point.h), and the greatest that a join allows. */
#pragma once

#include "engine/expr/decimal.h"
#include "engine/nodes/common/interval.h"

/* Scratch space, so each thread needs its own. Points are given by their digits. */
typedef struct
{
  /*< private >*/
  PlaitDecimal decimals[3];
  const PlaitInterval *tolerance;
} PlaitDistances;

/* @tolerance must outlive it. */
void plait_distances_init (PlaitDistances *distances, const PlaitInterval *tolerance);
void plait_distances_clear (PlaitDistances *distances);

/* Whether @high, which is not below @low, is within the tolerance of it. */
gboolean plait_distances_are_within (PlaitDistances *distances, PlaitSpan low, PlaitSpan high);

/* Negative if @middle is nearer to @low than to @high, and 0 if it is as near. */
int plait_distances_compare (PlaitDistances *distances,
                             PlaitSpan low,
                             PlaitSpan middle,
                             PlaitSpan high);

/* Appends @to less @from, as a JSON number. */
void plait_distances_append (PlaitDistances *distances, PlaitSpan from, PlaitSpan to, GString *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitDistances, plait_distances_clear)
