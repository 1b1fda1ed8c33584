/* Plain text as it is found in files: its encoding, and where in it something is. */
#pragma once

#include "engine/pipeline/setting.h"

/* For the read settings of a format that is text. */
extern const PlaitSetting plait_encoding_settings[];

typedef struct
{
  guint64 line;               /* From 1. */
  guint64 column;             /* From 1, in characters. */
  gboolean returns_end_lines; /* A carriage return ends a line even without a line feed. */
} PlaitPlace;

/* Moves @place past @text, which must not end between a return and its line feed. */
void plait_place_advance (PlaitPlace *place, PlaitSpan text);

/* The first byte that is not UTF-8, or NULL. A NUL is a character like any other. */
const char *plait_text_find_bad_byte (PlaitSpan text);

gboolean plait_text_equal_but_for_case (const char *a, const char *b);
