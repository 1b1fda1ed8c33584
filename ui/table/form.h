/* A popover that asks what an action on the table needs. It is a column of controls over a button.
 *
 * It emits "apply" with a PlaitTableEdit, which it then frees, and closes. No text here is markup,
 * and each control that is returned belongs to the form. */
#pragma once

#include <gtk/gtk.h>

#include "ui/table/table-edit.h"

#define PLAIT_TYPE_TABLE_FORM (plait_table_form_get_type ())
G_DECLARE_FINAL_TYPE (PlaitTableForm, plait_table_form, PLAIT, TABLE_FORM, GtkPopover)

/* All of its members are required, but for @clear. */
typedef struct
{
  const char *verb; /* The label of its button, with a mnemonic, marked with N_(). */
  gsize state_size; /* The state starts as zeros. */

  /* Adds the controls, and returns the title for the form to free. */
  char *(*build) (PlaitTableForm *form, gpointer state);

  /* Returns the edit as the controls now stand, or NULL while there is none. It is called whenever
   * one of them changes, so it may also bring others up to date. */
  PlaitTableEdit *(*make_edit) (PlaitTableForm *form, gpointer state);
  void (*clear) (gpointer state);
} PlaitTableFormType;

/* It is floating, and holds references to @listing and to @columns, which is as in recipes.h. @data
 * is for @type, and need last only during the call. */
PlaitTableForm *plait_table_form_new (const PlaitTableFormType *type,
                                      PlaitListing *listing,
                                      GPtrArray *columns,
                                      gpointer data);

/* For a PlaitTableFormType. These belong to the form, and the data is NULL once it is built. */
PlaitListing *plait_table_form_get_listing (PlaitTableForm *self);
const GPtrArray *plait_table_form_get_columns (PlaitTableForm *self);
const PlaitColumn *plait_table_form_get_column (PlaitTableForm *self);
gpointer plait_table_form_get_data (PlaitTableForm *self);

/* Fills the one %s of @format with the names of its columns. The caller frees the result. */
char *plait_table_form_name_columns (PlaitTableForm *self, const char *format);

/* Takes over the floating @control, and gives it a @label beside it, unless that is NULL. */
gpointer plait_table_form_add (PlaitTableForm *self, const char *label, GtkWidget *control);

GtkEditable *plait_table_form_add_entry (PlaitTableForm *self,
                                         const char *label,
                                         const char *text,
                                         const char *placeholder);
GtkCheckButton *plait_table_form_add_flag (PlaitTableForm *self, const char *label, gboolean is_on);

GtkWidget *plait_table_form_add_search (PlaitTableForm *self, const char *name);

/* Takes over @items. */
GtkDropDown *
plait_table_form_add_choice (PlaitTableForm *self, const char *label, GtkStringList *items);

/* Shows or hides a control with its label. */
void plait_table_form_show_control (gpointer control, gboolean is_visible);

/* A line beside the button, which says what the edit will do or what is amiss. NULL empties it. */
void plait_table_form_say (PlaitTableForm *self, const char *text, gboolean is_fault);

/* Has the edit made again, after a change that none of the controls above has told of. */
void plait_table_form_update (PlaitTableForm *self);
