/* Works a dialog through its controls' accessible names. JSON is written with single quotes. */
#pragma once

#include "ui/dialogs/dialogs.h"

typedef struct
{
  GtkWindow *parent;
  PlaitDocument *document;
  GtkWidget *dialog; /* NULL once it is finalized. */
} Fixture;

void fixture_clear (Fixture *fixture);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

/* Makes a document of a source "s" and @nodes. @members go before them, and end in a comma. */
void load (Fixture *fixture, const char *members, const char *nodes);
PlaitNode *get_node (Fixture *fixture, const char *id);

/* Finds the dialog that has just been shown. */
void watch_dialog (Fixture *fixture);

/* Loads @nodes, and opens the dialog of the node "n". */
void open_node (Fixture *fixture, const char *nodes);

/* Returns whether the dialog asked to discard its edits, which it then does. */
gboolean end_dialog (Fixture *fixture, const char *action);
void apply_and_expect (Fixture *fixture, const char *config);

/* The first visible widget in @widget that @matches, which is one of the next two; or NULL. */
gpointer
search (GtkWidget *widget, gboolean (*matches) (GtkWidget *, const char *), const char *text);
gboolean is_named (GtkWidget *widget, const char *name);
gboolean says (GtkWidget *widget, const char *text);

/* The control must be there. */
gpointer find (Fixture *fixture, const char *name);
void click (Fixture *fixture, const char *name);

void await_text (Fixture *fixture, const char *text);
