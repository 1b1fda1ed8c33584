/* The types of an expression's fields, and of its result. Each term is described once, from the
 * descriptions of its operands. */
#include "engine/expr/function.h"
#include "engine/record/build.h"

/* Past this, the shape of an object is not worth building: see plait_shape_append_copy(). */
#define MAX_SHAPE_BYTES (1 << 20)

typedef struct
{
  PlaitTypedField column;
  gboolean has_say; /* A literal, for one, has no say in a type. */
  char *shape;      /* Of an array or an object, whose @column has no type. Otherwise NULL. */
} Description;

typedef struct
{
  PlaitTypeIndex *types; /* NULL while fitting: fields have their own, and terms take theirs. */
  const Description *it;
} Context;

static void
description_clear (gpointer data)
{
  g_free (((Description *) data)->shape);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Description, description_clear)

static Description
describe_kind (PlaitColumnKind kind)
{
  return (Description){ .column.type.kind = kind, .has_say = TRUE };
}

static Description
describe_shape (const char *name, PlaitSpan shape)
{
  g_autoptr (GString) copy = g_string_new (NULL);

  plait_shape_append_copy (copy, shape);
  shape = plait_span_of_string (copy);
  return (Description){
    .column = { name, plait_column_type_parse (shape) },
    .has_say = TRUE,
    .shape = plait_json_kind (shape) >= PLAIT_KIND_ARRAY ? plait_span_dup (shape) : NULL,
  };
}

static Description
copy_description (const Description *original)
{
  return (Description){ original->column, original->has_say, g_strdup (original->shape) };
}

static void
append_shape (const Description *description, GString *out)
{
  if (description->shape != NULL)
    g_string_append (out, description->shape);
  else
    plait_column_type_append (description->has_say ? description->column.type : PLAIT_UNKNOWN_TYPE,
                              out);
}

static PlaitTypes
as_types (const GString *shape)
{
  return plait_types_reshape (PLAIT_UNKNOWN_TYPES, plait_span_of_string (shape));
}

static void
merge (Description *both, const Description *other)
{
  const char *name = both->column.name != NULL ? both->column.name : other->column.name;

  if (both->shape == NULL && other->shape == NULL)
    {
      gboolean is_rounded = both->column.type.is_rounded || other->column.type.is_rounded;

      both->column = (PlaitTypedField){ name, plait_column_type_merge (both->column.type,
                                                                       other->column.type) };
      both->column.type.is_rounded = is_rounded;
      return;
    }

  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);
  g_autoptr (GString) merged = g_string_new (NULL);

  append_shape (both, first);
  append_shape (other, second);
  description_clear (both);
  *both = describe_shape (name,
                          plait_types_merge (as_types (first), as_types (second), merged).shape);
}

static Description
describe_items (const Description *array)
{
  if (array->shape == NULL || array->shape[0] != '[')
    return copy_description (array);
  return describe_shape (array->column.name,
                         plait_shape_get_element (plait_span_of_text (array->shape)));
}

/* What a "*" stands for, which in an object is any member's value. */
static Description
describe_star (const Description *container)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (container->shape));

  if (!iter.has_names || !plait_json_iter_next (&iter))
    return describe_items (container);

  Description any = describe_shape (container->column.name, iter.value);

  while (plait_json_iter_next (&iter))
    {
      g_auto (Description) member = describe_shape (NULL, iter.value);

      merge (&any, &member);
    }

  return any;
}

/* An array of literals has no more say than they do. */
static Description
describe_array_of (const Description *items)
{
  g_autoptr (GString) shape = g_string_new ("[");

  if (!items->has_say)
    return (Description){ 0 };

  append_shape (items, shape);
  return describe_shape (items->column.name, plait_span_of_string (g_string_append_c (shape, ']')));
}

static Description
describe_object (const PlaitTerm *term, const Description *operands)
{
  g_autoptr (GString) shape = g_string_new ("{");
  const char *name = NULL;

  for (guint i = 0; i < term->operands->len && shape->len < MAX_SHAPE_BYTES; i += 2)
    {
      plait_build_member (shape, plait_term_get_operand (term, i)->literal, PLAIT_SPAN (""));
      append_shape (&operands[i + 1], shape);
      name = name != NULL ? name : operands[i + 1].column.name;
    }

  return describe_shape (name, plait_span_of_string (g_string_append_c (shape, '}')));
}

static Description
describe_path (const Description *start, const PlaitPath *path)
{
  if (path == NULL)
    return copy_description (start);
  if (start->shape == NULL)
    return (Description){ { plait_path_get_last_name (path), start->column.type },
                          start->has_say,
                          NULL };

  g_autoptr (PlaitTypeIndex) index = plait_type_index_new (
      plait_types_reshape (PLAIT_UNKNOWN_TYPES, plait_span_of_text (start->shape)));

  return describe_shape (plait_path_get_last_name (path), plait_type_index_find (index, path));
}

static Description
describe_steps (const PlaitTerm *term, const Description *start)
{
  g_auto (Description) reached = describe_path (start, term->paths->pdata[0]);

  for (guint i = 1; i < term->paths->len; i++)
    {
      g_auto (Description) items = describe_star (&reached);

      description_clear (&reached);
      reached = describe_path (&items, term->paths->pdata[i]);
    }

  return term->paths->len > 1 ? describe_array_of (&reached) : copy_description (&reached);
}

