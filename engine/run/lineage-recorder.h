/* What a traced stage has done with its records. Outputs are filled on any thread, so they only
 * list what was cited and made; the recorder reads those lists in order, numbers what was made, and
 * turns them into links. Only the scheduler's thread uses it. */
#pragma once

#include "engine/pipeline/node.h"
#include "engine/run/links.h"

typedef struct
{
  PlaitTrailSpot spot; /* The recorder numbers a record that is made on a port, or that fails. */
  gboolean is_made;    /* From all that has been cited since the last one that was. */
} PlaitCitation;

/* How far the numbering has come for one wire, input and port. */
typedef struct
{
  guint64 n_spots[PLAIT_N_LANES];
  guint64 n_holders; /* Records whose rows have been counted. */
} PlaitLineageCounts;

typedef struct
{
  PlaitLinks *links;
  PlaitSpool *failures; /* With their notes. */
  GPtrArray *files;     /* The paths of those that a source has read. */
  GPtrArray *sheets;    /* For each of those, the name of a sheet, or NULL. */

  /*< private >*/
  guint n_indexes;
  PlaitLineageCounts *counts;
  GArray *cited; /* Spots that wait for what they make. */
} PlaitLineageRecorder;

PlaitLineageRecorder *plait_lineage_recorder_new (const PlaitNode *node, PlaitBudget *budget);
void plait_lineage_recorder_free (PlaitLineageRecorder *recorder);

/* The next @count records of @input are the next of @wire, a place among the node's wires. */
void plait_lineage_recorder_add_taken (PlaitLineageRecorder *recorder,
                                       guint wire,
                                       guint input,
                                       guint count);

/* The next record of @input holds @count rows. */
void plait_lineage_recorder_add_holder (PlaitLineageRecorder *recorder, guint input, guint count);

void plait_lineage_recorder_add_citations (PlaitLineageRecorder *recorder, const GArray *citations);

/* Failure number @failure is the next record on @port. */
void
plait_lineage_recorder_add_routed (PlaitLineageRecorder *recorder, guint64 failure, guint port);
