/* The forms of the actions that ask something first. */
#pragma once

#include "engine/inspect/kind-readings.h"
#include "ui/table/form.h"

/* text-forms.c */
extern const PlaitTableFormType plait_rename_form;
extern const PlaitTableFormType plait_replace_form; /* Its data is a text to replace, or NULL. */
extern const PlaitTableFormType plait_split_text_form;

/* filter-form.c. Its data is the column's PlaitColumnSummary, or NULL. */
extern const PlaitTableFormType plait_filter_form;

/* kind-form.c. Its data is a PlaitKindQuestion. */
extern const PlaitTableFormType plait_kind_form;

typedef struct
{
  PlaitColumnKind kind;
  GPtrArray *readings; /* The form takes its own reference. */
  GPtrArray *columns;  /* Those that change. The same holds. */

  /* What the change is needed for, or NULL. The form takes it over, and gives it with the change as
   * its first step. */
  PlaitTableEdit *purpose;
} PlaitKindQuestion;

/* reshape-forms.c. Their data is the pipeline. */
extern const PlaitTableFormType plait_group_form;
extern const PlaitTableFormType plait_pivot_form;

/* merge-form.c. Its data is a PlaitMergeQuestion. */
extern const PlaitTableFormType plait_merge_form;

typedef struct
{
  const PlaitPipeline *pipeline;
  GPtrArray *tables; /* As in other-tables.h, and not empty. The form takes its own reference. */
} PlaitMergeQuestion;

/* output-form.c. It needs no columns, and its data is the pipeline. */
extern const PlaitTableFormType plait_output_form;
