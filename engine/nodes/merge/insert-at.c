/* insert_at: puts one field of the Nth B record into the Nth A record, after a given field. */
#include "engine/base/message.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/new-field.h"
#include "engine/record/build.h"

typedef struct
{
  PlaitPath *field;
  PlaitPath *after; /* NULL for the end. */
  PlaitNewField *inserted;
  GString *scratch;
  PlaitCursor cursors[PLAIT_N_SIDES];
  gboolean has_begun;
} InsertAt;

static gboolean
insert_at_start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  InsertAt *self = state;

  self->field = plait_stage_dup_path (stage, PLAIT_B, config, "field");
  self->after = plait_stage_dup_path (stage, PLAIT_A, config, "after");
  self->inserted = plait_new_field_new (config, "insertion_key",
                                        plait_path_get_last_name (self->field));
  self->scratch = g_string_new (NULL);
  return TRUE;
}

/* Where in an A record the new field goes: in @object, after the member whose value is @anchor. */
typedef struct
{
  PlaitSpan object;
  PlaitSpan anchor; /* Absent for the end, and where the record lacks the field. */
} Place;

static Place
find_place (const InsertAt *self, PlaitSpan record)
{
  PlaitSpan anchor = self->after != NULL ? plait_path_read (self->after, record) : PLAIT_ABSENT;

  if (plait_span_is_absent (anchor))
    return (Place){ record, PLAIT_ABSENT };
  return (Place){ plait_path_find_parent (record, anchor), anchor };
}

static void
append_inserted (GString *out, PlaitSpan record, Place place, const PlaitNewMember *member)
{
  PlaitJsonIter iter = plait_json_iter (place.object);

  if (plait_span_is_absent (member->name))
    {
      plait_append (out, record);
      return;
    }

  plait_append (out, plait_span_between (record.data, place.object.data + 1));
  while (plait_json_iter_next (&iter))
    {
      if (!plait_json_text_equal (iter.name, member->name))
        plait_build_member (out, iter.name, iter.value);
      if (iter.value.data != place.anchor.data)
        continue;
      plait_build_name_span (out, member->name);
      plait_append (out, member->value);
    }

  if (plait_span_is_absent (place.anchor))
    {
      plait_build_name_span (out, member->name);
      plait_append (out, member->value);
    }
  plait_append (out, plait_span_between (iter.end, plait_span_end (record)));
}

static void
fail_pair (const InsertAt *self,
           PlaitOutput *output,
           const PlaitSpan *pair,
           PlaitReason reason,
           const char *message)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (!plait_span_is_absent (pair[side]))
      {
        plait_output_cite (output, side, self->cursors[side].number);
        plait_output_fail (output, pair[side],
                           &(PlaitNote){ .reason = reason, .input = side, .message = message });
      }
}

static void
fail_for_missing (const InsertAt *self,
                  PlaitOutput *output,
                  const PlaitSpan *pair,
                  const char *input,
                  const PlaitPath *path)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (path->text));
  g_autofree char *message = g_strdup_printf (_ ("The %s record of this pair has no field “%s”."),
                                              input, shown);

  fail_pair (self, output, pair, PLAIT_REASON_MISSING_FIELD, message);
}

static void
insert (const InsertAt *self, const PlaitSpan *pair, PlaitOutput *output)
{
  Place place = find_place (self, pair[PLAIT_A]);
  PlaitNewMember member = { .value = plait_path_read (self->field, pair[PLAIT_B]) };
  GError *error = NULL;

  if (plait_span_is_absent (pair[PLAIT_A]) || plait_span_is_absent (pair[PLAIT_B]))
    fail_pair (self, output, pair, PLAIT_REASON_UNPAIRED,
               _ ("The other input has no record in this position."));
  else if (plait_json_kind (place.object) != PLAIT_KIND_OBJECT)
    fail_pair (self, output, pair, PLAIT_REASON_MALFORMED,
               _ ("The place in the A record of this pair is not in an object, so no field "
                  "can go there."));
  else if (self->after != NULL && plait_span_is_absent (place.anchor))
    fail_for_missing (self, output, pair, "A", self->after);
  else if (plait_span_is_absent (member.value) &&
           !plait_new_field_falls_back (self->inserted, place.object))
    fail_for_missing (self, output, pair, "B", self->field);
  else if (!plait_new_field_settle (self->inserted, place.object, PLAIT_OLD_VALUE_OTHER, &member,
                                    self->scratch, &error))
    plait_output_take_error (output, error);
  else
    {
      append_inserted (plait_output_begin (output, 0), pair[PLAIT_A], place, &member);
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        plait_output_cite (output, side, self->cursors[side].number);
      plait_output_end (output, 0);
    }
}

/* B's value may be an object unless B is a table too, so only then are the columns complete. After
 * a clash they are not, since a null in A gives way. */
static PlaitColumns *
make_columns (const InsertAt *self, const PlaitColumns *a, const PlaitColumns *b)
{
  PlaitNewMember member = { .value = b != NULL ? plait_path_read (self->field, b->model)
                                               : PLAIT_ABSENT };
  gboolean is_known = !plait_span_is_absent (member.value);
  g_autoptr (GString) model = g_string_new (NULL);
  Place place = find_place (self, a->model);
  gboolean clashes = !plait_span_is_absent (plait_json_member (place.object, self->inserted->name));

  if (!self->has_begun && place.object.data == a->model.data)
    plait_new_field_set_columns (self->inserted, a);
  if (is_known)
    plait_new_field_settle_model (self->inserted, place.object, PLAIT_OLD_VALUE_OTHER, &member,
                                  self->scratch);
  append_inserted (model, a->model, place, &member);

  PlaitColumns *columns = plait_columns_new (plait_span_of_string (model),
                                             a->complete && is_known && b->complete && !clashes);

  columns->ordered = a->ordered && is_known;
  plait_columns_inherit_case_variants (columns, a);
  return columns;
}

