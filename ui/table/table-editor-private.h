/* What the files of PlaitTableEditor share. */
#pragma once

#include "ui/table/form.h"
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

  GtkWidget *form; /* The last that was shown, or NULL. */
  guint dropping;
  GCancellable *trying_kind;
  PlaitColumnKind kind;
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

/* table-actions.c */
void plait_table_editor_add_actions (PlaitTableEditor *self);
void plait_table_editor_update_actions (PlaitTableEditor *self);
