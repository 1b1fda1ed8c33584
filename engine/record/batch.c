#include "engine/record/batch.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/fetch.h"
#include "engine/base/ref-counting.h"

/* A note as it is kept: its message is an offset, so that the messages can move. Its clue, or
 * an empty text, follows the message. */
typedef struct
{
  guint64 origin;
  gsize message;
  guint32 reason;
  guint32 input;
} StoredNote;

static const struct
{
  const char *name;
  const char *label;
} reasons[] = {
  [PLAIT_REASON_NONE] = { "none", N_ ("None") },
  [PLAIT_REASON_NO_MATCH] = { "no_match", N_ ("No match") },
  [PLAIT_REASON_BLANK_KEY] = { "blank_key", N_ ("Blank key") },
  [PLAIT_REASON_UNPAIRED] = { "unpaired", N_ ("Unpaired") },
  [PLAIT_REASON_MISSING_FIELD] = { "missing_field", N_ ("Missing field") },
  [PLAIT_REASON_MALFORMED] = { "malformed", N_ ("Malformed") },
  [PLAIT_REASON_LATE] = { "late", N_ ("Late") },
  [PLAIT_REASON_EXPRESSION] = { "expression", N_ ("Expression") },
  [PLAIT_REASON_HANDLER] = { "handler", N_ ("Handler") },
  [PLAIT_REASON_INVALID] = { "invalid", N_ ("Invalid") },
};

const char *
plait_reason_get_name (PlaitReason reason)
{
  return reasons[reason].name;
}

const char *
plait_reason_get_label (PlaitReason reason)
{
  return _ (reasons[reason].label);
}

static void
clear_notes (GArray *notes, GString *messages)
{
  if (notes == NULL)
    return;

  g_array_unref (notes);
  g_string_free (messages, TRUE);
}

static void
batch_clear (gpointer data)
{
  PlaitBatch *batch = data;

  if (batch->whole != NULL)
    {
      plait_batch_unref (batch->whole);
      return;
    }

  if (batch->block != NULL)
    g_bytes_unref (batch->block);
  else
    g_free (batch->text);
  g_free (batch->starts);
  clear_notes (batch->notes, batch->messages);
}

PLAIT_DEFINE_REF_COUNTING (PlaitBatch, plait_batch, batch_clear)

PlaitNote
plait_note_of_error (PlaitReason reason, guint input, const GError *error)
{
  return (PlaitNote){ reason, input, 0, error->message, plait_error_get_clue (error) };
}

static PlaitNote
restore_note (const StoredNote *stored, const char *message)
{
  const char *clue = message + strlen (message) + 1;

  return (PlaitNote){ stored->reason, stored->input, stored->origin, message,
                      *clue != '\0' ? clue : NULL };
}

static void
append_texts (GString *out, const PlaitNote *note)
{
  g_string_append_c (g_string_append (out, note->message), '\0');
  g_string_append_c (g_string_append (out, note->clue != NULL ? note->clue : ""), '\0');
}

PlaitNote
plait_batch_get_note (const PlaitBatch *batch, guint index)
{
  if (batch->notes == NULL)
    return (PlaitNote){ .message = "" };

  gsize first = batch->whole != NULL ? (gsize) (batch->starts - batch->whole->starts) : 0;
  const StoredNote *note = &g_array_index (batch->notes, StoredNote, first + index);

  return restore_note (note, batch->messages->str + note->message);
}

PlaitBatch *
plait_batch_slice (PlaitBatch *batch, guint first, guint count)
{
  g_assert (count > 0 && first + count <= batch->n_records);

  if (count == batch->n_records)
    return plait_batch_ref (batch);

  PlaitBatch *slice = g_atomic_rc_box_new (PlaitBatch);

  *slice = *batch;
  slice->n_records = count;
  slice->starts += first;
  slice->whole = plait_batch_ref (batch->whole != NULL ? batch->whole : batch);
  return slice;
}

PlaitBatch *
plait_batch_copy_into (const PlaitBatch *batch, GBytes *block, gsize offset)
{
  PlaitSpan lines = plait_batch_get_lines (batch);
  PlaitBatch *copy = g_atomic_rc_box_new (PlaitBatch);

  g_assert (offset + lines.len <= g_bytes_get_size (block));

  *copy = (PlaitBatch){
    .n_records = batch->n_records,
    .text = (char *) g_bytes_get_data (block, NULL) + offset,
    .starts = g_new (gsize, batch->n_records + 1),
    .block = g_bytes_ref (block),
  };
  memcpy (copy->text, lines.data, lines.len);
  for (guint i = 0; i <= batch->n_records; i++)
    copy->starts[i] = batch->starts[i] - batch->starts[0];
  return copy;
}

gsize
plait_batch_get_size (const PlaitBatch *batch)
{
  gsize beside_each = sizeof (gsize);

  if (batch->notes != NULL)
    beside_each += sizeof (StoredNote) + batch->messages->len / batch->notes->len;
  return sizeof *batch + plait_batch_get_lines (batch).len + batch->n_records * beside_each;
}

