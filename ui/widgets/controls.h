/* Small widgets that the dialogs and the preview share. Each one returned is floating. No text here
 * is markup. */
#pragma once

#include <adwaita.h>

#include "engine/base/span.h"

/* The first widget of @type inside @widget, which owns it; or NULL. */
GtkWidget *plait_find_descendant (GtkWidget *widget, GType type);

/* Gives @widget its accessible name, and the button and the list inside it too. */
void plait_name_control (GtkWidget *widget, const char *name);

/* A row and a column of the widgets given, which end in NULL. */
#define plait_hbox_new(spacing, ...)                                                               \
  plait_box_new (GTK_ORIENTATION_HORIZONTAL, spacing, __VA_ARGS__)
#define plait_vbox_new(spacing, ...) plait_box_new (GTK_ORIENTATION_VERTICAL, spacing, __VA_ARGS__)
GtkWidget *plait_box_new (GtkOrientation orientation, int spacing, ...) G_GNUC_NULL_TERMINATED;

/* Text that wraps and starts at the leading edge. @style is a style class, or NULL. */
GtkWidget *plait_paragraph_new (const char *text, const char *style);

/* One line that ends in an ellipsis where it does not fit. */
GtkWidget *plait_line_new (const char *text, const char *style);

/* The same, taking the width that is left over and asking for none. */
GtkWidget *plait_filling_line_new (const char *text, const char *style);

/* A line with a smaller @explanation under it, which may be NULL. */
GtkWidget *plait_explained_label_new (const char *text, const char *explanation);

/* A rounded card whose children stand one under another, with lines between them. */
GtkWidget *plait_card_new (void);

/* A flat button that shows only @icon; @name is its tooltip and its accessible name. */
GtkWidget *plait_icon_button_new (const char *icon, const char *name);

/* A button with a plus sign and @label, whose accessible name is @name. */
GtkWidget *plait_add_button_new (const char *label, const char *name);

/* The same, opening @menu. */
GtkWidget *plait_add_menu_button_new (const char *label, const char *name, GMenuModel *menu);

/* An entry in which Enter applies the dialog, and spaces at either end can be seen. */
GtkWidget *plait_entry_new (const char *name);

/* These show the JSON @value as plain text, or nothing if it is absent. */
void plait_entry_show_value (GtkEditable *entry, PlaitSpan value);
void plait_text_buffer_show_value (GtkTextBuffer *buffer, PlaitSpan value);

/* What is typed, as JSON for the caller to free: a number if it reads as one, else a text, or NULL
 * for nothing. */
char *plait_entry_dup_number (GtkEditable *entry);

/* A drop-down list of @items, which it takes over. A long item does not widen it. */
GtkWidget *plait_drop_down_new (GtkStringList *items);

/* A row of controls that are drawn as one, starting with @first. */
GtkWidget *plait_linked_box_new (GtkWidget *first);

/* Adds an arrow after @entry, in the linked box that holds it. Alt+Down in the entry opens it too.
 * The button belongs to the box. */
GtkWidget *plait_entry_add_menu_button (GtkWidget *entry, const char *name);

/* Puts the chosen @text in @entry, and the cursor after it. */
void plait_entry_take_pick (GtkWidget *entry, const char *text);

/* What a popover shows of @child, which scrolls if it is taller than a small screen allows. */
GtkWidget *plait_popover_scroller_new (GtkWidget *child, int width);

/* Appends an item that shows @text as it is, underscores included. */
void
plait_menu_append_plain (GMenu *menu, const char *text, const char *action, const char *target);

/* Makes @keys, as GtkShortcutTrigger spells them, activate @action from within @widget. */
void plait_add_shortcut (GtkWidget *widget,
                         GtkPropagationPhase phase,
                         const char *keys,
                         const char *action);

/* Adds an action to the GActionMap @actions that calls @run with @owner, the parameter and the
 * action itself. @parameter_type may be NULL. */
void plait_add_action (gpointer actions,
                       const char *name,
                       const char *parameter_type,
                       GCallback run,
                       gpointer owner);

/* @name is a GSimpleAction in the GActionMap @actions. */
void plait_set_action_enabled (gpointer actions, const char *name, gboolean enabled);

void plait_set_style (GtkWidget *widget, const char *style, gboolean present);

/* Whether its divider has been dragged or placed. */
gboolean plait_paned_is_divided (GtkPaned *paned);

/* The whole text, for the caller to free. */
char *plait_text_buffer_dup_text (GtkTextBuffer *buffer);

/* For users' data, in which a hyphen at a line break would read as part of a value. */
void plait_buffer_forbid_hyphens (GtkTextBuffer *buffer);

/* For after a view's text is replaced. GTK may put this off until it draws the view, which is too
 * late for the layout of its scrollbar. */
void plait_text_view_measure (GtkTextView *view);

/* The same for a view that is typed in and has a scrollbar. Call it once. */
void plait_text_view_measure_edits (GtkTextView *view);
