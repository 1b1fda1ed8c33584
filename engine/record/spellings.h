/* Field names that differ in letter case alone, as "PIN" and "pin" do. Names are plain UTF-8. */
#pragma once

#include "engine/base/span.h"

gboolean plait_equal_but_for_case (PlaitSpan a, PlaitSpan b);

/* Returns the bytes that all spellings of @name share, in @scratch, which must not hold @name. */
PlaitSpan plait_fold_name (PlaitSpan name, GString *scratch);

/* A set of names, which keeps its own copies. */
typedef struct _PlaitSpellings PlaitSpellings;

PlaitSpellings *plait_spellings_new (void);
void plait_spellings_free (PlaitSpellings *spellings);

void plait_spellings_add (PlaitSpellings *spellings, PlaitSpan name);
void plait_spellings_add_members (PlaitSpellings *spellings, PlaitSpan object);

/* Whether it has @name in another letter case; and whether it has any name in two. */
gboolean plait_spellings_has_other (PlaitSpellings *spellings, PlaitSpan name);
gboolean plait_spellings_differ (const PlaitSpellings *spellings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSpellings, plait_spellings_free)
