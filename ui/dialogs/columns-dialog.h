/* Shows the columns that a source's new file lacks, and lets the user say what each has become. */
#pragma once

#include <adwaita.h>

#include "engine/inspect/replacement.h"
#include "ui/document/document.h"

typedef enum
{
  PLAIT_MATCHES_ARE_KEPT,
  PLAIT_MATCHES_FOR_ONE_RUN,
} PlaitMatchesTerm;

typedef void (*PlaitColumnsMatched) (GtkWindow *parent, const PlaitReplacement *replacement);

/* It takes over @replacement, and sets its matches. @matched is called once it has closed,
 * unless the user cancels. */
void plait_show_columns_dialog (GtkWindow *parent,
                                PlaitDocument *document,
                                PlaitReplacement *replacement,
                                PlaitMatchesTerm term,
                                PlaitColumnsMatched matched);
