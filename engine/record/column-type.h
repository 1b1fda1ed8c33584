/* What a column holds, beyond what its values say for themselves. A type is a plain value that owns
 * nothing, and one that is all zeros says nothing. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_COLUMN_UNKNOWN, /* The values say what they are, as in JSON. */
  PLAIT_COLUMN_UNTYPED, /* Text from a file that has no kinds, such as CSV. */
  PLAIT_COLUMN_TEXT,    /* Declared to be text, so never read as a number or a date. */
  PLAIT_COLUMN_NUMBER,
  PLAIT_COLUMN_DATE,
  PLAIT_COLUMN_BOOLEAN,
} PlaitColumnKind;

typedef struct
{
  /* A workbook's column may also hold stray values of other kinds. */
  PlaitColumnKind kind;
  gboolean has_stray_text; /* Some are known to be text; all are, if the kind is unknown. */
  gboolean is_rounded;     /* Its numbers come of a division, so their last digits mean nothing. */
  gboolean is_quoted;      /* Its numbers and booleans may stand as text, spelled as in JSON. */

  /* A display format in Excel's notation, or NULL. One that is read from columns is interned. */
  const char *format;

  /* How its text spells numbers: see spelled-number.h. */
  char decimal_mark; /* The '.' or ',' that was chosen, or 0. */
  char separator;    /* The ',' or ';' between its file's cells, or 0 for any other. */
  gboolean is_mixed; /* Its sources differ in this, so it is read as between semicolons. */
} PlaitColumnType;

#define PLAIT_GENERAL_FORMAT "General"

#define PLAIT_UNKNOWN_TYPE ((PlaitColumnType){ .kind = PLAIT_COLUMN_UNKNOWN })

/* Whether its values are no longer text as a file spelled it. */
static inline gboolean
plait_column_type_is_parsed (PlaitColumnType type)
{
  return type.kind > PLAIT_COLUMN_TEXT && !type.has_stray_text && !type.is_quoted;
}

/* Whether a number whose one @mark stands where either decimals or thousands could start, as in
 * 1.200 or 1,200, could be both in a column of @type. */
static inline gboolean
plait_column_type_doubts (const PlaitColumnType *type, char mark)
{
  return type->decimal_mark == 0 && (mark == '.' ? type->separator == ';' : type->separator != ',');
}

/* For values about which nothing is known, and for those that may be spelled in any way. */
#define PLAIT_UNKNOWN_LEAF "\"----\""
#define PLAIT_MIXED_LEAF "\"-?;-\""

/* Appends the JSON text that stands for @type in a shape (types.h). */
void plait_column_type_append (PlaitColumnType type, GString *out);

/* The reverse. Any other value of a shape, or an absent one, is the unknown type. */
PlaitColumnType plait_column_type_parse (PlaitSpan leaf);

/* The type of text that is made from a value of @type. It spells numbers as that does, and one made
 * from a number is plain. */
PlaitColumnType plait_column_type_of_edited (PlaitColumnType type);

/* The same for text that has only lost spaces, and so still stands for what it did. */
PlaitColumnType plait_column_type_of_trimmed (PlaitColumnType type);

/* The type of a column that has values of both. It claims only what is true of all of them. */
PlaitColumnType plait_column_type_merge (PlaitColumnType a, PlaitColumnType b);
