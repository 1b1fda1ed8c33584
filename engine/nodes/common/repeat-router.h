/* Sends each record on as soon as it is known whether it repeats a key: to port 1 if it does, and
 * else to port 0. Both keep the input's order. */
#pragma once

#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/repeats.h"

/* A stage's state. */
typedef struct
{
  /*< private >*/
  PlaitKeyedReader reader;
  PlaitKeyedInput *input;
  PlaitRepeats *repeats;
  PlaitSpool *held; /* Records that can be judged only once all have come. */
  guint64 n_sent;
} PlaitRepeatRouter;

/* Call from start. The key is the stage's "by". It takes over @repeats. */
void plait_repeat_router_init (PlaitRepeatRouter *router,
                               PlaitStage *stage,
                               PlaitRowKeysFlags flags,
                               PlaitRepeats *repeats);

PlaitStep plait_repeat_router_step (PlaitStage *stage, gpointer state, GError **error);
void plait_repeat_router_clear (gpointer state);
