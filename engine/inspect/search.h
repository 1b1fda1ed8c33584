/* Looks for text in the values of rows, in any letter case. A search is for one thread. */
#pragma once

#include "engine/inspect/column-list.h"

typedef struct _PlaitSearch PlaitSearch;

PlaitSearch *plait_search_new (const char *text);
void plait_search_free (PlaitSearch *search);

/* Whether the plain text of the JSON @value, which may be absent, contains the search text. */
gboolean plait_search_finds (PlaitSearch *search, PlaitSpan value);

/* Returns those of @rows in which some cell holds @text, for the caller to unref. */
PlaitRows *plait_search_rows (PlaitRows *rows,
                              PlaitColumnList *columns,
                              const char *text,
                              GCancellable *cancellable,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSearch, plait_search_free)
