/* Builds a zip archive in a spill file: write its entries one after another, pack them, and then
 * read the archive. The same entries always give the same bytes. One thread at a time may use it.
 */
#pragma once

#include "engine/base/span.h"
#include "engine/store/budget.h"

typedef struct _PlaitZipBuilder PlaitZipBuilder;

PlaitZipBuilder *plait_zip_builder_new (PlaitBudget *budget);
void plait_zip_builder_free (PlaitZipBuilder *builder);

/* Ends any entry before it. @name is copied. */
void plait_zip_builder_begin_entry (PlaitZipBuilder *builder, const char *name);
gboolean plait_zip_builder_write (PlaitZipBuilder *builder, PlaitSpan bytes, GError **error);

/* How many bytes the entries hold. */
guint64 plait_zip_builder_get_size (const PlaitZipBuilder *builder);

/* It takes a while, and gives up once g_cancellable_get_current() is cancelled. */
gboolean plait_zip_builder_pack (PlaitZipBuilder *builder, GError **error);

/* Sets @out to the next piece of the packed archive, which is empty at its end. */
gboolean plait_zip_builder_read (PlaitZipBuilder *builder, GString *out, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitZipBuilder, plait_zip_builder_free)
