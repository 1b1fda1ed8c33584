/* Which part of a scene a widget shows. A point is the scene's unless it is named @in_widget. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model.h"
#include "ui/graph/hit.h"

/* Below the first zoom a card's text cannot be read, so it is shown as in overview.h. Below the
 * second its stubs are too close together to point at. */
#define PLAIT_DETAIL_ZOOM 0.7F
#define PLAIT_STUB_ZOOM 0.35F

/* What fitting leaves free at the foot, where the zoom controls lie. */
#define PLAIT_VIEW_FOOT 28

typedef enum
{
  PLAIT_FIT_NONE,
  PLAIT_FIT_ALL,
  PLAIT_FIT_READABLE, /* All, or if that cannot be read, the current card or an example's note. */
} PlaitFit;

typedef struct
{
  /* These are read only. */
  graphene_point_t origin; /* Where the scene's origin is in the widget. */
  float zoom;              /* 1 is 100%. */

  /*< private >*/
  GtkWidget *widget;
  const PlaitCanvasModel *model;
  float pinch_zoom; /* The zoom when two fingers came down. */
  PlaitFit pending_fit;
} PlaitViewport;

/* It borrows both, and zooms when @widget is pinched. Free it with g_free(). */
PlaitViewport *plait_viewport_new (GtkWidget *widget, const PlaitCanvasModel *model);

/* Lays out and redraws the widget's @child, whose coordinates are the scene's. */
void plait_viewport_allocate (PlaitViewport *self, GtkWidget *child);

/* Makes @snapshot draw in the scene's coordinates, until gtk_snapshot_restore(). */
void plait_viewport_enter_scene (const PlaitViewport *self, GtkSnapshot *snapshot);

graphene_rect_t plait_viewport_get_visible (const PlaitViewport *self);
graphene_point_t plait_viewport_to_scene (const PlaitViewport *self, graphene_point_t in_widget);
graphene_point_t plait_viewport_to_widget (const PlaitViewport *self, graphene_point_t point);
PlaitSpot plait_viewport_find_spot (const PlaitViewport *self, graphene_point_t in_widget);

void plait_viewport_pan (PlaitViewport *self, double dx, double dy); /* In pixels. */
void plait_viewport_zoom_about (PlaitViewport *self, double zoom, graphene_point_t in_widget);
void plait_viewport_zoom_to (PlaitViewport *self, double zoom);
void plait_viewport_reveal (PlaitViewport *self, const PlaitCard *card);

/* Takes effect at the next layout, when the widget's size is known. */
void plait_viewport_fit (PlaitViewport *self, PlaitFit fit);
