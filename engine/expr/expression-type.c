/* The types of an expression's fields, and of its result. Each term is described once, from the
 * descriptions of its operands. */
#include "engine/expr/function.h"
#include "engine/expr/value-type.h"
#include "engine/record/build.h"

/* Past this, the shape of an object is not worth building: see plait_shape_append_copy(). */
#define MAX_SHAPE_BYTES (1 << 20)

typedef struct
{
  PlaitTypeIndex *types; /* NULL while fitting: fields have their own, and terms take theirs. */
  const PlaitValueType *it;
} Context;

static PlaitValueType
describe_kind (PlaitColumnKind kind)
{
  return (PlaitValueType){ .column.type.kind = kind, .has_say = TRUE };
}

static PlaitValueType
describe_object (const PlaitTerm *term, const PlaitValueType *operands)
{
  g_autoptr (GString) shape = g_string_new ("{");
  const char *name = NULL;

  for (guint i = 0; i < term->operands->len && shape->len < MAX_SHAPE_BYTES; i += 2)
    {
      plait_build_member (shape, plait_term_get_operand (term, i)->literal, PLAIT_SPAN (""));
      plait_value_type_append_shape (&operands[i + 1], shape);
      name = name != NULL ? name : operands[i + 1].column.name;
    }

  return plait_value_type_of_shape (name, plait_span_of_string (g_string_append_c (shape, '}')));
}

static PlaitValueType
describe_steps (const PlaitTerm *term, const PlaitValueType *start)
{
  g_auto (PlaitValueType) reached = plait_value_type_at_path (start, term->paths->pdata[0]);

  for (guint i = 1; i < term->paths->len; i++)
    {
      g_auto (PlaitValueType) items = plait_value_type_of_star (&reached);

      plait_value_type_clear (&reached);
      reached = plait_value_type_at_path (&items, term->paths->pdata[i]);
    }

  return term->paths->len > 1 ? plait_value_type_of_array (&reached)
                              : plait_value_type_copy (&reached);
}

