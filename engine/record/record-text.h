/* A record as one line for people to read. The caller frees each result. */
#pragma once

#include "engine/base/span.h"

/* As "id: 7 · name: Holm · address.city: Oslo", escaped and cut to @max_characters. */
char *plait_record_to_line (PlaitSpan record, gsize max_characters);

/* For a message, where it is such a line in the editor and JSON elsewhere. */
char *plait_record_mention (PlaitSpan record);
