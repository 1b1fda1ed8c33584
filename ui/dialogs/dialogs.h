/* The dialogs that the window opens. Each is modal to @parent, and applies as one undo step. */
#pragma once

#include <adwaita.h>

#include "ui/document/document.h"

/* A node's settings, built from its type's declaration. */
void plait_show_node_dialog (GtkWindow *parent, PlaitDocument *document, const char *id);

/* The same, with the settings that its panels propose filled in as soon as they are found. */
void plait_show_new_node_dialog (GtkWindow *parent, PlaitDocument *document, const char *id);

/* The same, scrolled to the settings that were proposed from the node's file. */
void plait_show_proposed_settings (GtkWindow *parent, PlaitDocument *document, const char *id);

/* The pipeline's title, description, capacity, parameters and schemas. */
void plait_show_pipeline_dialog (GtkWindow *parent, PlaitDocument *document);

/* The pipeline as JSON to copy or save, and the command that runs it. */
void plait_show_export_dialog (GtkWindow *parent, PlaitDocument *document);
