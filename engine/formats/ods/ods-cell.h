/* The value of one cell, from its attributes or else from the text that it shows. */
#pragma once

#include "engine/formats/ods/ods-styles.h"
#include "engine/formats/tabular/cell-rows.h"

/* It is used again for each cell. */
typedef struct
{
  PlaitCellType type;
  const char *format;
  GString *value;     /* Empty for an empty cell. */
  gboolean has_value; /* Its attributes gave one, so its text does not count. */
  gboolean is_formula;
  gboolean may_be_boolean;
  guint n_paragraphs;
} PlaitOdsCell;

/* @format is that of its style, or NULL. */
void plait_ods_cell_start (PlaitOdsCell *cell,
                           const PlaitXmlElement *element,
                           const PlaitOdsFormat *format);
void plait_ods_cell_start_paragraph (PlaitOdsCell *cell);
void plait_ods_cell_add_text (PlaitOdsCell *cell, PlaitSpan text);

/* Whether it is a formula that has no saved result. */
gboolean plait_ods_cell_is_uncalculated (const PlaitOdsCell *cell);
