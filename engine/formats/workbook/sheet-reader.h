/* Reads the table on one sheet. It goes through the sheet from its top three times: to find the
 * header, to survey the columns, and to cut the chunks that jobs make into records. */
#pragma once

#include "engine/formats/reader-type.h"
#include "engine/formats/workbook/sheet-choice.h"
#include "engine/formats/workbook/workbook-settings.h"

typedef struct _PlaitSheetReader PlaitSheetReader;

/* What the jobs have met, for the warnings about a whole workbook. */
typedef struct
{
  guint64 n_hidden;
  guint64 n_uncalculated;
} PlaitSheetTally;

/* The arguments must outlive it. Where the sheet @is_one_of_many, it may be empty. */
PlaitSheetReader *plait_sheet_reader_new (PlaitReader *reader,
                                          PlaitWorkbook *book,
                                          const PlaitSheetChoice *choice,
                                          const PlaitWorkbookSettings *settings,
                                          gboolean is_one_of_many,
                                          GError **error);
void plait_sheet_reader_free (PlaitSheetReader *self);

/* These do the work of a reader type's functions. */
PlaitCut plait_sheet_reader_cut (PlaitSheetReader *self, PlaitChunk **chunk, GError **error);
const char *plait_sheet_reader_parse (PlaitChunk *chunk, PlaitParsedChunk *parsed);
gboolean
plait_sheet_reader_collect (PlaitSheetReader *self, const PlaitTableWatch *watch, GError **error);
void plait_sheet_reader_stop (PlaitSheetReader *self);

/* Once every chunk is parsed, tells the reader what was skipped, and adds to @tally. */
void plait_sheet_reader_finish (PlaitSheetReader *self, PlaitSheetTally *tally);
