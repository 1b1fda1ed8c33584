/* Exact distances between points (point.h), and the greatest that a join allows. */
#pragma once

#include "engine/expr/decimal.h"

typedef struct
{
  char *digits; /* A decimal number, in seconds if it has a unit; NULL for none. */
  gboolean has_unit;
} PlaitReach;

/* Reads "0.05" or "3d". Any other @text, or NULL, gives no digits. The caller frees them. */
PlaitReach plait_reach_parse (const char *text);

/* Scratch space, so each thread needs its own. Points are given by their digits. */
typedef struct
{
  /*< private >*/
  PlaitDecimal decimals[3];
  const PlaitReach *reach;
} PlaitRuler;

/* @reach must outlive it. */
void plait_ruler_init (PlaitRuler *ruler, const PlaitReach *reach);
void plait_ruler_clear (PlaitRuler *ruler);

/* Whether @high, which is not below @low, is within reach of it. */
gboolean plait_ruler_reaches (PlaitRuler *ruler, PlaitSpan low, PlaitSpan high);

/* Negative if @middle is nearer to @low than to @high, and 0 if it is as near. */
int plait_ruler_compare (PlaitRuler *ruler, PlaitSpan low, PlaitSpan middle, PlaitSpan high);

/* Appends @to less @from, as a JSON number. */
void plait_ruler_append (PlaitRuler *ruler, PlaitSpan from, PlaitSpan to, GString *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitRuler, plait_ruler_clear)
