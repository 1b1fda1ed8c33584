/* What the files of PlaitGrid share. */
#pragma once

#include "ui/preview/grid-layout.h"
#include "ui/preview/grid.h"

/* See plait_grid_keep_place(). */
typedef struct
{
  char *id; /* NULL if no place is kept. */
  char *name;
  guint column;
  double scroll;
} PlaitKeptPlace;

struct _PlaitGrid
{
  GtkWidget parent_instance;

  PlaitListing *wanted; /* The newest listing, of which there may be no page yet. */
  PlaitPage *page;
  GCancellable *fetching;
  PlaitTableSummary *summary;

  PlaitGridLayout layout;
  GtkAdjustment *adjustments[2]; /* By GtkOrientation. */
  PlaitSelection selection;
  GArray *chosen;
  PlaitKeptPlace kept;
  gboolean is_editable;

  GtkWidget *cursor; /* It has the focus, and tells a screen reader which cell it is on. */
  GtkWidget *menu;
  GtkWidget *heading_menu;

  int resized_column; /* During a drag of a header's edge; else -1. */
  int width_before_drag;
  int pressed_column; /* While a heading is held; else -1. */
  int drop_column;    /* The one that dragged headings would go before; else -1. */
};

/* grid.c */
guint64 plait_grid_get_n_lines (PlaitGrid *self);
double plait_grid_get_scroll (PlaitGrid *self, GtkOrientation orientation);
PlaitPageArea plait_grid_get_area_in_view (PlaitGrid *self);
GdkRectangle plait_grid_get_cell_bounds (PlaitGrid *self, guint64 line, guint column);
void plait_grid_fit_adjustments (PlaitGrid *self);
void plait_grid_follow_cursor (PlaitGrid *self);

/* grid-pages.c */
void plait_grid_fetch_if_needed (PlaitGrid *self);
void plait_grid_forget_place (PlaitGrid *self);

/* grid-headings.c */
gboolean plait_grid_is_chosen (PlaitGrid *self, guint column);
gboolean plait_grid_can_edit (PlaitGrid *self, guint column);
gboolean plait_grid_is_on_filter_button (PlaitGrid *self, guint column, double x);
void plait_grid_carry_chosen (PlaitGrid *self, const PlaitListing *before);
char *plait_grid_describe_heading (PlaitGrid *self, guint number, const char *separator);
void plait_grid_show_heading_menu (PlaitGrid *self, int x);
void plait_grid_press_heading (PlaitGrid *self, guint column, GdkModifierType held);
void plait_grid_drag_heading (PlaitGrid *self, double x);
void plait_grid_release_heading (PlaitGrid *self, double x);
gboolean plait_grid_take_heading_key (PlaitGrid *self, guint key, GdkModifierType held);

/* grid-paint.c */
PangoLayout *plait_grid_create_text_layout (PlaitGrid *self);
void plait_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* grid-input.c */
void plait_grid_add_controllers (PlaitGrid *self);
void plait_grid_describe_cursor (PlaitGrid *self);
