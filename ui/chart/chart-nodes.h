/* What the Chart view does with chart nodes. */
#pragma once

#include "engine/chart/spec.h"
#include "engine/inspect/port-records.h"
#include "ui/document/document.h"

#define PLAIT_CHART_TYPE_NAME "chart"

gboolean plait_node_is_chart (const PlaitNode *node);

/* Whether @records are all that a port of one of the document's own nodes has. */
gboolean plait_document_has_port (PlaitDocument *document, const PlaitPortRecords *records);

/* Each is one undo step at such a port. The first adds a chart node there, and selects it. The
 * second changes the chart node that has the port. */
void plait_document_keep_chart (PlaitDocument *document,
                                const PlaitPortRecords *records,
                                const PlaitChartSpec *spec);
void plait_document_change_chart (PlaitDocument *document,
                                  const PlaitPortRecords *records,
                                  const PlaitChartSpec *spec);

/* For the chart node @id: a file name that no output has, which the caller frees, or NULL if the
 * node has a file. The second gives it that file, as one undo step. */
char *plait_document_propose_chart_file (PlaitDocument *document, const char *id);
void plait_document_give_chart_file (PlaitDocument *document, const char *id);
