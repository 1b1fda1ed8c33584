/* The checks that a command makes before it runs a pipeline. */
#pragma once

#include "app/cli/overrides.h"

/* Whether @node can be previewed in spite of @problem. */
typedef gboolean (*PlaitExcuseFunc) (const PlaitProblem *problem, const PlaitNode *node);

/* Returns an array that owns a line for each problem, and for each risk that needs --trust. */
GPtrArray *plait_readiness_list_obstacles (const PlaitPipeline *pipeline,
                                           const PlaitOverrides *overrides);

/* The rest print an error, and return FALSE, if the check fails. */

gboolean plait_readiness_check_run (const PlaitPipeline *pipeline, const PlaitOverrides *overrides);

/* Checks only the node @id and what feeds it. A preview changes nothing, so it needs no trust.
 * @excuse may be NULL. */
gboolean plait_readiness_check_preview (const PlaitPipeline *pipeline,
                                        const char *id,
                                        const char *port,
                                        PlaitExcuseFunc excuse);

/* With no @port, only that the node exists. */
gboolean
plait_readiness_check_port (const PlaitPipeline *pipeline, const char *id, const char *port);

/* For a command that prints: that standard output is not redirected to a file that the run uses.
 * @previewed is the id of the node that a preview ends at, or NULL for a whole run. */
gboolean plait_readiness_check_redirection (const PlaitPipeline *pipeline, const char *previewed);

/* That the file @path, which @flag names, can be written, and is neither one of the pipeline's nor
 * the file @other. Either path may be NULL. */
gboolean plait_readiness_check_extra_file (const PlaitPipeline *pipeline,
                                           const char *flag,
                                           const char *path,
                                           const char *other);
