/* What the files that make up the canvas share. A point is one of the scene unless it is said to be
 * one of the widget. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/document/document-selection.h"
#include "ui/graph/change.h"
#include "ui/graph/connections.h"

/* Below this zoom text cannot be read, so cards are plain boxes and wires plain lines. */
#define PLAIT_DETAIL_ZOOM 0.35F

typedef enum
{
  PLAIT_DRAG_NONE,
  PLAIT_DRAG_PRESSED, /* The button is down, and the pointer has yet to move. */
  PLAIT_DRAG_PAN,
  PLAIT_DRAG_BAND,
  PLAIT_DRAG_MOVE,
  PLAIT_DRAG_WIRE,
} PlaitDragMode;

/* What lies under a point: at most one of these. */
typedef struct
{
  PlaitStub *stub;
  PlaitCard *card;
  PlaitLink *link;
} PlaitSpot;

/* It points into the scene, so a new scene ends it. */
typedef struct
{
  PlaitDragMode mode;
  PlaitSpot pressed;
  gboolean extends; /* Shift or Ctrl was held. */
  graphene_point_t start;
  graphene_point_t now;
  guint scroll_tick;

  GHashTable *kept_keys;  /* A band's: what was selected before it. */
  graphene_point_t moved; /* A move's: how far the selected cards are from their places. */
  PlaitLink *crossed;     /* The wire that a drop would insert the node into. */

  PlaitStub *anchor;  /* A wire's: the end that stays. */
  PlaitLink *lifted;  /* The wire that it replaces, if any. */
  GHashTable *barred; /* The cards that would close a cycle. */
  PlaitStub *goal;    /* The stub that a drop would take. */
} PlaitDrag;

/* What the open picker or prompt is for. It points into the scene too. */
typedef struct
{
  graphene_point_t place;
  PlaitStub *stub;    /* To be wired to the new node. */
  PlaitLink *link;    /* To be led through the new node. */
  gboolean is_fed;    /* The selected nodes are to be wired to the new one. */
  PlaitCard *card;    /* To be given the text. */
  GPtrArray *options; /* What each of the picker's rows stands for. */
  void (*picked) (PlaitCanvas *self, guint index);
} PlaitQuestion;

struct _PlaitCanvas
{
  GtkWidget parent_instance;

  PlaitDocument *document;
  PlaitScene *scene;
  GSimpleActionGroup *actions;

  GtkWidget *plane;   /* The cards' parent, which alone is moved and scaled. */
  GHashTable *views;  /* Each card's key to its widget. */
  GHashTable *traced; /* The cards and links on the path of the document's trace. */
  GtkWidget *menu;
  GtkWidget *picker;
  GtkWidget *prompt;

  graphene_point_t origin; /* Where the scene's origin is in the widget. */
  float zoom;
  float pinch_zoom; /* The zoom when two fingers came down. */
  gboolean fit_pending;
  gboolean is_first_fit; /* It is for a document that was just opened. */

  graphene_point_t pointer; /* In the widget. */
  gboolean has_pointer;
  gboolean space_held;
  PlaitSpot hovered;
  PlaitDrag drag;
  PlaitQuestion question;
};

/* canvas.c */
void plait_canvas_commit (PlaitCanvas *self, PlaitChange *change);
PlaitCard *plait_canvas_get_current_card (PlaitCanvas *self);
PlaitLink *plait_canvas_get_selected_link (PlaitCanvas *self);
gboolean plait_canvas_is_selected (PlaitCanvas *self, const PlaitCard *card);
GtkWidget *plait_canvas_get_view (PlaitCanvas *self, const PlaitCard *card);

/* canvas-view.c */
void plait_canvas_init_view (PlaitCanvas *self);
graphene_point_t plait_canvas_to_scene (PlaitCanvas *self, graphene_point_t in_widget);
graphene_point_t plait_canvas_to_widget (PlaitCanvas *self, graphene_point_t point);
graphene_rect_t plait_canvas_get_visible (PlaitCanvas *self);
void plait_canvas_reveal (PlaitCanvas *self, const PlaitCard *card);
void plait_canvas_fit_now (PlaitCanvas *self);

