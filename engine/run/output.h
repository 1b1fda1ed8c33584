/* Where a node puts what it makes: records for its ports, and those that failed or were dropped.
 * A job gets one of its own, so it needs no locks. Ports and inputs are numbered as the node lists
 * them. The common settings are applied here, so no node type deals with them. */
#pragma once

#include "engine/record/batch.h"

typedef struct _PlaitOutput PlaitOutput;

/* Append one record's compact JSON to the string that this returns, then end or cancel it.
 * Nothing else may be sent to that port in between. */
GString *plait_output_begin (PlaitOutput *output, guint port);
void plait_output_end (PlaitOutput *output, guint port);
void plait_output_cancel (PlaitOutput *output, guint port);

/* Copies one record, or passes a whole batch on by reference. A traced output takes no batch,
 * since each record needs its citations. */
void plait_output_add (PlaitOutput *output, guint port, PlaitSpan record);
void plait_output_add_batch (PlaitOutput *output, guint port, PlaitBatch *batch);

/* Fails @record, which then follows on_error. The note is copied. Its message is a sentence with
 * the cause and, where there is one, the place and the remedy. It does not name the node. */
void plait_output_fail (PlaitOutput *output, PlaitSpan record, const PlaitNote *note);

/* Fails a @record of input 0 that has no fields, for a node that needs them. */
void plait_output_fail_non_object (PlaitOutput *output, PlaitSpan record);

/* Whether failures must come in their place among the records, and not merely in order. */
gboolean plait_output_minds_order (const PlaitOutput *output);

/* Whether every earlier job of the stage had been collected when this work began, as is always so
 * for a job that stopped early and goes on. */
gboolean plait_output_is_in_turn (const PlaitOutput *output);

/* Whether anyone will read the next failure's message. If not, "" will do for it. */
gboolean plait_output_wants_message (const PlaitOutput *output);

/* Counts records that go nowhere on purpose. A trace gives @why, a static sentence marked with
 * N_(), for those that were cited; it is NULL where none can be. */
void plait_output_drop (PlaitOutput *output, guint64 count, const char *why);

/* Whether it holds a batch's worth. Work that can make much out of little stops here. */
gboolean plait_output_is_full (const PlaitOutput *output);

/* Makes @error, which it takes over, a node error once what came before it has been sent. */
void plait_output_take_error (PlaitOutput *output, GError *error);
