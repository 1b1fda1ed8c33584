/* Shows a table's watch the few rows of CSV that it must see, at next to no cost for the others. */
#pragma once

#include "engine/formats/csv/csv.h"

typedef struct
{
  const PlaitTableLayout *table;
  gboolean is_on;
  guint8 may_start_header[256]; /* By a row's first byte, past any quote. */
} PlaitCsvWatch;

void
plait_csv_watch_init (PlaitCsvWatch *watch, const PlaitTableLayout *table, PlaitCsvDialect dialect);

gboolean plait_csv_watch_look (const PlaitCsvWatch *watch,
                               PlaitChunk *chunk,
                               PlaitCsvCursor *cursor,
                               PlaitParsedChunk *parsed);

/* Call it at the start of each row of @chunk. If that is the header again, it drops the row, moves
 * @cursor past it and returns TRUE. */
static inline gboolean
plait_csv_watch_skips (const PlaitCsvWatch *watch,
                       PlaitChunk *chunk,
                       PlaitCsvCursor *cursor,
                       PlaitParsedChunk *parsed)
{
  return G_UNLIKELY (watch->may_start_header[(guchar) cursor->at[*cursor->at == '"']] ||
                     (plait_table_watch_is_alert (&parsed->watch) && watch->is_on)) &&
         plait_csv_watch_look (watch, chunk, cursor, parsed);
}
