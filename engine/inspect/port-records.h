/* A snapshot of the records on one port of a node in a preview. It is immutable and
 * reference-counted. Making one reads no data. */
#pragma once

#include "engine/preview/preview.h"

typedef struct
{
  PlaitNode *node;
  const PlaitPort *port; /* One of the node's. */
  gboolean is_input;
  const PlaitNodeType *const *types; /* The pipeline's. */
  char *folder;                      /* The pipeline's. */
  PlaitBudget *budget;               /* The preview's. */

  PlaitResultState state; /* That of the node, or for an input of the nodes that feed it. */
  char *message;          /* Why it is in a final state other than ready; else NULL. */
  char *cause;            /* The id of the node that the message is about. */
  GPtrArray *answers; /* That would settle it, or NULL. A panel may add some before it is shown. */
  gboolean is_question;   /* The data could mean two things, and those are the readings. */
  char *mentioned;        /* The id of a source whose settings would settle it, or NULL. */
  PlaitProgress progress; /* That of the whole preview. */

  GPtrArray *spools;     /* One for each wire of an input, else at most one. */
  guint64 n_records;     /* In all of them. It is exact once the state is ready. */
  PlaitColumns *columns; /* May be NULL. */

  GPtrArray *inputs; /* For an output, those of the node's inputs; else empty. */
} PlaitPortRecords;

/* Returns an array that owns a snapshot for each of the node's inputs and then each of its outputs.
 * It is empty if @preview is NULL or has no such node. */
GPtrArray *plait_port_records_list (PlaitPreview *preview, const char *id);

/* Returns a new snapshot of the same input that has the records of @spool in place of its own.
 * @message, which may be NULL, goes with @state. */
PlaitPortRecords *plait_port_records_with_records (const PlaitPortRecords *input,
                                                   PlaitSpool *spool,
                                                   PlaitResultState state,
                                                   const char *message);

PlaitPortRecords *plait_port_records_ref (PlaitPortRecords *records);
void plait_port_records_unref (PlaitPortRecords *records);

/* Whether it has records to show, or may get some. */
gboolean plait_port_records_is_sound (const PlaitPortRecords *records);

/* Whether they are of the same port of a node with the same id, in whatever previews. */
gboolean plait_port_records_is_same_port (const PlaitPortRecords *a, const PlaitPortRecords *b);

/* Whether they also get their records from the same results. */
gboolean plait_port_records_shares_spools (const PlaitPortRecords *a, const PlaitPortRecords *b);

/* Whether @later has the records of @earlier, and perhaps more after them. */
gboolean plait_port_records_continues (const PlaitPortRecords *later,
                                       const PlaitPortRecords *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPortRecords, plait_port_records_unref)
