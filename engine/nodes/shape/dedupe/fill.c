#include "engine/nodes/shape/dedupe/fill.h"

#include "engine/record/build.h"
#include "engine/record/names.h"

enum
{
  MODEL,
  OWN,
  OTHER,
  N_OBJECTS,
};

typedef struct
{
  PlaitSpan values[N_OBJECTS];
} Field;

static gboolean
fill_cells (GString *out, PlaitSpan record, PlaitSpan other)
{
  PlaitJsonIter own = plait_json_iter (record);
  PlaitJsonIter others = plait_json_iter (other);
  gboolean has_gained = FALSE;

  g_string_append_c (out, '[');
  for (;;)
    {
      PlaitSpan cell = plait_json_iter_next (&own) ? own.value : PLAIT_ABSENT;
      PlaitSpan other_cell = plait_json_iter_next (&others) ? others.value : PLAIT_ABSENT;
      gboolean takes = plait_span_is_absent (cell) ||
                       (plait_json_is_blank (cell) && !plait_json_is_blank (other_cell));

      if (plait_span_is_absent (cell) && plait_span_is_absent (other_cell))
        break;

      plait_build_element (out, takes ? other_cell : cell);
      has_gained |= takes && !plait_json_is_blank (other_cell);
    }

  g_string_append_c (out, ']');
  return has_gained;
}

static gboolean fill_value (GString *out, const PlaitSpan *values);

static gboolean
fill_object (GString *out, const PlaitSpan *objects)
{
  g_autoptr (PlaitNames) names = plait_names_new ();
  g_autoptr (GArray) fields = g_array_new (FALSE, TRUE, sizeof (Field));
  g_autoptr (GString) scratch = g_string_new (NULL);
  gboolean has_gained = FALSE;

  for (guint which = 0; which < N_OBJECTS; which++)
    for (PlaitJsonIter iter = plait_json_iter (objects[which]);
         iter.has_names && plait_json_iter_next (&iter);)
      {
        guint number = plait_names_add (names, plait_json_text (iter.name, scratch));

        g_array_set_size (fields, plait_names_get_count (names));
        g_array_index (fields, Field, number).values[which] = iter.value;
      }

  g_string_append_c (out, '{');
  for (guint i = 0; i < fields->len; i++)
    {
      const PlaitSpan *values = g_array_index (fields, Field, i).values;

      if (plait_span_is_absent (values[OWN]) && plait_json_is_blank (values[OTHER]))
        continue;

      plait_build_name_span (out, plait_names_get (names, i));
      has_gained |= fill_value (out, values);
    }

  g_string_append_c (out, '}');
  return has_gained;
}

/* What gains nothing stays just as it was spelled. */
static gboolean
fill_value (GString *out, const PlaitSpan *values)
{
  gboolean takes = plait_json_is_blank (values[OWN]) && !plait_json_is_blank (values[OTHER]);
  gsize start = out->len;

  if (plait_json_kind (values[OWN]) == PLAIT_KIND_OBJECT &&
      plait_json_kind (values[OTHER]) == PLAIT_KIND_OBJECT && fill_object (out, values))
    return TRUE;

  plait_append (g_string_truncate (out, start), values[takes ? OTHER : OWN]);
  return takes;
}

gboolean
plait_fill_blanks (GString *out, PlaitSpan record, PlaitSpan other, PlaitSpan model)
{
  /* An array is a row of cells only where it is the record itself. */
  if (plait_json_kind (record) == PLAIT_KIND_ARRAY && plait_json_kind (other) == PLAIT_KIND_ARRAY)
    return fill_cells (out, record, other);
  return fill_value (out, (PlaitSpan[]){ [MODEL] = model, [OWN] = record, [OTHER] = other });
}
