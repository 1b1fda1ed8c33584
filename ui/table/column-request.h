/* The input of a background task that reads some columns. It owns all that it points to. */
#pragma once

#include "engine/inspect/listing.h"

typedef struct
{
  PlaitListing *listing;
  GArray *numbers; /* Of guint. */

  /* Whatever else the task needs. */
  char *search;
  PlaitColumnKind kind;
  GPtrArray *tables; /* Of PlaitPortRecords. */
} PlaitColumnRequest;

/* @columns is an array of @listing's PlaitColumns. */
PlaitColumnRequest *plait_column_request_new (PlaitListing *listing, const GPtrArray *columns);
void plait_column_request_free (PlaitColumnRequest *request);
