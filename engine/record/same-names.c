#include "engine/record/same-names.h"

#include "engine/record/build.h"

/* What one record has for one set. */
typedef struct
{
  PlaitSpan value;
  guint name; /* The number of the one that it has that value under. */
  gboolean is_written;
} Choice;

PlaitSameNames *
plait_same_names_new (PlaitSpan sets)
{
  PlaitSameNames *self = g_new (PlaitSameNames, 1);
  g_autoptr (GString) scratch = g_string_new (NULL);

  *self = (PlaitSameNames){ plait_names_new (), g_array_new (FALSE, FALSE, sizeof (guint)) };
  for (PlaitJsonIter set = plait_json_iter (sets); plait_json_iter_next (&set);)
    {
      guint head = self->heads->len;

      for (PlaitJsonIter name = plait_json_iter (set.value); plait_json_iter_next (&name);)
        if (plait_names_add (self->names, plait_json_text (name.value, scratch)) ==
            self->heads->len)
          g_array_append_val (self->heads, head);
    }

  return self;
}

void
plait_same_names_free (PlaitSameNames *self)
{
  plait_names_free (self->names);
  g_array_unref (self->heads);
  g_free (self);
}

static guint
get_head (const PlaitSameNames *self, guint number)
{
  return g_array_index (self->heads, guint, number);
}

PlaitSpan
plait_same_names_get_head (const PlaitSameNames *self, PlaitSpan name)
{
  guint number = plait_names_find (self->names, name);

  return number != PLAIT_NO_NAME ? plait_names_get (self->names, get_head (self, number)) : name;
}

static gboolean
is_better (PlaitSpan value, guint name, const Choice *choice)
{
  if (plait_span_is_absent (choice->value))
    return TRUE;
  if (plait_json_is_blank (value) != plait_json_is_blank (choice->value))
    return !plait_json_is_blank (value);
  return name <= choice->name;
}

/* @choices has room for each name. */
static void
unite (const PlaitSameNames *self,
       PlaitSpan object,
       Choice *choices,
       GString *scratch,
       GString *out)
{
  memset (choices, 0, self->heads->len * sizeof *choices);
  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    {
      guint name = plait_names_find (self->names, plait_json_text (iter.name, scratch));

      if (name != PLAIT_NO_NAME && is_better (iter.value, name, &choices[get_head (self, name)]))
        choices[get_head (self, name)] = (Choice){ iter.value, name, FALSE };
    }

  g_string_append_c (out, '{');
  for (PlaitJsonIter iter = plait_json_iter (object); plait_json_iter_next (&iter);)
    {
      guint name = plait_names_find (self->names, plait_json_text (iter.name, scratch));
      Choice *choice = name != PLAIT_NO_NAME ? &choices[get_head (self, name)] : NULL;

      if (choice != NULL && !choice->is_written)
        {
          plait_build_name_span (out, plait_names_get (self->names, get_head (self, name)));
          plait_append (out, choice->value);
          choice->is_written = TRUE;
        }

      if (choice == NULL || (name != choice->name && !plait_json_is_blank (iter.value) &&
                             !plait_span_equal (iter.value, choice->value)))
        plait_build_element (out, plait_json_iter_get_member (&iter));
    }
  g_string_append_c (out, '}');
}

PlaitBatch *
plait_same_names_unite_rows (const PlaitSameNames *self, PlaitBatch *rows)
{
  if (self->heads->len == 0)
    return plait_batch_ref (rows);

  g_autoptr (PlaitBatchBuilder) united = plait_batch_builder_new (plait_batch_get_lines (rows).len);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree Choice *choices = g_new (Choice, self->heads->len);

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan row = plait_batch_get (rows, i);

      if (plait_json_kind (row) == PLAIT_KIND_OBJECT)
        unite (self, row, choices, scratch, united->text);
      else
        plait_append (united->text, row);
      plait_batch_builder_end_record (united);
    }

  return plait_batch_builder_finish (united);
}

/* Gives the field @head of @shape a type that is also true of the values that @type describes. */
static void
widen_type (GString *shape, PlaitSpan head, PlaitSpan type)
{
  g_autoptr (GString) own = g_string_new ("{");
  g_autofree char *before = g_strdup (shape->str);

  plait_build_name_span (own, head);
  plait_append (own, type);
  g_string_append_c (own, '}');
  plait_types_merge (plait_types_reshape (PLAIT_NO_TYPES, plait_span_of_text (before)),
                     plait_types_reshape (PLAIT_NO_TYPES, plait_span_of_string (own)), shape);
}

static void
unite_shape (const PlaitSameNames *self, PlaitTypes types, GString *shape)
{
  plait_append (shape, types.shape);
  for (guint i = 0; i < self->heads->len && plait_json_kind (types.shape) == PLAIT_KIND_OBJECT; i++)
    {
      PlaitSpan type = plait_json_member (types.shape, plait_names_get (self->names, i));

      if (plait_span_is_absent (type) && types.is_open)
        type = plait_span_of_text (types.others);
      if (!plait_span_is_absent (type))
        widen_type (shape, plait_names_get (self->names, get_head (self, i)), type);
    }
}

PlaitColumns *
plait_same_names_unite_columns (const PlaitSameNames *self, PlaitColumns *columns)
{
  if (columns == NULL || self->heads->len == 0)
    return plait_columns_ref (columns);

  g_autoptr (GString) model = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree Choice *choices = g_new (Choice, self->heads->len);

  unite (self, columns->model, choices, scratch, model);
  unite_shape (self, columns->types, shape);

  PlaitColumns *united = plait_columns_new (plait_span_of_string (model), FALSE);

  united->ordered = columns->ordered;
  plait_columns_set_types (united,
                           plait_types_reshape (columns->types, plait_span_of_string (shape)));
  return united;
}
