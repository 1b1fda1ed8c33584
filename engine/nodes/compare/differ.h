/* Finds the top-level fields in which two rows differ. An array's cells are fields 0, 1, 2… */
#pragma once

#include "engine/nodes/common/sides.h"
#include "engine/record/columns.h"
#include "engine/record/tree.h"

typedef struct
{
  /* Each row's own key fields are not compared, nor those that @skipped names in either. */
  const GPtrArray *keys[PLAIT_N_SIDES];
  const GPtrArray *skipped;

  /* A table holds only text, so the other side's values are compared as cells would show them. */
  gboolean is_table[PLAIT_N_SIDES];
  PlaitColumns *columns[PLAIT_N_SIDES]; /* For how that text spells numbers. May be NULL. */
} PlaitDifferPlan;

/* Holds scratch space, so each thread needs its own. */
typedef struct _PlaitDiffer PlaitDiffer;

/* @plan must outlive it. */
PlaitDiffer *plait_differ_new (const PlaitDifferPlan *plan);
void plait_differ_free (PlaitDiffer *differ);

/* Returns {"key":{...},"changes":{FIELD:{"a":old,"b":new},...}}, valid until the next call, or an
 * absent span if no field differs. */
PlaitSpan plait_differ_compare (PlaitDiffer *differ, PlaitSpan a, PlaitSpan b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitDiffer, plait_differ_free)
