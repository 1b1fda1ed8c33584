/* A batch is a run of records held as JSON Lines with an index. It is immutable and
 * reference-counted, so any number of wires and threads can share it. It is never empty. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_REASON_NONE,
  PLAIT_REASON_NO_MATCH,
  PLAIT_REASON_BLANK_KEY,
  PLAIT_REASON_UNPAIRED,
  PLAIT_REASON_MISSING_FIELD,
  PLAIT_REASON_MALFORMED,
  PLAIT_REASON_LATE,
  PLAIT_REASON_EXPRESSION,
  PLAIT_REASON_HANDLER,
  PLAIT_REASON_INVALID,
} PlaitReason;

/* A note on a record: why it failed, or where it came from. Only noted batches pay for it. */
typedef struct
{
  PlaitReason reason;
  guint input;         /* Which of the node's inputs the failed record came by. */
  guint64 origin;      /* Where it came from: its line in a source's file, or 0. */
  const char *message; /* Never NULL. It belongs to the batch. */
  const char *clue;    /* NULL, or one for that message: see clue.h. It belongs to the batch too. */
} PlaitNote;

/* The note of a record of @input that failed with @error, which must outlive it. */
PlaitNote plait_note_of_error (PlaitReason reason, guint input, const GError *error);

typedef struct _PlaitBatch PlaitBatch;
struct _PlaitBatch
{
  guint n_records;
  GThread *maker; /* The thread whose cache may still hold it. Compare it, never use it. */

  /*< private >*/
  char *text;
  gsize *starts;     /* Offsets into @text, and one more for its end. */
  GArray *notes;     /* NULL, or one for each record of the whole. */
  GString *messages; /* The notes' messages and clues, each ending in a NUL. */
  GBytes *block;     /* If set, it owns @text. */
  PlaitBatch *whole; /* In a slice, the batch that owns all of the above. */
};

PlaitBatch *plait_batch_ref (PlaitBatch *batch);
void plait_batch_unref (PlaitBatch *batch);

static inline PlaitSpan
plait_batch_get (const PlaitBatch *batch, guint index)
{
  return plait_span_between (batch->text + batch->starts[index],
                             batch->text + batch->starts[index + 1] - 1);
}

/* All of the records, each followed by a line feed. */
static inline PlaitSpan
plait_batch_get_lines (const PlaitBatch *batch)
{
  return plait_span_between (batch->text + batch->starts[0],
                             batch->text + batch->starts[batch->n_records]);
}

/* A record without a note gives PLAIT_REASON_NONE. */
PlaitNote plait_batch_get_note (const PlaitBatch *batch, guint index);

/* Returns a new reference to @count records from @first on, without copying them. */
PlaitBatch *plait_batch_slice (PlaitBatch *batch, guint first, guint count);

/* Returns a copy without notes, whose lines are written at @offset of @block. It keeps a reference
 * to the block, and nothing else may use those bytes. */
PlaitBatch *plait_batch_copy_into (const PlaitBatch *batch, GBytes *block, gsize offset);

/* About how much memory its records take. */
gsize plait_batch_get_size (const PlaitBatch *batch);

/* To bytes and back to a new batch, for this process's own temporary files. */
void plait_batch_pack (const PlaitBatch *batch, GString *out);
PlaitBatch *plait_batch_unpack (PlaitSpan packed);

/* The public name, such as "no_match", and a translated label. Both are static. */
const char *plait_reason_get_name (PlaitReason reason);
const char *plait_reason_get_label (PlaitReason reason);

typedef struct
{
  GString *text; /* Append one record's compact JSON here, then end the record. */
  guint n_records;

  /*< private >*/
  gsize *starts;
  guint room;
  GThread *maker;
  GArray *notes;
  GString *messages;
} PlaitBatchBuilder;

/* Room for @expected_bytes is made ready at once. More may be added. */
PlaitBatchBuilder *plait_batch_builder_new (gsize expected_bytes);
void plait_batch_builder_free (PlaitBatchBuilder *builder);

void plait_batch_builder_end_record (PlaitBatchBuilder *builder);
void plait_batch_builder_add (PlaitBatchBuilder *builder, PlaitSpan record);

/* One of the records that have ended. It is valid until more is appended. */
static inline PlaitSpan
plait_batch_builder_get (const PlaitBatchBuilder *builder, guint index)
{
  return plait_span_between (builder->text->str + builder->starts[index],
                             builder->text->str + builder->starts[index + 1] - 1);
}

/* What has been appended since the last record ended, and a way to discard it. */
PlaitSpan plait_batch_builder_get_unfinished (const PlaitBatchBuilder *builder);
void plait_batch_builder_cancel_record (PlaitBatchBuilder *builder);

/* Attaches a copy of @note to the record that ended last. */
void plait_batch_builder_add_note (PlaitBatchBuilder *builder, const PlaitNote *note);

/* Returns a new batch of the records so far, or NULL for none, and leaves the builder empty. */
PlaitBatch *plait_batch_builder_finish (PlaitBatchBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitBatch, plait_batch_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitBatchBuilder, plait_batch_builder_free)
