/* Goes through the XML of a workbook's styles, and then through that of its content. */
#pragma once

#include "engine/formats/ods/ods-rows.h"
#include "engine/formats/workbook/xml-part.h"

typedef struct _PlaitOdsContent PlaitOdsContent;

/* Its data is a PlaitOdsContent. */
extern const PlaitXmlHandler plait_ods_content_handler;

/* It lists the sheets and named areas in @book. Their cells may take @max_bytes in all. */
PlaitOdsContent *plait_ods_content_new (PlaitWorkbook *book, guint64 max_bytes);
void plait_ods_content_free (PlaitOdsContent *content);

/* Fails once a limit has been passed. */
gboolean plait_ods_content_check (const PlaitOdsContent *content, GError **error);

/* Call it once, after the last part. */
gboolean plait_ods_content_finish (PlaitOdsContent *content, GError **error);

const PlaitOdsRows *plait_ods_content_get_rows (const PlaitOdsContent *content, guint sheet);
