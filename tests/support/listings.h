/* Short ways to a pipeline, its preview and the listings of its ports. Any fault ends the test.
 * The caller frees each result. */
#pragma once

#include "engine/inspect/page.h"

/* @nodes is the inside of the "nodes" array, with apostrophes for quotation marks. */
PlaitPipeline *plait_test_pipeline_new (const char *folder, const char *nodes);

/* The records of an input or output of @id, from a finished preview. */
PlaitPortRecords *plait_test_port_records_new (const char *folder,
                                               const char *nodes,
                                               const char *id,
                                               const char *port);
PlaitPortRecords *plait_test_port_records_new_within (PlaitBudget *budget,
                                                      const char *folder,
                                                      const char *nodes,
                                                      const char *id,
                                                      const char *port);

/* One that has caught up. @earlier may be NULL. */
PlaitListing *
plait_test_listing_new (PlaitPortRecords *records, PlaitQuery query, PlaitListing *earlier);

/* Lines of "NUMBER|CELL|CELL", where an absent cell is "-" and one that was found is starred. */
char *plait_test_page_describe (const PlaitPage *page);