static void
set_types (const InsertAt *self, PlaitColumns *columns, PlaitTypes a, PlaitTypes b)
{
  g_autoptr (PlaitTypeIndex) in_b = plait_type_index_new (b);
  g_autoptr (GString) holder = g_string_new (NULL);
  g_autoptr (GString) object = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);

  /* The field goes beside one that A's shape may not list. */
  if (self->after != NULL && plait_span_is_absent (plait_path_read (self->after, a.shape)))
    {
      plait_path_append_nested (object, self->after, 0, plait_span_of_text (a.others));
      plait_build_merged (holder, a.shape, plait_span_of_string (object));
      a.shape = plait_span_of_string (holder);
    }

  Place place = find_place (self, a.shape);

  plait_new_field_append_shape (self->inserted, place.object, PLAIT_OLD_VALUE_OTHER,
                                plait_type_index_find (in_b, self->field),
                                g_string_truncate (object, 0));
  plait_build_replaced (shape, a.shape, place.object, plait_span_of_string (object));
  plait_columns_set_types (columns, plait_types_reshape (a, plait_span_of_string (shape)));
}

static void
announce_columns (const InsertAt *self, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) a = plait_stage_dup_input_columns (stage, PLAIT_A);
  g_autoptr (PlaitColumns) b = plait_stage_dup_input_columns (stage, PLAIT_B);
  g_autoptr (PlaitColumns) columns = plait_columns_know_fields (a)
                                         ? make_columns (self, a, b)
                                         : plait_columns_new_of_types (PLAIT_UNKNOWN_TYPES);

  set_types (self, columns, plait_columns_get_types (a), plait_columns_get_types (b));
  plait_stage_set_columns (stage, 0, columns);
  plait_merge_pass_failure_columns (stage);
}

static PlaitStep
insert_at_step (PlaitStage *stage, gpointer state, GError **error)
{
  InsertAt *self = state;
  PlaitOutput *output = NULL;

  while (output == NULL || !plait_output_is_full (output))
    {
      PlaitSpan pair[PLAIT_N_SIDES];

      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        {
          pair[side] = plait_cursor_peek (&self->cursors[side], stage, side);
          if (plait_span_is_absent (pair[side]) && !plait_stage_input_ended (stage, side))
            return PLAIT_STEP_WAIT;
        }

      gboolean is_over = plait_span_is_absent (pair[PLAIT_A]) &&
                         plait_span_is_absent (pair[PLAIT_B]);

      if (is_over || !self->has_begun)
        announce_columns (self, stage);
      if (is_over)
        {
          plait_new_field_warn (self->inserted, stage);
          return PLAIT_STEP_DONE;
        }

      self->has_begun = TRUE;
      output = plait_stage_get_output (stage);
      insert (self, pair, output);
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        if (!plait_span_is_absent (pair[side]))
          plait_cursor_advance (&self->cursors[side]);
    }

  return PLAIT_STEP_AGAIN;
}

static void
insert_at_clear (gpointer state)
{
  InsertAt *self = state;

  plait_path_free (self->field);
  plait_path_free (self->after);
  plait_new_field_free (self->inserted);
  g_string_free (self->scratch, TRUE);
  plait_cursor_clear (&self->cursors[PLAIT_A]);
  plait_cursor_clear (&self->cursors[PLAIT_B]);
}

static const PlaitSetting settings[] = {
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Input B key"),
      .help = N_ ("The field of B that is put into A."),
      .group = PLAIT_INPUT_GROUP,
      .input = "b",
  },
  {
      .name = "after",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Insert at"),
      .help = N_ ("The new field goes right after this field of A."),
      .group = PLAIT_OUTPUT_GROUP,
      .default_help = N_ ("The end"),
      .input = "a",
  },
  { PLAIT_NEW_FIELD_SETTING },
  { PLAIT_ON_CLASH_SETTING },
  { PLAIT_SUFFIX_SETTING },
  { PLAIT_SCHEMA_A_SETTING },
  { PLAIT_SCHEMA_B_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_insert_at_method = {
  .name = "insert_at",
  .label = N_ ("Insert at"),
  .help = N_ ("Puts one field of each B record into the A record in the same position."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, A, 6, 23, 17, 13),
                            PLAIT_SHAPE (BLOCK, A, 45, 23, 17, 13),
                            PLAIT_SHAPE (BLOCK, B, 26, 2, 16, 13),
                            PLAIT_SHAPE (STROKE, PLAIN, 34, 19, 34, 31),
                            PLAIT_SHAPE (STROKE, PLAIN, 30, 27, 34, 31),
                            PLAIT_SHAPE (STROKE, PLAIN, 38, 27, 34, 31)),
  .settings = settings,
  .summary_setting = "field",
  .get_origin_rule = plait_new_field_get_origin_rule,
  .behaviour = { sizeof (InsertAt), insert_at_start, insert_at_step, insert_at_clear, NULL },
};
