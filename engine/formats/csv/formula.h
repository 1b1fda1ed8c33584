/* The apostrophe that keeps a spreadsheet from running a cell of a CSV file as a formula. Reading
 * removes it from exactly the texts that writing adds it to, so every text comes back unchanged. */
#pragma once

#include "engine/base/span.h"

/* For the functions below. */
gboolean plait_is_formula_behind_apostrophes (PlaitSpan text);

/* Whether the plain @text would run as a formula, or would without the apostrophes that it starts
 * with. */
static inline gboolean
plait_formula_needs_protection (PlaitSpan text)
{
  switch (text.len > 0 ? text.data[0] : '\0')
    {
    case '=':
    case '@':
    case '+':
    case '-':
    case '\t':
    case '\r':
    case '\'':
      return plait_is_formula_behind_apostrophes (text);
    default:
      return FALSE;
    }
}

/* @cell without the apostrophe that protects it, if it has one. It need not be UTF-8. */
static inline PlaitSpan
plait_formula_unprotect (PlaitSpan cell)
{
  if (G_UNLIKELY (cell.len > 1 && cell.data[0] == '\'') &&
      plait_is_formula_behind_apostrophes (cell))
    return (PlaitSpan){ cell.data + 1, cell.len - 1 };
  return cell;
}