static PlaitValueType
describe_number (const PlaitTerm *term, const PlaitValueType *operands)
{
  PlaitValueType number = describe_kind (PLAIT_COLUMN_NUMBER);

  number.column.type.is_rounded = term->divides;
  for (guint i = 0; i < term->operands->len; i++)
    {
      g_auto (PlaitValueType) items = plait_value_type_of_items (&operands[i]);

      number.column.type.is_rounded |=
          plait_term_get_operand (term, i)->joined_by == PLAIT_TOKEN_DIVIDE && i > 0;
      number.column.type.is_rounded |= items.has_say && items.column.type.is_rounded;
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

/* Whether the operand at @index may go into the result, as its text or as it is. */
static gboolean
is_ingredient (const PlaitTerm *term, PlaitResult result, guint index)
{
  if (result == PLAIT_RESULT_EDITED || result == PLAIT_RESULT_FIRST)
    return index == 0;
  if (result == PLAIT_RESULT_CHOSEN_BY_CONDITION)
    return index % 2 == 1 || index + 1 == term->operands->len;
  return TRUE;
}

static PlaitValueType
describe_made_of (const PlaitTerm *term, PlaitResult result, const PlaitValueType *operands)
{
  gboolean is_chosen = result != PLAIT_RESULT_EDITED && result != PLAIT_RESULT_JOINED;
  PlaitValueType made = { 0 };

  for (guint i = 0; i < term->operands->len; i++)
    {
      PlaitValueType own = operands[i];

      if (!own.has_say || !is_ingredient (term, result, i))
        continue;
      if (!is_chosen)
        own = (PlaitValueType){ { own.column.name, plait_column_type_of_edited (own.column.type) },
                                TRUE,
                                NULL };
      if (made.has_say)
        plait_value_type_merge (&made, &own);
      else
        made = plait_value_type_copy (&own);
    }

  for (guint i = 0; is_chosen && i < term->operands->len; i++)
    if (is_ingredient (term, result, i) &&
        is_misread (plait_term_get_operand (term, i), &made.column.type))
      plait_value_type_merge (&made, &(PlaitValueType){ 0 });

  /* Text that is made from no field has a decimal point. */
  made.has_say |= !is_chosen;
  return made;
}

static PlaitValueType
describe_array (const PlaitTerm *term, const PlaitValueType *operands)
{
  g_auto (PlaitValueType) items = describe_made_of (term, PLAIT_RESULT_CHOSEN, operands);

  return plait_value_type_of_array (&items);
}

static PlaitValueType
describe_trimmed (const PlaitValueType *operand)
{
  if (!operand->has_say)
    return describe_kind (PLAIT_COLUMN_UNKNOWN);
  return (PlaitValueType){
    { operand->column.name, plait_column_type_of_trimmed (operand->column.type) }, TRUE, NULL
  };
}

/* Its text is read back by the decimal mark that it was given. */
static PlaitValueType
describe_formatted (const PlaitTerm *term)
{
  PlaitValueType text = describe_kind (PLAIT_COLUMN_UNKNOWN);
  PlaitSpan mark = term->operands->len > 2 ? plait_term_get_literal (term, 2)
                                           : PLAIT_SPAN ("\".\"");

  if (plait_span_is_absent (mark))
    text.column.type = plait_column_type_parse (PLAIT_SPAN (PLAIT_MIXED_LEAF));
  else
    text.column.type.decimal_mark = mark.data[1];
  return text;
}

static PlaitValueType
describe_call (const PlaitTerm *term, const PlaitValueType *operands)
{
  switch (term->respells ? PLAIT_RESULT_UNKNOWN : term->function->result)
    {
    case PLAIT_RESULT_NEW:
      return (PlaitValueType){ 0 };
    case PLAIT_RESULT_UNKNOWN:
      return describe_kind (PLAIT_COLUMN_UNKNOWN);
    case PLAIT_RESULT_DATE:
      return describe_kind (PLAIT_COLUMN_DATE);
    case PLAIT_RESULT_NUMBER:
      return describe_number (term, operands);
    case PLAIT_RESULT_FORMATTED:
      return describe_formatted (term);
    case PLAIT_RESULT_TRIMMED:
      return describe_trimmed (&operands[0]);
    case PLAIT_RESULT_ITEM:
      return plait_value_type_of_items (&operands[0]);
    case PLAIT_RESULT_MAPPED:
      return plait_value_type_of_array (&operands[1]);
    default:
      return describe_made_of (term, term->function->result, operands);
    }
}

static PlaitValueType
describe_field (const PlaitTermField *field, PlaitTypeIndex *types)
{
  if (types != NULL)
    return plait_value_type_of_shape (field->text, plait_type_index_find (types, field->path));
  return (PlaitValueType){ field->column, TRUE, g_strdup (field->shape) };
}

static PlaitValueType
describe_term (const PlaitTerm *term, const PlaitValueType *operands, Context context)
{
  PlaitValueType number;

  switch (term->kind)
    {
    case PLAIT_TERM_FIELD:
      return describe_field (term->field, context.types);
    case PLAIT_TERM_IT:
      return plait_value_type_copy (context.it);
    case PLAIT_TERM_STEPS:
      return describe_steps (term, &operands[0]);
    case PLAIT_TERM_ARRAY:
      return describe_array (term, operands);
    case PLAIT_TERM_OBJECT:
      return describe_object (term, operands);
    case PLAIT_TERM_CALL:
      return describe_call (term, operands);
    case PLAIT_TERM_NEGATE: /* Of a literal, it is one too. */
      number = describe_number (term, operands);
      number.has_say = plait_term_get_operand (term, 0)->kind != PLAIT_TERM_LITERAL;
      return number;
    case PLAIT_TERM_ARITHMETIC:
      return describe_number (term, operands);
    default:
      return (PlaitValueType){ 0 };
    }
}

/* A value within an expression is read just as it would be from a field that was set to it. */
static void
fit_term (PlaitTerm *term, const PlaitValueType *description)
{
  g_auto (PlaitValueType) items = plait_value_type_of_items (description);

  term->column = description->column;
  term->items = items.column;
}

static PlaitValueType
describe (PlaitTerm *term, Context context)
{
  guint count = term->operands->len;
  g_autofree PlaitValueType *operands = g_new0 (PlaitValueType, count + 1);

  for (guint i = 0; i < count; i++)
    if (plait_term_is_loop_body (term, i))
      {
        g_auto (PlaitValueType) it = plait_value_type_of_items (&operands[0]);

        operands[i] = describe (term->operands->pdata[i], (Context){ context.types, &it });
      }
    else
      operands[i] = describe (term->operands->pdata[i], context);

  PlaitValueType description = describe_term (term, operands, context);

  if (context.types == NULL)
    fit_term (term, &description);
  for (guint i = 0; i < count; i++)
    plait_value_type_clear (&operands[i]);
  return description;
}

static PlaitValueType
describe_expression (const PlaitExpression *expression, PlaitTypeIndex *types)
{
  g_auto (PlaitValueType) it = plait_value_type_of_shape (
      "it", plait_span_of_text (expression->it_shape != NULL ? expression->it_shape
                                                             : PLAIT_UNKNOWN_LEAF));

  return describe (expression->root, (Context){ types, &it });
}

void
plait_expression_set_it_shape (PlaitExpression *expression, PlaitSpan shape)
{
  g_free (expression->it_shape);
  expression->it_shape = plait_span_dup (shape);
}

void
plait_expression_fit (PlaitExpression *expression, PlaitTypeIndex *types, gboolean in_b)
{
  for (guint i = 0; i < expression->fields->len; i++)
    {
      PlaitTermField *field = g_ptr_array_index (expression->fields, i);

      if (field->in_b != in_b)
        continue;

      PlaitValueType description =
          plait_value_type_of_shape (field->text, plait_type_index_find (types, field->path));

      g_free (field->shape);
      field->column = description.column;
      field->shape = description.shape;
    }

  g_free (describe_expression (expression, NULL).shape);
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
  if (expression->root->kind == PLAIT_TERM_FIELD)
    {
      plait_shape_append_copy (out, plait_type_index_find (types, expression->root->field->path));
      return;
    }

  g_auto (PlaitValueType) description = describe_expression (expression, types);

  plait_value_type_append_shape (&description, out);
}