/* The packed form is the size of the lines, the lines, and any notes with their messages. */
void
plait_batch_pack (const PlaitBatch *batch, GString *out)
{
  PlaitSpan lines = plait_batch_get_lines (batch);

  plait_append (out, (PlaitSpan){ (const char *) &lines.len, sizeof lines.len });
  plait_append (out, lines);

  for (guint i = 0; batch->notes != NULL && i < batch->n_records; i++)
    {
      PlaitNote note = plait_batch_get_note (batch, i);
      gsize size = strlen (note.message) + 1 + (note.clue != NULL ? strlen (note.clue) : 0) + 1;
      StoredNote stored = { note.origin, size, note.reason, note.input };

      plait_append (out, (PlaitSpan){ (const char *) &stored, sizeof stored });
      append_texts (out, &note);
    }
}

PlaitBatch *
plait_batch_unpack (PlaitSpan packed)
{
  PlaitSpan lines = { packed.data + sizeof lines.len, 0 };

  memcpy (&lines.len, packed.data, sizeof lines.len);

  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (lines.len);
  const char *notes = plait_span_end (lines);

  for (const char *at = lines.data; at < plait_span_end (lines);)
    {
      const char *line_end = memchr (at, '\n', (gsize) (plait_span_end (lines) - at));
      StoredNote stored;

      plait_batch_builder_add (builder, plait_span_between (at, line_end));
      at = line_end + 1;
      if (notes == plait_span_end (packed))
        continue;

      memcpy (&stored, notes, sizeof stored);
      notes += sizeof stored;

      PlaitNote note = restore_note (&stored, notes);

      plait_batch_builder_add_note (builder, &note);
      notes += stored.message;
    }

  return plait_batch_builder_finish (builder);
}

static void
builder_reset (PlaitBatchBuilder *builder, gsize expected_bytes)
{
  guint room = 4 + (guint) MIN (expected_bytes / 128, 4096);

  *builder = (PlaitBatchBuilder){
    .text = g_string_sized_new (expected_bytes),
    .starts = g_new (gsize, room + 1),
    .room = room,
    .maker = g_thread_self (),
  };
  plait_fetch_by_zeroing (builder->text->str, expected_bytes);
  builder->starts[0] = 0;
}

PlaitBatchBuilder *
plait_batch_builder_new (gsize expected_bytes)
{
  PlaitBatchBuilder *builder = g_new (PlaitBatchBuilder, 1);

  builder_reset (builder, expected_bytes);
  return builder;
}

void
plait_batch_builder_free (PlaitBatchBuilder *builder)
{
  if (builder == NULL)
    return;

  g_string_free (builder->text, TRUE);
  g_free (builder->starts);
  clear_notes (builder->notes, builder->messages);
  g_free (builder);
}

void
plait_batch_builder_end_record (PlaitBatchBuilder *builder)
{
  if (builder->n_records == builder->room)
    {
      builder->room *= 2;
      builder->starts = g_renew (gsize, builder->starts, builder->room + 1);
    }

  g_string_append_c (builder->text, '\n');
  builder->starts[++builder->n_records] = builder->text->len;
}

void
plait_batch_builder_add (PlaitBatchBuilder *builder, PlaitSpan record)
{
  plait_append (builder->text, record);
  plait_batch_builder_end_record (builder);
}

PlaitSpan
plait_batch_builder_get_unfinished (const PlaitBatchBuilder *builder)
{
  gsize start = builder->starts[builder->n_records];

  return (PlaitSpan){ builder->text->str + start, builder->text->len - start };
}

void
plait_batch_builder_cancel_record (PlaitBatchBuilder *builder)
{
  g_string_truncate (builder->text, builder->starts[builder->n_records]);
}

void
plait_batch_builder_add_note (PlaitBatchBuilder *builder, const PlaitNote *note)
{
  StoredNote stored = { note->origin, 0, note->reason, note->input };

  if (builder->notes == NULL)
    {
      /* A zeroed note then has the empty message. */
      builder->notes = g_array_new (FALSE, TRUE, sizeof (StoredNote));
      builder->messages = g_string_new_len ("\0", 2);
    }

  if (note->message[0] != '\0')
    {
      stored.message = builder->messages->len;
      append_texts (builder->messages, note);
    }

  g_array_set_size (builder->notes, builder->n_records);
  g_array_index (builder->notes, StoredNote, builder->n_records - 1) = stored;
}

PlaitBatch *
plait_batch_builder_finish (PlaitBatchBuilder *builder)
{
  if (builder->n_records == 0)
    return NULL;

  PlaitBatch *batch = g_atomic_rc_box_new (PlaitBatch);
  gsize size = builder->starts[builder->n_records];

  if (builder->notes != NULL)
    g_array_set_size (builder->notes, builder->n_records);

  /* A batch may be held for long, so it gives back the room that it did not need. */
  *batch = (PlaitBatch){
    .n_records = builder->n_records,
    .maker = builder->maker,
    .text = g_realloc (g_string_free (builder->text, FALSE), size),
    .starts = g_renew (gsize, builder->starts, builder->n_records + 1),
    .notes = builder->notes,
    .messages = builder->messages,
  };

  builder_reset (builder, 0);
  return batch;
}
