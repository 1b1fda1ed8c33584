/* A few rows from the top or the end of a table, with the shapes of their cells. */
#pragma once

#include "engine/formats/tabular/cell-shape.h"

typedef struct
{
  guint column;
  PlaitCellType type;
  PlaitShape shape;
  gboolean is_copy;
  PlaitSpan text; /* Without the spaces round it. */
} PlaitSampledCell;

typedef struct
{
  guint64 line;
  guint64 next_line; /* The one after it. */
  guint width;       /* With its empty cells; 0 in a sheet. */
  gboolean follows_gap;
  gboolean is_broken; /* By its quotes or its encoding, so that reading it must fail. */
  guint n_cells;      /* Those that hold more than spaces. */
  guint n_words;
  guint n_values;
  PlaitSampledCell *cells;
} PlaitSampledRow;

/* It owns all that it points to. */
typedef struct
{
  PlaitSampledRow *rows;
  guint n_rows;
  gboolean takes_copies; /* Of merged cells. Otherwise each is only where it starts. */

  /*< private >*/
  GStringChunk *texts;
} PlaitRowSample;

/* What some rows hold in one column. */
typedef struct
{
  guint counts[PLAIT_N_SHAPES];
  guint n_values;
  guint n_alone; /* Cells that are the only one in their row. */

  /* Of the cells that are words. */
  gsize longest;
  guint most_words;
  guint n_with_digits;
  guint n_punctuated;
} PlaitColumnSurvey;

/* How a row compares with what other rows hold in the same columns. */
typedef struct
{
  guint n_alike;    /* Values among values of their shape. */
  guint n_headings; /* Years and dates above amounts. */
  guint n_contrary; /* Words among values. */
} PlaitRowFit;

PlaitRowSample *plait_row_sample_new (void);
void plait_row_sample_free (PlaitRowSample *sample);

/* Copies the row at @index, unless it holds only spaces. */
void plait_row_sample_add (PlaitRowSample *sample, const PlaitCellRows *rows, guint index);

/* NULL if that cell is empty. */
const PlaitSampledCell *plait_sampled_row_find (const PlaitSampledRow *row, guint column);

/* How many columns it takes to hold the row's cells. */
guint plait_sampled_row_get_reach (const PlaitSampledRow *row);

/* Whether it is a label with a colon, and its value. */
gboolean plait_sampled_row_is_label (const PlaitSampledRow *row);

/* Whether it is a line drawn with dashes, stars or the like. */
gboolean plait_sampled_row_is_rule (const PlaitSampledRow *row);

/* Whether they have the same texts in the same columns. */
gboolean plait_sampled_rows_equal (const PlaitSampledRow *a, const PlaitSampledRow *b);

/* Returns an array with a PlaitColumnSurvey for each column, for the caller to unref. */
GArray *plait_survey_rows (const PlaitSampledRow *rows, guint n_rows);
PlaitColumnSurvey plait_survey_get (const GArray *survey, guint column);

/* Without any fillers. */
static inline guint
plait_column_count_filled (PlaitColumnSurvey column)
{
  return column.n_values + column.counts[PLAIT_SHAPE_WORDS];
}

/* Whether most of its cells are numbers or dates. */
gboolean plait_column_has_values (PlaitColumnSurvey column);

PlaitRowFit plait_row_fit (const PlaitSampledRow *row, const GArray *survey);

/* How many of the rows under a row say what its columns hold. */
#define PLAIT_ROWS_BENEATH 24

/* The survey of those, for the caller to unref, and how @row fits it. It has @n_beneath. */
GArray *plait_survey_beneath (const PlaitSampledRow *row, guint n_beneath);
PlaitRowFit plait_row_fit_above (const PlaitSampledRow *row, guint n_beneath);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitRowSample, plait_row_sample_free)
