/* One input of a stage: the queues of its wires, and the order that a fan-in takes them in. */
#pragma once

#include "engine/run/queue.h"

typedef struct
{
  GPtrArray *queues;         /* In the order listed. The stage owns them. */
  GPtrArray *unfitted_paths; /* Until the first batch. They belong to the stage. */
  guint64 n_taken;

  /*< private >*/
  guint turn;
  GHashTable *checked;     /* The queues whose first record has been seen. */
  const PlaitQueue *model; /* The first of those, and the kind of its first record. */
  PlaitKind kind;
} PlaitInlet;

void plait_inlet_init (PlaitInlet *inlet);
void plait_inlet_clear (PlaitInlet *inlet);

/* Returns up to @limit records for the caller to unref; NULL if there are none, or on an error. */
PlaitBatch *plait_inlet_take (PlaitInlet *inlet, guint limit, GError **error);

gboolean plait_inlet_has_ended (const PlaitInlet *inlet);
gboolean plait_inlet_is_live (const PlaitInlet *inlet);

/* As plait_stage_await_input() and plait_stage_dup_input_columns(). */
gboolean plait_inlet_await (PlaitInlet *inlet);
PlaitColumns *plait_inlet_dup_columns (const PlaitInlet *inlet);
