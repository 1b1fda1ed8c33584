/* How a column of a written workbook is shown, which follows from its type and all of its cells. */
#pragma once

#include "engine/formats/workbook/area.h"
#include "engine/formats/xlsx/written-cell.h"
#include "engine/record/names.h"

/* The styles of every workbook. One for each number format follows them. */
enum
{
  PLAIT_STYLE_PLAIN,
  PLAIT_STYLE_HEADER,
  PLAIT_STYLE_WRAPPED,
  PLAIT_N_FIXED_STYLES,
};

/* What some cells of a column hold. It starts as zeros, and its sets have a bit for each member. */
typedef struct
{
  guint kinds;
  guint kinds_of_texts; /* Those that JSON texts were taken for. */
  guint text_width;
  guint n_whole_digits;
  guint decimal_counts;
  gboolean has_point;
  gboolean has_comma;
  PlaitClockUnit unit;
} PlaitWrittenSurvey;

typedef struct
{
  PlaitColumnLetters letters;
  PlaitTextReading reading;
  guint width; /* In digits. */
  guint styles[PLAIT_N_WRITTEN_KINDS];
} PlaitWrittenColumn;

/* The column at @index, from 0. Until it is settled, it takes its texts for all that they may be.
 */
PlaitWrittenColumn plait_written_column_make (guint index, PlaitColumnType type);

/* @cell was read from the JSON @value. */
void plait_written_survey_add_cell (PlaitWrittenSurvey *survey,
                                    const PlaitWrittenCell *cell,
                                    PlaitSpan value);
void plait_written_survey_add (PlaitWrittenSurvey *survey, const PlaitWrittenSurvey *other);

/* Sets its reading, width and styles from the @survey of all its cells, and adds to a workbook's
 * number @formats. @name is absent if there is no header. It may be settled again. */
void plait_written_column_settle (PlaitWrittenColumn *column,
                                  PlaitSpan name,
                                  const PlaitWrittenSurvey *survey,
                                  PlaitNames *formats);

guint plait_written_column_get_style (const PlaitWrittenColumn *column,
                                      const PlaitWrittenCell *cell);
