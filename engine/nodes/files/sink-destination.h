/* Where a sink writes: a file, or the files that a path with {} stands for. Sinks that name one
 * workbook have one destination. Each hands its portions in, and the last to do so writes them all,
 * so that none waits for another. */
#pragma once

#include "engine/io/file-target.h"
#include "engine/nodes/files/sink-records.h"

typedef struct _PlaitDestination PlaitDestination;

/* Call from start. The run owns the result. @may_fail says that the sink only warns of an error. */
PlaitDestination *plait_destination_join (PlaitStage *stage,
                                          const char *path,
                                          const PlaitSinkRecords *records,
                                          gboolean may_fail);

/* The path as the first of its sinks spells it. */
const char *plait_destination_get_path (const PlaitDestination *destination);

/* Call from start, so that a place that cannot be written to is refused at once. */
gboolean plait_destination_reserve (PlaitDestination *destination,
                                    PlaitStage *stage,
                                    gboolean has_many_files,
                                    GError **error);

/* Call once all sinks have started. Fails if it is known by now that a sheet would be lost. */
gboolean
plait_destination_check_early (PlaitDestination *destination, PlaitStage *stage, GError **error);

/* Takes what @portions holds. For the last sink, it returns those of all in the order of writing,
 * which the caller unrefs; for the others, NULL. */
GArray *plait_destination_hand_in (PlaitDestination *destination, GArray *portions);

/* Returns the target, which the run owns, for the @count @portions that share a path. */
PlaitFileTarget *plait_destination_open (PlaitDestination *destination,
                                         PlaitStage *stage,
                                         const PlaitPortion *portions,
                                         guint count,
                                         GError **error);

/* Whether all of its sinks may fail. If so it may be abandoned, which leaves every file as it was.
 */
gboolean plait_destination_is_optional (const PlaitDestination *destination);
void plait_destination_abandon (PlaitDestination *destination, PlaitStage *stage);
