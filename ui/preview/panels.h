/* The widgets that a node's type adds to its result, in the preview pane or in its dialog. They are
 * declared by a PlaitPanelsType, which is listed in ui/meson.build. Most node types have none.
 *
 * It emits "changed", without arguments, when the preview or the panels have something new to show,
 * and "edit" with a PlaitNodeEdit and its data when the user changes the node from a panel. For a
 * change that may reach other nodes, it emits "set" with a text for plait_pipeline_with_settings().
 */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/port-records.h"
#include "ui/document/previewer.h"

#define PLAIT_TYPE_PANELS (plait_panels_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPanels, plait_panels, PLAIT, PANELS, GObject)

typedef enum
{
  PLAIT_PANEL_BANNER,   /* Above the node's warnings. */
  PLAIT_PANEL_PAGE,     /* Above the records. */
  PLAIT_PANEL_HEADLINE, /* After the count. Only a dialog has this place and the next. */
  PLAIT_PANEL_TAB,      /* After the ports' tabs. */
  PLAIT_N_PANEL_PLACES,
} PlaitPanelPlace;

/* What is about to be shown. Panels may change the fields from @records on. */
typedef struct
{
  const GPtrArray *ports;    /* Of PlaitPortRecords. */
  const char *tab;           /* The one that was chosen, or NULL. */
  PlaitPortRecords *records; /* Borrowed; may be NULL. */
  gboolean hides_records;    /* A panel takes their place. */
  gboolean hides_warnings;   /* In a dialog, that panel needs their room too. */
  gboolean is_behind;        /* The panels' figures are out of date, and new ones are coming. */
  char *count;               /* Replaces a dialog's count of records. The dialog frees it. */
} PlaitShownResult;

/* Returns a new reference to a changed copy of @node. */
typedef PlaitNode *(*PlaitNodeEdit) (const PlaitNode *node, gconstpointer data);

/* Of its functions, only @init, @clear and @propose are required. */
typedef struct
{
  const char *node_type;
  gsize state_size; /* The state starts as zeros. */

  void (*init) (gpointer state, PlaitPanels *panels);
  void (*clear) (gpointer state);

  /* Called whenever the preview's results change. */
  void (*follow_preview) (gpointer state);

  /* Makes the widgets, and hands each to plait_panels_add(). */
  void (*build) (gpointer state, gboolean in_dialog);
  void (*update) (gpointer state, PlaitShownResult *shown);

  /* See plait_panels_make_suggestions() and plait_panels_propose(). */
  GtkWidget *(*make_suggestions) (gpointer state, const PlaitSetting *setting);
  void (*propose) (gpointer state);
  gboolean always_proposes; /* In every dialog, and not only that of a node that was just made. */

  /* Whether to ask before running @node, whose preview was stopped for putting out too much; the
   * question about @n_nodes such nodes; and what it says of each, marked with N_(). */
  gboolean (*asks_before_run) (const PlaitNode *node);
  const char *(*word_question) (guint n_nodes);
  const char *remark;
} PlaitPanelsType;

/* Ends in NULL. */
const PlaitPanelsType *const *plait_panels_types (void);

/* NULL if the type of @node has no panels, or @node is NULL. */
const PlaitPanelsType *plait_panels_type_for (const PlaitNode *node);

/* It holds a reference to @previewer, and follows the node @id in it. @id may be NULL. */
PlaitPanels *plait_panels_new (PlaitPreviewer *previewer, const char *id);

/* These belong to the panels. */
PlaitPreviewer *plait_panels_get_previewer (PlaitPanels *self);
const char *plait_panels_get_id (PlaitPanels *self);
gpointer plait_panels_get_state (PlaitPanels *self);

/* The node of the preview, unless a dialog has set the one that it is editing, which its preview
 * follows only after a pause. The panels hold a reference to that. */
PlaitNode *plait_panels_get_node (PlaitPanels *self);
void plait_panels_set_node (PlaitPanels *self, PlaitNode *node);

/* Each panel goes before the anchor of its place, a child of a box, until @self is freed. */
void plait_panels_attach (PlaitPanels *self, GtkWidget *const anchors[PLAIT_N_PANEL_PLACES]);
void plait_panels_update (PlaitPanels *self, PlaitShownResult *shown);

/* A floating widget for a field picker, visible while it has values for @setting; or NULL. */
GtkWidget *plait_panels_make_suggestions (PlaitPanels *self, const PlaitSetting *setting);

/* Emits "edit" with the best settings for a new node, if they are known yet. */
void plait_panels_propose (PlaitPanels *self);

/* For a PlaitPanelsType. It takes over the floating @panel, and returns it. */
gpointer plait_panels_add (PlaitPanels *self, PlaitPanelPlace place, GtkWidget *panel);
