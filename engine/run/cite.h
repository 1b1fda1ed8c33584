/* How a node tells a trace which records made which. Unless the run is a trace, none of this does
 * anything.
 *
 * A record is known by its number on its input, from 0. A node cites the records first, and then
 * ends, fails or drops what they made. Citations wait for that, even from one output to the next:
 *
 *   plait_output_cite (output, PLAIT_A, a_number);
 *   plait_output_cite (output, PLAIT_B, b_number);
 *   plait_output_add (output, 0, joined);
 *
 * A record that takes shape while others are made is a bundle, and the node numbers those from 0,
 * with few gaps. It gathers citations into that, and cites it when it is sent. */
#pragma once

#include "engine/run/links.h"
#include "engine/run/output.h"

/* The start of an output, public only so that the test for tracing can be inline. */
typedef struct
{
  GArray *citations; /* NULL unless tracing. */
} PlaitOutputHead;

static inline gboolean
plait_output_is_traced (const PlaitOutput *output)
{
  return G_UNLIKELY (((const PlaitOutputHead *) output)->citations != NULL);
}

/* For the functions below, and for the output itself. */
G_GNUC_NO_INLINE void
plait_output_add_citation (PlaitOutput *output, PlaitTrailSpot spot, gboolean is_made);

/* Where an input's rows are inside its records, @number counts rows: see plait_stage_note_rows().
 * A source cites a file, by its place among those that it has named, and a line. */
static inline void
plait_output_cite (PlaitOutput *output, guint input, guint64 number)
{
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_ROW, input, number }, FALSE);
}

/* Cites a whole record of such an input. */
static inline void
plait_output_cite_holder (PlaitOutput *output, guint input, guint64 number)
{
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_INPUT, input, number }, FALSE);
}

/* Puts what has been cited into @bundle. */
static inline void
plait_output_gather (PlaitOutput *output, guint64 bundle)
{
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_BUNDLE, 0, bundle }, TRUE);
}

/* Call only once all of @bundle has been gathered. */
static inline void
plait_output_cite_bundle (PlaitOutput *output, guint64 bundle)
{
  if (plait_output_is_traced (output))
    plait_output_add_citation (output, (PlaitTrailSpot){ PLAIT_LANE_BUNDLE, 0, bundle }, FALSE);
}

/* Cites and sends to port 0 each record of @batch, which starts at number @first of @input. */
void plait_output_pass_batch (PlaitOutput *output, PlaitBatch *batch, guint input, guint64 first);
