/* The encoded key of every row of a batch, made on a worker and looked up all at once. */
#pragma once

#include "engine/record/batch.h"
#include "engine/record/key.h"

typedef struct
{
  PlaitSpan *keys; /* One for each row; absent where it is blank. They point into @bytes. */
  GString *bytes;
} PlaitRowKeys;

/* With no @paths, every row has the same key. */
PlaitRowKeys *
plait_row_keys_new (const PlaitBatch *rows, const GPtrArray *paths, PlaitKeyRules rules);
void plait_row_keys_free (PlaitRowKeys *keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRowKeys, plait_row_keys_free)