static Description
describe_number (const PlaitTerm *term, const Description *operands)
{
  Description number = describe_kind (PLAIT_COLUMN_NUMBER);

  number.column.type.is_rounded = term->divides;
  for (guint i = 0; i < term->operands->len; i++)
    {
      g_auto (Description) items = describe_items (&operands[i]);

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

static Description
describe_made_of (const PlaitTerm *term, PlaitResult result, const Description *operands)
{
  gboolean is_chosen = result != PLAIT_RESULT_EDITED && result != PLAIT_RESULT_JOINED;
  Description made = { 0 };

  for (guint i = 0; i < term->operands->len; i++)
    {
      Description own = operands[i];

      if (!own.has_say || !is_ingredient (term, result, i))
        continue;
      if (!is_chosen)
        own = (Description){ { own.column.name, plait_column_type_of_edited (own.column.type) },
                             TRUE,
                             NULL };
      if (made.has_say)
        merge (&made, &own);
      else
        made = copy_description (&own);
    }

  for (guint i = 0; is_chosen && i < term->operands->len; i++)
    if (is_ingredient (term, result, i) &&
        is_misread (plait_term_get_operand (term, i), &made.column.type))
      merge (&made, &(Description){ 0 });

  /* Text that is made from no field has a decimal point. */
  made.has_say |= !is_chosen;
  return made;
}

static Description
describe_array (const PlaitTerm *term, const Description *operands)
{
  g_auto (Description) items = describe_made_of (term, PLAIT_RESULT_CHOSEN, operands);

  return describe_array_of (&items);
}

/* Its text is read back by the decimal mark that it was given. */
static Description
describe_formatted (const PlaitTerm *term)
{
  Description text = describe_kind (PLAIT_COLUMN_UNKNOWN);
  PlaitSpan mark = term->operands->len > 2 ? plait_term_get_literal (term, 2)
                                           : PLAIT_SPAN ("\".\"");

  if (plait_span_is_absent (mark))
    text.column.type = plait_column_type_parse (PLAIT_SPAN (PLAIT_MIXED_LEAF));
  else
    text.column.type.decimal_mark = mark.data[1];
  return text;
}

static Description
describe_call (const PlaitTerm *term, const Description *operands)
{
  switch (term->respells ? PLAIT_RESULT_UNKNOWN : term->function->result)
    {
    case PLAIT_RESULT_NEW:
      return (Description){ 0 };
    case PLAIT_RESULT_UNKNOWN:
      return describe_kind (PLAIT_COLUMN_UNKNOWN);
    case PLAIT_RESULT_DATE:
      return describe_kind (PLAIT_COLUMN_DATE);
    case PLAIT_RESULT_NUMBER:
      return describe_number (term, operands);
    case PLAIT_RESULT_FORMATTED:
      return describe_formatted (term);
    case PLAIT_RESULT_ITEM:
      return describe_items (&operands[0]);
    case PLAIT_RESULT_MAPPED:
      return describe_array_of (&operands[1]);
    default:
      return describe_made_of (term, term->function->result, operands);
    }
}

static Description
describe_field (const PlaitTermField *field, PlaitTypeIndex *types)
{
  if (types != NULL)
    return describe_shape (field->text, plait_type_index_find (types, field->path));
  return (Description){ field->column, TRUE, g_strdup (field->shape) };
}

static Description
describe_term (const PlaitTerm *term, const Description *operands, Context context)
{
  Description number;

  switch (term->kind)
    {
    case PLAIT_TERM_FIELD:
      return describe_field (term->field, context.types);
    case PLAIT_TERM_IT:
      return copy_description (context.it);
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
      return (Description){ 0 };
    }
}

/* A value within an expression is read just as it would be from a field that was set to it. */
static void
fit_term (PlaitTerm *term, const Description *description)
{
  g_auto (Description) items = describe_items (description);

  term->column = description->column;
  term->items = items.column;
}

static Description
describe (PlaitTerm *term, Context context)
{
  guint count = term->operands->len;
  g_autofree Description *operands = g_new0 (Description, count + 1);

  for (guint i = 0; i < count; i++)
    if (plait_term_is_loop_body (term, i))
      {
        g_auto (Description) it = describe_items (&operands[0]);

        operands[i] = describe (term->operands->pdata[i], (Context){ context.types, &it });
      }
    else
      operands[i] = describe (term->operands->pdata[i], context);

  Description description = describe_term (term, operands, context);

  if (context.types == NULL)
    fit_term (term, &description);
  for (guint i = 0; i < count; i++)
    description_clear (&operands[i]);
  return description;
}

static Description
describe_expression (const PlaitExpression *expression, PlaitTypeIndex *types)
{
  g_auto (Description) it = describe_shape ("it", plait_span_of_text (expression->it_shape != NULL
                                                                          ? expression->it_shape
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

      Description description = describe_shape (field->text,
                                                plait_type_index_find (types, field->path));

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

  g_auto (Description) description = describe_expression (expression, types);

  append_shape (&description, out);
}
