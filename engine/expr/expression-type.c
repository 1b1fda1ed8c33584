/* The types of an expression's fields, and of its result. */
#include "engine/expr/function.h"

/* Without @types, a field has the type that it was fitted with. */
static PlaitColumnType
find_type (const PlaitTermField *field, PlaitTypeIndex *types)
{
  return types != NULL ? plait_column_type_parse (plait_type_index_find (types, field->path))
                       : field->column.type;
}

/* Returns FALSE for a term that has no say in a type, such as a literal. */
static gboolean describe (const PlaitTerm *term, PlaitTypeIndex *types, PlaitTypedField *column);

/* Text that is made from a column spells numbers as that does. One made from a number is plain. */
static PlaitColumnType
as_edited (PlaitColumnType type)
{
  if (plait_column_type_is_parsed (type))
    return PLAIT_UNKNOWN_TYPE;

  return (PlaitColumnType){
    .kind = type.kind == PLAIT_COLUMN_TEXT ? PLAIT_COLUMN_TEXT : PLAIT_COLUMN_UNKNOWN,
    .decimal_mark = type.decimal_mark,
    .separator = type.separator,
    .is_mixed = type.is_mixed,
  };
}

static PlaitTypedField
describe_number (const PlaitTerm *term, PlaitTypeIndex *types)
{
  PlaitTypedField number = { .type.kind = PLAIT_COLUMN_NUMBER };

  for (guint i = 0; i < term->operands->len; i++)
    {
      const PlaitTerm *operand = plait_term_get_operand (term, i);
      PlaitTypedField own;

      number.type.is_rounded |= operand->joined_by == PLAIT_TOKEN_DIVIDE && i > 0;
      number.type.is_rounded |= describe (operand, types, &own) && own.type.is_rounded;
    }

  return number;
}

/* Whether @term is a literal that spells a number, which a column of @type would read otherwise. */
static gboolean
is_misread (const PlaitTerm *term, const PlaitColumnType *type)
{
  g_autoptr (GString) plain_digits = NULL;
  g_autoptr (GString) digits = NULL;
  PlaitNumber plain;
  PlaitNumber number;

  if (plait_json_kind (term->literal) != PLAIT_KIND_TEXT || type->kind == PLAIT_COLUMN_TEXT ||
      plait_value_read_number (term->literal, &plait_no_field.type, &plain_digits, &plain) !=
          PLAIT_SPELLS_ONE_NUMBER)
    return FALSE;

  return plait_value_read_number (term->literal, type, &digits, &number) !=
             PLAIT_SPELLS_ONE_NUMBER ||
         plait_number_compare (&plain, &number) != 0;
}

static void
add_operand (PlaitTypedField *column, const PlaitTypedField *operand)
{
  gboolean is_rounded = column->type.is_rounded || operand->type.is_rounded;

  column->name = column->name != NULL ? column->name : operand->name;
  column->type = plait_column_type_merge (column->type, operand->type);
  column->type.is_rounded = is_rounded;
}

/* For a call whose result is made of its operands from @first up to @end. */
static gboolean
describe_operands (const PlaitTerm *term,
                   guint first,
                   guint end,
                   PlaitTypeIndex *types,
                   PlaitTypedField *column)
{
  gboolean is_chosen = term->function->result >= PLAIT_RESULT_CHOSEN;
  gboolean has_type = FALSE;

  for (guint i = first; i < end; i++)
    {
      PlaitTypedField own;

      if (!describe (plait_term_get_operand (term, i), types, &own))
        continue;
      if (!is_chosen)
        own.type = as_edited (own.type);
      if (has_type)
        add_operand (column, &own);
      else
        *column = own;
      has_type = TRUE;
    }

  for (guint i = first; is_chosen && i < end; i++)
    if (is_misread (plait_term_get_operand (term, i), &column->type))
      add_operand (column, &plait_no_field);

  /* Text that is made from no field has a decimal point. */
  return has_type || !is_chosen;
}

static gboolean
describe_call (const PlaitTerm *term, PlaitTypeIndex *types, PlaitTypedField *column)
{
  if (term->respells)
    return TRUE;

  switch (term->function->result)
    {
    case PLAIT_RESULT_NEW:
      return FALSE;
    case PLAIT_RESULT_DATE:
      column->type.kind = PLAIT_COLUMN_DATE;
      return TRUE;
    case PLAIT_RESULT_NUMBER:
      *column = describe_number (term, types);
      return TRUE;
    case PLAIT_RESULT_EDITED:
      return describe_operands (term, 0, 1, types, column);
    case PLAIT_RESULT_CHOSEN_BY_FIRST:
      return describe_operands (term, 1, term->operands->len, types, column);
    default:
      return describe_operands (term, 0, term->operands->len, types, column);
    }
}

static gboolean
describe (const PlaitTerm *term, PlaitTypeIndex *types, PlaitTypedField *column)
{
  *column = plait_no_field;
  switch (term->kind)
    {
    case PLAIT_TERM_FIELD:
      *column = (PlaitTypedField){ term->field->text, find_type (term->field, types) };
      return TRUE;
    case PLAIT_TERM_CALL:
      return describe_call (term, types, column);
    case PLAIT_TERM_NEGATE: /* Of a literal, it is one too. */
      *column = describe_number (term, types);
      return plait_term_get_operand (term, 0)->kind != PLAIT_TERM_LITERAL;
    case PLAIT_TERM_ARITHMETIC:
      *column = describe_number (term, types);
      return TRUE;
    default:
      return FALSE;
    }
}

/* A value within an expression is read just as it would be from a field that was set to it. */
static void
fit_calls (PlaitTerm *term)
{
  for (guint i = 0; i < term->operands->len; i++)
    fit_calls (term->operands->pdata[i]);
  if (term->kind == PLAIT_TERM_CALL)
    describe (term, NULL, &term->column);
}

void
plait_expression_fit (PlaitExpression *expression, PlaitTypeIndex *types, gboolean in_b)
{
  for (guint i = 0; i < expression->fields->len; i++)
    {
      PlaitTermField *field = g_ptr_array_index (expression->fields, i);

      if (field->in_b == in_b)
        field->column.type = find_type (field, types);
    }

  fit_calls (expression->root);
}

const PlaitTypedField *
plait_expression_get_column (const PlaitExpression *expression)
{
  return plait_term_get_column (expression->root);
}

void
plait_expression_append_shape (const PlaitExpression *expression,
                               PlaitTypeIndex *types,
                               GString *out)
{
  PlaitTypedField column;

  if (expression->root->kind == PLAIT_TERM_FIELD)
    plait_shape_append_copy (out, plait_type_index_find (types, expression->root->field->path));
  else
    plait_column_type_append (
        describe (expression->root, types, &column) ? column.type : PLAIT_UNKNOWN_TYPE, out);
}
