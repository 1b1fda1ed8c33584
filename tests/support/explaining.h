/* Explains joins inside the test. */
#pragma once

#include "engine/explain/explain.h"

/* Loads the join "m" of two texts of JSON Lines. @config is its settings, without their braces, and
 * may leave out the keys. The caller unrefs the result. */
PlaitPipeline *plait_test_load_join (const char *a, const char *b, const char *config);

/* Explains the join "m", and asserts that this succeeds. The caller unrefs the result. */
PlaitExplanation *plait_test_explain (PlaitPipeline *pipeline, PlaitRunOptions options);
