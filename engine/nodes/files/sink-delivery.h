/* Writes the portions of a destination, one after another, each as a file or as a sheet of one. */
#pragma once

#include "engine/nodes/files/sink-destination.h"

typedef struct _PlaitDelivery PlaitDelivery;

/* Takes over the @portions that @destination gave. @error must outlive it, and gets the first
 * error; after that it may only be freed, once the stage has no jobs. */
PlaitDelivery *plait_delivery_new (PlaitDestination *destination, GArray *portions, GError **error);
void plait_delivery_free (PlaitDelivery *delivery);

/* Call before each of the others. Returns whether the file has taken all that it was sent. If not,
 * the stage waits for that. */
gboolean plait_delivery_catch_up (PlaitDelivery *delivery, PlaitStage *stage);

/* Does a little more. It never gives PLAIT_STEP_FAILED. */
PlaitStep plait_delivery_step (PlaitDelivery *delivery, PlaitStage *stage);

/* Records that are in no spool may be added between the step that begins their portion and the
 * next. */
gboolean plait_delivery_takes_records (const PlaitDelivery *delivery);
void plait_delivery_add (PlaitDelivery *delivery, PlaitStage *stage, PlaitBatch *batch);
