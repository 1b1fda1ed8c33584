/* Sends each record to the ports whose conditions it meets: the work of filter and route.
 * Route number N is port N, and the port after the last route takes what meets none. */
#pragma once

#include "engine/expr/condition-index.h"
#include "engine/run/stage.h"

/* A stage's state. */
typedef struct
{
  GPtrArray *conditions;      /* Of PlaitExpression; NULL for one that takes everything. */
  gboolean takes_all;         /* A record goes to every route that it meets, not just the first. */
  PlaitConditionIndex *index; /* Of the conditions, once the input has begun. */
} PlaitRouter;

/* Adds a route whose condition is the setting "where" of @config. */
gboolean plait_router_add (PlaitRouter *router,
                           PlaitStage *stage,
                           const PlaitConfig *config,
                           GError **error);

PlaitStep plait_router_step (PlaitStage *stage, gpointer state, GError **error);
void plait_router_clear (gpointer state);
