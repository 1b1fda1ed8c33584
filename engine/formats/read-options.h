/* How to read one file: a source's settings, as the readers need them. */
#pragma once

#include "engine/formats/format.h"
#include "engine/record/path.h"

/* It owns all that it points to. What is not set is 0 or NULL. */
typedef struct
{
  char *name; /* What messages and @file_field call the file; NULL for a source's own text. */
  gboolean is_one_of_many;
  PlaitFormat format;
  gboolean format_was_chosen; /* And not taken from the name. */
  char *encoding;
  char *file_field;
  gsize read_size;      /* The most to read at once; 0 for as much as is quickest. */
  gboolean notes_lines; /* Parsed chunks say where each record starts. */

  PlaitPath *records;
  char *key_field;

  char separator;
  char decimal_mark;
  gboolean header;
  guint64 header_row;
  char *sheet;
  GPtrArray *numbers; /* Of PlaitPath. */
  GStrv null_values;
  gboolean protect_formulas;
} PlaitReadOptions;

void plait_read_options_clear (PlaitReadOptions *options);
