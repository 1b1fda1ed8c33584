/* The menu of the nodes within a sub-pipeline. Each item activates "preview.inside" with an id. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/pipeline.h"

/* Makes @button offer those within the node @id, or hides it if there are none. @id may be NULL. */
void plait_inside_button_show (GtkMenuButton *button, PlaitPipeline *pipeline, const char *id);
