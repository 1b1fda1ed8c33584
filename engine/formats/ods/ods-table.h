/* Reads the columns, rows and cells of one sheet after another. */
#pragma once

#include "engine/formats/ods/ods-cell.h"
#include "engine/formats/ods/ods-rows.h"

typedef struct _PlaitOdsTable PlaitOdsTable;

/* All the cells may take @max_bytes once they are repeated. @styles must outlive the result. */
PlaitOdsTable *plait_ods_table_new (PlaitOdsStyles *styles, guint64 max_bytes);
void plait_ods_table_free (PlaitOdsTable *table);

/* Starts a sheet whose cells go into @rows. */
void plait_ods_table_begin (PlaitOdsTable *table, PlaitOdsRows *rows);

/* For what stands inside the sheet. The first returns FALSE for an element that is to be passed
 * over, with all that it holds and its end. */
gboolean plait_ods_table_start (PlaitOdsTable *table, const PlaitXmlElement *element);
void plait_ods_table_end (PlaitOdsTable *table, const char *name);
void plait_ods_table_add_text (PlaitOdsTable *table, PlaitSpan text);

/* Fails once a limit has been passed. */
gboolean plait_ods_table_check (const PlaitOdsTable *table, GError **error);