/* canvas-draw.c */
void plait_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* canvas-wires.c: wires are drawn in the widget's coordinates, and counts in the scene's. */
void plait_canvas_draw_wires (PlaitCanvas *self, GtkSnapshot *snapshot);
void plait_canvas_draw_counts (PlaitCanvas *self, GtkSnapshot *snapshot);

/* canvas-describe.c: the caller frees each text. */
char *plait_stubs_describe (const PlaitStub *from, const PlaitStub *to);
char *plait_link_describe (const PlaitLink *link);
void plait_canvas_describe_cards (PlaitCanvas *self);
gboolean plait_canvas_query_tooltip (GtkWidget *widget,
                                     int x,
                                     int y,
                                     gboolean by_keyboard,
                                     GtkTooltip *tooltip);

/* canvas-trace.c: with no trace, nothing is either on it or off it. */
void plait_canvas_follow_trace (PlaitCanvas *self);
gboolean plait_canvas_is_on_trace (PlaitCanvas *self, gconstpointer card_or_link);
gboolean plait_canvas_is_off_trace (PlaitCanvas *self, gconstpointer card_or_link);

/* canvas-pointer.c */
void plait_canvas_init_pointer (PlaitCanvas *self);
PlaitSpot plait_canvas_find_spot (PlaitCanvas *self, graphene_point_t point);
void plait_canvas_end_drag (PlaitCanvas *self);

/* canvas-move.c */
void plait_canvas_begin_band (PlaitCanvas *self);
void plait_canvas_update_band (PlaitCanvas *self);
graphene_rect_t plait_canvas_get_band (PlaitCanvas *self);
void plait_canvas_update_move (PlaitCanvas *self);
void plait_canvas_finish_move (PlaitCanvas *self);
void plait_canvas_shift_selection (PlaitCanvas *self, graphene_point_t distance);
void plait_canvas_place_selection (PlaitCanvas *self, PlaitChange *change);

/* canvas-wiring.c */
gboolean plait_canvas_begin_wire (PlaitCanvas *self);
void plait_canvas_update_wire (PlaitCanvas *self);
void plait_canvas_finish_wire (PlaitCanvas *self);
PlaitLink *plait_canvas_find_crossed (PlaitCanvas *self, graphene_point_t point);

/* canvas-place.c */
void plait_canvas_init_drop (PlaitCanvas *self);
graphene_point_t plait_canvas_find_room (PlaitCanvas *self, gboolean has_inputs);
graphene_point_t plait_card_get_work_point (graphene_point_t corner);
void plait_canvas_add_node (PlaitCanvas *self, const PlaitNodeType *type, const PlaitQuestion *how);

/* canvas-ask.c */
void plait_canvas_init_questions (PlaitCanvas *self);
void plait_canvas_ask_node (PlaitCanvas *self, PlaitQuestion how);
void plait_canvas_ask_connection (PlaitCanvas *self, PlaitCard *card);
void plait_canvas_ask_wire (PlaitCanvas *self, PlaitCard *card);
void plait_canvas_ask_text (PlaitCanvas *self, PlaitCard *card, graphene_point_t place);
void plait_canvas_show_menu (PlaitCanvas *self, graphene_point_t place);
void plait_canvas_drop_question (PlaitCanvas *self);

/* canvas-clipboard.c */
void plait_canvas_copy (PlaitCanvas *self);
void plait_canvas_paste (PlaitCanvas *self);
void plait_canvas_duplicate (PlaitCanvas *self);

/* canvas-actions.c */
void plait_canvas_init_actions (PlaitCanvas *self);
void plait_canvas_update_actions (PlaitCanvas *self);
void plait_canvas_class_add_shortcuts (GtkWidgetClass *klass);
graphene_point_t plait_canvas_get_work_place (PlaitCanvas *self);

/* canvas-keys.c */
void plait_canvas_init_keys (PlaitCanvas *self);
