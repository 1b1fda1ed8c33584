/* Makes a list out of some rows of another, within the budget. It is for one thread. */
#pragma once

#include "engine/inspect/rows.h"

typedef struct _PlaitRowPicker PlaitRowPicker;

typedef enum
{
  PLAIT_PICK_IN_ORDER,

  /* The rows are copied, since reading spilled ones out of order would take a batch for each. */
  PLAIT_PICK_IN_ANY_ORDER,
} PlaitPickOrder;

/* @rows must outlive it. */
PlaitRowPicker *plait_row_picker_new (PlaitRows *rows, PlaitPickOrder order);
void plait_row_picker_free (PlaitRowPicker *picker);

gboolean plait_row_picker_add (PlaitRowPicker *picker, const PlaitRow *row, GError **error);

/* Returns those that were added, for the caller to unref. */
PlaitRows *plait_row_picker_finish (PlaitRowPicker *picker, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRowPicker, plait_row_picker_free)
