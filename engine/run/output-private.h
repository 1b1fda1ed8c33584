/* The inside of an output, for the stage that delivers it. */
#pragma once

#include "engine/record/tree.h"
#include "engine/run/cite.h"
#include "engine/run/policy.h"

/* About how much one batch holds: enough to make a job worth a thread, and still fit a cache. */
#define PLAIT_BATCH_BYTES ((gsize) 256 << 10)

typedef struct
{
  guint port;
  PlaitBatch *batch;
} PlaitParcel;

struct _PlaitOutput
{
  PlaitOutputHead head;
  const PlaitPolicy *policy;
  guint n_ports;
  gsize expected_bytes;   /* On the first port. */
  gsize n_bytes;          /* Of all that it holds. */
  guint64 n_messages_due; /* How many more failures need their message. */
  guint64 n_dropped;
  gboolean is_in_turn;
  gboolean has_stopped; /* A failure will stop the run, so what follows it is left out. */
  GError *error;
  PlaitTree *tree;               /* For finding required fields; NULL until it is needed. */
  GArray *parcels;               /* What is ready to send, in order. */
  PlaitBatchBuilder *failures;   /* NULL until one fails. */
  PlaitBatchBuilder *builders[]; /* One for each port, NULL until it is needed. */
};

/* @policy must outlive it. */
PlaitOutput *plait_output_new (const PlaitPolicy *policy, guint n_ports);
void plait_output_free (PlaitOutput *output);

/* Moves every port's records into the parcels. */
void plait_output_seal (PlaitOutput *output);

/* Returns the records of @batch that have the required fields, or NULL for none. It fails the
 * others, citing them as records of input 0 from number @first on. The caller unrefs the result. */
PlaitBatch *plait_output_keep_complete (PlaitOutput *output, PlaitBatch *batch, guint64 first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitOutput, plait_output_free)
