/* A window's calculations, as its settings give them.
 *
 * A record's results are JSON values, each followed by a line feed. They come in parts, since they
 * are known at different times: those that look back, each "next", and those over all records. The
 * calculations are kept in that order. */
#pragma once

#include "engine/nodes/shape/window/calculation.h"

extern const PlaitChoice plait_calculation_choices[];
extern const PlaitChoice plait_frame_choices[];

/* It owns all that it points to. */
typedef struct
{
  guint count;
  PlaitCalculation *calculations;
  PlaitAggregates aggregates; /* One for each. */
  guint *indexes;             /* Of each item of the setting, among the calculations. */
  gboolean has_order;

  guint n_back; /* How many look back, */
  guint n_next; /* and how many are "next". */
} PlaitWindowPlan;

/* Call from start, and clear it even if it fails. */
gboolean plait_window_plan_init (PlaitWindowPlan *plan, PlaitStage *stage, GError **error);
void plait_window_plan_clear (PlaitWindowPlan *plan);

/* The first is there even if it is empty. */
static inline guint
plait_window_plan_count_parts (const PlaitWindowPlan *plan)
{
  return 1 + plan->n_next + (plan->n_back + plan->n_next < plan->count);
}
