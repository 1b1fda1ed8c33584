/* What an action on the table does to the pipeline: it adds a node where the table's records are,
 * or a step to the Transform that makes them. */
#pragma once

#include "engine/inspect/listing.h"
#include "ui/graph/change.h"

typedef struct _PlaitTableEdit PlaitTableEdit;

/* It owns all that it points to. */
struct _PlaitTableEdit
{
  char *type_name; /* NULL if it is a step. */
  GString *json;   /* The node's settings or the step, as an object that is still open. */
  char *label;     /* For the node, where its type's would say too little; or NULL. */
  char *column;    /* The name of the column to go on from, or NULL for the one in its place. */
  gboolean
      changes_rows;   /* The result has other rows, and not just other columns or another order. */
  gboolean is_branch; /* The wires that leave the port stay as they are. It must be an output. */
  PlaitPortRecords *other; /* The output that feeds the node's second input, or NULL. */
  PlaitTableEdit *first;   /* A step that must come before it, or NULL. */
};

PlaitTableEdit *plait_table_edit_new_node (const char *type_name);
PlaitTableEdit *plait_table_edit_new_step (const char *op);
PlaitTableEdit *plait_table_edit_copy (const PlaitTableEdit *edit);
void plait_table_edit_free (PlaitTableEdit *edit);

/* Whether @pipeline has the node that @listing is of as one of its own. */
gboolean plait_table_is_editable (const PlaitPipeline *pipeline, const PlaitListing *listing);

/* Whether its port is an output that has a wire. */
gboolean plait_table_feeds_any (const PlaitPipeline *pipeline, const PlaitListing *listing);

/* Makes @edit to the records of such a @listing. Returns the id of the node that then has the
 * result, for the caller to free. */
char *plait_table_edit_apply (const PlaitTableEdit *edit,
                              const PlaitListing *listing,
                              PlaitPipeline *before,
                              PlaitPipeline **after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTableEdit, plait_table_edit_free)
