/* Runs a pipeline inside the test, for tests that try very many. */
#pragma once

#include "engine/run/run.h"

/* Loads a pipeline of @nodes, which is their JSON joined by commas, and asserts that it has no
 * problems. The caller unrefs it. */
PlaitPipeline *plait_test_load (const char *nodes, guint capacity, const char *folder);

/* Appends a source of @id that holds @lines, and a comma. */
void plait_test_append_source (GString *nodes, const char *id, const char *lines);

/* Runs it with @options, asserts that it succeeds, and returns the JSON Lines of that port.
 * The caller frees them, and unrefs @report unless that is NULL. */
char *plait_test_watch (PlaitPipeline *pipeline,
                        PlaitRunOptions options,
                        const char *node,
                        const char *port,
                        PlaitReport **report);
