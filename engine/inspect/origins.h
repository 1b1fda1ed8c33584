/* Which of a node's inputs each field of its result came from.
 * Origins are immutable and reference-counted. NULL stands for origins that are not known. */
#pragma once

#include "engine/inspect/port-records.h"

#define PLAIT_NO_INPUT (-1)

typedef struct _PlaitOrigins PlaitOrigins;

/* The origins of @records or, if @unwrapped, of the rows that its one record wraps.
 * Returns NULL if these do not set inputs side by side, or if it is too early to tell. */
PlaitOrigins *
plait_origins_new (PlaitPortRecords *records, gboolean unwrapped, GCancellable *cancellable);
PlaitOrigins *plait_origins_ref (PlaitOrigins *origins);
void plait_origins_unref (PlaitOrigins *origins);

/* The input of a field or a table's column of this plain @name, or PLAIT_NO_INPUT. */
int plait_origins_find (const PlaitOrigins *origins, PlaitSpan name);
