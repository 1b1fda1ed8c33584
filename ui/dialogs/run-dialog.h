/* Run With: a form of a pipeline's parameters and files, and what a run with them would write. */
#pragma once

#include <adwaita.h>

#include "engine/pipeline/run-values.h"

/* @values are PlaitRunValues, which it may take a reference to. */
typedef void (*PlaitValuesGiven) (GtkWindow *parent, GPtrArray *values);

/* It starts with the values given @earlier, which may be NULL. @given is called once it has closed,
 * unless the user cancels. */
void plait_show_run_dialog (GtkWindow *parent,
                            PlaitPipeline *pipeline,
                            const GPtrArray *earlier,
                            PlaitValuesGiven given);
