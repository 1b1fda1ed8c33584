/* Sets the fields that hold a window's results: in place if a record has one, and otherwise last.
 */
#pragma once

#include "engine/nodes/shape/window/window-plan.h"

typedef struct _PlaitWindowFields PlaitWindowFields;

/* Call from start. @plan must outlive it. */
PlaitWindowFields *plait_window_fields_new (PlaitStage *stage, const PlaitWindowPlan *plan);
void plait_window_fields_free (PlaitWindowFields *fields);

/* Returns the columns that it makes of @input, which may be NULL. */
PlaitColumns *plait_window_fields_derive (const PlaitWindowFields *fields,
                                          const PlaitColumns *input);

/* Call once input 0 has been awaited, and before any record is sent. */
void plait_window_fields_fit (PlaitWindowFields *fields, PlaitStage *stage);

/* Submits a job that sends @records, which are objects. It takes over @results, which has for each
 * its number on the input, as a count (entry.h), and then its results. */
void plait_window_fields_send (const PlaitWindowFields *fields,
                               PlaitStage *stage,
                               PlaitBatch *records,
                               GString *results);
