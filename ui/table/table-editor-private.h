/* What the files of PlaitTableEditor share. */
#pragma once

#include "ui/table/forms.h"
#include "ui/table/table-editor.h"

struct _PlaitTableEditor
{
  GObject parent_instance;

  PlaitRecordsView *view;
  PlaitGrid *grid; /* It belongs to the view. */
  PlaitDocument *document;
  GSimpleActionGroup *actions;

  /* What the actions are about. The listing is NULL while the table cannot be edited. */
  PlaitListing *listing;
  GPtrArray *columns; /* As in recipes.h, except that it may be empty. It never changes. */

  /* While it is on offer: the pipeline with the last edit on a branch, and the node there. */
  PlaitPipeline *as_branch;
  char *branch_id;
  AdwToast *branch_offer; /* Weak. */

  GtkWidget *form; /* The last that was shown, or NULL. */
  guint dropping;
  GCancellable *trying_kind;
  PlaitKindQuestion question; /* What is being tried. It is stopped if other columns are chosen. */
};

/* table-editor.c. The first takes over @edit. */
void plait_table_editor_apply (PlaitTableEditor *self, PlaitTableEdit *edit);
void plait_table_editor_ask (PlaitTableEditor *self, const PlaitTableFormType *type, gpointer data);

/* The form points at @place in @widget, rather than at the heading of the cursor's column. */
void plait_table_editor_ask_at (PlaitTableEditor *self,
                                const PlaitTableFormType *type,
                                gpointer data,
                                GtkWidget *widget,
                                GdkRectangle place);

/* kind-actions.c. The second takes over an @edit that goes by the days of any dates, and so asks to
 * make dates of those that are text. */
void plait_table_editor_change_kind (PlaitTableEditor *self, PlaitColumnKind kind);
void plait_table_editor_apply_to_dates (PlaitTableEditor *self, PlaitTableEdit *edit);
void plait_table_editor_stop_trial (PlaitTableEditor *self);

/* table-actions.c */
void plait_table_editor_add_actions (PlaitTableEditor *self);
void plait_table_editor_update_actions (PlaitTableEditor *self);
