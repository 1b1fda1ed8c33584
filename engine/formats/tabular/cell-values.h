/* What the cells under a header become, and the types that its columns therefore have. */
#pragma once

#include "engine/formats/tabular/cell-rows.h"
#include "engine/formats/tabular/header.h"

/* Gives each column its rule from the settings, once the columns are named. A name that the table
 * lacks is an error about @line, or a warning where the table is one of many. */
gboolean
plait_header_apply_rules (PlaitHeader *header, PlaitReader *reader, guint64 line, GError **error);

/* What the reader found out about the column, overridden by the settings. */
PlaitColumnType plait_header_get_type (const PlaitHeader *header, guint column);

/* Whether a cell that holds the plain @text is one of "null_values". */
gboolean plait_header_is_null (const PlaitHeader *header, PlaitSpan text);

/* Appends the value of a cell of @type that holds the plain @text. If it is not what its column
 * should hold, appends nothing and returns FALSE. @column may be past the header's last. */
gboolean plait_header_append_cell (const PlaitHeader *header,
                                   guint column,
                                   PlaitCellType type,
                                   PlaitSpan text,
                                   GString *out);

/* Fails once the cells so far have put both the day and the month first in one column. Jobs read
 * them in any order, so no one record can be blamed. */
gboolean plait_cell_settings_check_dates (const PlaitCellSettings *settings,
                                          const PlaitReader *reader,
                                          GError **error);

/* Returns the sentences for such a cell, for the caller to free. */
char *plait_header_describe_bad_cell (const PlaitHeader *header, guint column, PlaitSpan text);

/* The clue to that, or NULL, for the caller to free. */
char *plait_header_make_clue (const PlaitHeader *header, guint column, PlaitSpan text);
