/* A feed is what one port of a node carries in a preview, as it stood when the feed was made.
 * Feeds are immutable and reference-counted. Making one reads no data. */
#pragma once

#include "engine/preview/preview.h"

typedef struct
{
  PlaitNode *node;
  const PlaitPort *port; /* One of the node's. */
  gboolean is_input;
  char *folder;        /* The pipeline's. */
  PlaitBudget *budget; /* The preview's. */

  PlaitResultState state; /* That of the node, or for an input of the nodes that feed it. */
  char *message;          /* Why it is in a final state other than ready; else NULL. */
  char *cause;            /* The id of the node that the message is about. */
  PlaitProgress progress; /* That of the whole preview. */

  GPtrArray *spools;     /* One for each wire of an input, else at most one. */
  guint64 n_records;     /* In all of them. It is exact once the feed is ready. */
  PlaitColumns *columns; /* May be NULL. */

  GPtrArray *inputs; /* For an output, the feeds of the node's inputs; else empty. */
} PlaitFeed;

/* Returns an array that owns a feed for each of the node's inputs and then each of its outputs.
 * It is empty if @preview is NULL or has no such node. */
GPtrArray *plait_feed_list (PlaitPreview *preview, const char *id);

/* Returns a new feed of the same input that has the records of @spool in place of its own.
 * @message, which may be NULL, goes with @state. */
PlaitFeed *plait_feed_with_records (const PlaitFeed *input,
                                    PlaitSpool *spool,
                                    PlaitResultState state,
                                    const char *message);

PlaitFeed *plait_feed_ref (PlaitFeed *feed);
void plait_feed_unref (PlaitFeed *feed);

/* Whether it has records to show, or may come to. */
gboolean plait_feed_is_sound (const PlaitFeed *feed);

/* Whether they are of the same port of a node with the same id, in whatever previews. */
gboolean plait_feed_is_same_port (const PlaitFeed *a, const PlaitFeed *b);

/* Whether they also get their records from the same results. */
gboolean plait_feed_shares_spools (const PlaitFeed *a, const PlaitFeed *b);

/* Whether @later has the records of @earlier, and perhaps more after them. */
gboolean plait_feed_continues (const PlaitFeed *later, const PlaitFeed *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitFeed, plait_feed_unref)
