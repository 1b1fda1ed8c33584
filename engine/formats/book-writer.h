/* What the writer of a workbook does besides writing rows. A workbook is a zip archive of parts:
 * one for each sheet, and others that describe them all.
 *
 * A writer first surveys all of its records. It may then write any number of sheets, in any number
 * of workbooks, which all show a column in the same way. */
#pragma once

#include "engine/formats/writer.h"

/* A sheet that is to be written. It owns nothing. */
typedef struct
{
  const char *name;
  PlaitWriter *writer;
  guint64 n_records;
} PlaitSheetPlan;

typedef void (*PlaitAddPartFunc) (const char *name, PlaitSpan content, gpointer data);

struct _PlaitBookWriterType
{
  /* Looks at each record that plait_writer_next() gives, and fails for one that cannot be written.
   * It runs on any thread. What it returns is given to @add_survey, and then to g_free(). */
  gpointer (*survey) (const PlaitWriter *writer, PlaitWriting *out, GError **error);
  void (*add_survey) (PlaitWriter *writer, gconstpointer survey);

  /* Fails if no sheet can have so many rows. */
  gboolean (*check_row_count) (guint64 count, GError **error);

  /* Gives @add each part but the sheets' own, and readies their writers for this workbook. */
  void (*begin_book) (const PlaitSheetPlan *sheets,
                      guint n_sheets,
                      PlaitAddPartFunc add,
                      gpointer data);

  /* Writes what comes before the records of the sheet at @index. Returns the name of its part,
   * which the caller frees. */
  char *(*begin_sheet) (const PlaitSheetPlan *sheet, guint index, GString *out);
};

/* The settings of a sink that writes a workbook. */
extern const PlaitSetting plait_book_write_settings[];

/* Surveys all of @out's batch. The caller frees the result, which is NULL after an error. */
gpointer plait_writer_survey (const PlaitWriter *writer, PlaitWriting *out, GError **error);
