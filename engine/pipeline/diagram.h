/* A small picture of a choice, as data that the editor draws. The top left is at 0, 0. */
#pragma once

#define PLAIT_DIAGRAM_WIDTH 68
#define PLAIT_DIAGRAM_HEIGHT 38

/* The colours of the first three inputs, of what they have in common, and of anything else. */
typedef enum
{
  PLAIT_INK_A,
  PLAIT_INK_B,
  PLAIT_INK_C,
  PLAIT_INK_BOTH,
  PLAIT_INK_PLAIN,
} PlaitInk;

typedef enum
{
  PLAIT_FORM_END,
  PLAIT_FORM_BLOCK,   /* x, y, width, height */
  PLAIT_FORM_OUTLINE, /* The same, not filled. */
  PLAIT_FORM_LINE,    /* From x, y to x, y, level at both ends. */
  PLAIT_FORM_STROKE,  /* The same, straight. */
  PLAIT_FORM_DISC,    /* The circle of A or B in a Venn diagram. It has no numbers. */
  PLAIT_FORM_VENN,    /* The overlap of the two circles, and their edges. Nor has this. */
} PlaitForm;

typedef struct
{
  PlaitForm form;
  PlaitInk ink;
  double at[4];
} PlaitDiagramShape;

/* A diagram lists shapes from the back to the front, each as PLAIT_SHAPE (BLOCK, A, 2, 2, 9, 9). */
#define PLAIT_DIAGRAM(...) ((const PlaitDiagramShape[]){ __VA_ARGS__, { .form = PLAIT_FORM_END } })
/* clang-format off */
#define PLAIT_SHAPE(form, ink, ...) { PLAIT_FORM_##form, PLAIT_INK_##ink, { __VA_ARGS__ } }
/* clang-format on */
