#include "engine/nodes/merge/new-field.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/record/build.h"

const PlaitChoice plait_clash_choices[] = {
  [PLAIT_CLASH_SUFFIX] = { .name = "suffix",
                           .label = N_ ("Keep both"),
                           .help = N_ ("B’s field gains the suffix, as in name_b.") },
  [PLAIT_CLASH_KEEP_A] = { .name = "keep_a", .label = N_ ("Keep A’s") },
  [PLAIT_CLASH_KEEP_B] = { .name = "keep_b", .label = N_ ("Keep B’s") },
  [PLAIT_CLASH_B_UNLESS_BLANK] = { .name = "b_unless_blank",
                                   .label = N_ ("Keep B’s unless blank"),
                                   .help = N_ ("Applies a file of changes to a master.") },
  [PLAIT_CLASH_DEEP] = { .name = "deep",
                         .label = N_ ("Merge objects"),
                         .help = N_ ("Objects merge at every depth; otherwise B wins.") },
  [PLAIT_CLASH_ERROR] = { .name = "error", .label = N_ ("Stop the run") },
  { .name = NULL },
};

PlaitClash
plait_config_get_on_clash (const PlaitConfig *config)
{
  return MAX (plait_config_get_choice (config, "on_clash"), PLAIT_CLASH_SUFFIX);
}

char *
plait_config_dup_suffix (const PlaitConfig *config)
{
  char *suffix = plait_config_dup_text (config, "suffix");

  return suffix != NULL ? suffix : g_strdup (PLAIT_DEFAULT_SUFFIX);
}

void
plait_new_field_get_origin_rule (const PlaitConfig *config, PlaitOriginRule *rule)
{
  *rule = (PlaitOriginRule){
    .nest = plait_config_dup_text (config, "insertion_key"),
    .suffix = plait_config_dup_suffix (config),
    .is_wrapped = plait_config_is_set (config, "rows_a") ||
                  plait_config_is_set (config, "output_field") ||
                  plait_config_get_flag (config, "auto_name"),
    .winner = plait_config_get_on_clash (config) == PLAIT_CLASH_KEEP_B ? PLAIT_B : PLAIT_A,
  };
  if (rule->winner == PLAIT_B && plait_config_is_set (config, "fields_b"))
    rule->fields_of_winner = plait_config_dup_paths (config, "fields_b");
}

PlaitNewField *
plait_new_field_new (const PlaitConfig *config, const char *setting, const char *fallback)
{
  char *name = plait_config_is_set (config, setting) ? plait_config_dup_text (config, setting)
                                                     : g_strdup (fallback);

  if (name == NULL)
    return NULL;

  PlaitNewField *field = g_new0 (PlaitNewField, 1);

  field->name = plait_span_of_text (name);
  field->setting = setting;
  field->on_clash = plait_config_get_on_clash (config);
  field->suffix = plait_config_dup_suffix (config);
  return field;
}

void
plait_new_field_free (PlaitNewField *field)
{
  g_free ((char *) field->name.data);
  g_free (field->suffix);
  plait_names_free (field->columns);
  g_free (field);
}

void
plait_new_field_set_columns (PlaitNewField *field, const PlaitColumns *columns)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (columns == NULL || !columns->settled ||
      plait_span_is_absent (plait_json_member (columns->model, field->name)))
    return;

  field->columns = plait_names_new ();
  plait_names_add_members (field->columns, columns->model, scratch);
}

void
plait_new_field_set_names (PlaitNewField *field, const PlaitNames *names)
{
  if (plait_names_find (names, field->name) == PLAIT_NO_NAME)
    return;

  field->columns = plait_names_new ();
  for (guint i = 0; i < plait_names_get_count (names); i++)
    plait_names_add (field->columns, plait_names_get (names, i));
}

gboolean
plait_new_field_falls_back (const PlaitNewField *field, PlaitSpan object)
{
  return field->on_clash == PLAIT_CLASH_B_UNLESS_BLANK &&
         !plait_span_is_absent (plait_json_member (object, field->name));
}

/* It is written once, so that threads do not fight over its memory. */
static void
raise_flag (gint *flag)
{
  if (!g_atomic_int_get (flag))
    g_atomic_int_set (flag, TRUE);
}

gboolean
plait_new_field_is_free (PlaitNewField *field, PlaitSpan object)
{
  if (field->columns != NULL || plait_json_may_hold_name (object, field->name))
    return FALSE;

  raise_flag (&field->has_had_own_name);
  return TRUE;
}

static gboolean
is_in_use (const PlaitNewField *field, PlaitSpan object, PlaitSpan name)
{
  return !plait_span_is_absent (plait_json_member (object, name)) ||
         (field->columns != NULL && plait_names_find (field->columns, name) != PLAIT_NO_NAME);
}

static PlaitSpan
make_suffixed_name (const PlaitNewField *field, PlaitSpan object, GString *name)
{
  g_string_printf (name, "%s%s", field->name.data, field->suffix);
  for (guint number = 2; is_in_use (field, object, plait_span_of_string (name)); number++)
    g_string_printf (name, "%s%s%u", field->name.data, field->suffix, number);
  return plait_span_of_string (name);
}

/* @object has the name, or its columns do. */
static void
resolve (const PlaitNewField *field,
         PlaitSpan object,
         PlaitOldValue old,
         PlaitNewMember *member,
         GString *scratch)
{
  PlaitSpan old_value = plait_json_member (object, field->name);

  if (field->on_clash == PLAIT_CLASH_SUFFIX)
    member->name = make_suffixed_name (field, object, scratch);
  else if (plait_span_is_absent (old_value))
    return;
  else if (field->on_clash == PLAIT_CLASH_KEEP_A || old == PLAIT_OLD_VALUE_PROTECTED)
    member->name = PLAIT_ABSENT;
  else if (field->on_clash == PLAIT_CLASH_DEEP)
    {
      plait_build_merged (g_string_truncate (scratch, 0), old_value, member->value);
      member->value = plait_span_of_string (scratch);
    }
}

static gboolean
refuse (const PlaitNewField *field, GError **error)
{
  g_autofree char *name = plait_message_excerpt (field->name);

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("Input A has a field “%s” already, and ‘on_clash’ is ‘error’. Give another name "
         "in ‘%s’, or choose another ‘on_clash’."),
      name, field->setting);
}

gboolean
plait_new_field_settle (PlaitNewField *field,
                        PlaitSpan object,
                        PlaitOldValue old,
                        PlaitNewMember *member,
                        GString *scratch,
                        GError **error)
{
  PlaitKind kind = plait_json_kind (plait_json_member (object, field->name));
  gboolean clashes = old != PLAIT_OLD_VALUE_REDUNDANT &&
                     (kind == PLAIT_KIND_ABSENT ? field->columns != NULL : kind != PLAIT_KIND_NULL);

  if (clashes && field->on_clash == PLAIT_CLASH_ERROR)
    return refuse (field, error);

  member->name = field->name;
  if (plait_json_is_blank (member->value) && plait_new_field_falls_back (field, object))
    member->value = plait_json_member (object, field->name);
  else if (clashes)
    resolve (field, object, old, member, scratch);
  raise_flag (clashes && field->on_clash == PLAIT_CLASH_SUFFIX ? &field->has_had_suffix
                                                               : &field->has_had_own_name);
  return TRUE;
}

/* A model's null stands for any value, which may have been null in every record. */
void
plait_new_field_settle_model (const PlaitNewField *field,
                              PlaitSpan model,
                              PlaitOldValue old,
                              PlaitNewMember *member,
                              GString *scratch)
{
  gboolean was_always_replaced = g_atomic_int_get (&field->has_had_own_name) &&
                                 !g_atomic_int_get (&field->has_had_suffix) &&
                                 field->on_clash == PLAIT_CLASH_SUFFIX;

  member->name = field->name;
  if (old != PLAIT_OLD_VALUE_REDUNDANT && !was_always_replaced &&
      !plait_span_is_absent (plait_json_member (model, field->name)))
    resolve (field, model, old, member, scratch);
}

/* Which of two values a name ends up with differs from record to record, since a null gives way. */
void
plait_new_field_append_shape (const PlaitNewField *field,
                              PlaitSpan object,
                              PlaitOldValue old,
                              PlaitSpan value,
                              GString *out)
{
  g_autoptr (GString) suffixed = g_string_new (NULL);
  g_autoptr (GString) either = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);

  if (plait_json_kind (object) != PLAIT_KIND_OBJECT)
    object = PLAIT_SPAN ("{}");

  PlaitSpan old_value = plait_json_member (object, field->name);

  if (plait_span_is_absent (old_value) || old == PLAIT_OLD_VALUE_REDUNDANT)
    {
      plait_build_with_member (out, object, field->name, value);
      return;
    }

  if (field->on_clash == PLAIT_CLASH_SUFFIX)
    {
      plait_build_with_member (suffixed, object, make_suffixed_name (field, object, name), value);
      object = plait_span_of_string (suffixed);
    }

  /* No type describes both a cell and a row, so the one that mostly stays is taken. */
  if (plait_json_kind (old_value) == plait_json_kind (value))
    value = plait_types_merge (plait_types_reshape (PLAIT_NO_TYPES, old_value),
                               plait_types_reshape (PLAIT_NO_TYPES, value), either)
                .shape;
  else if (field->on_clash == PLAIT_CLASH_SUFFIX || field->on_clash == PLAIT_CLASH_KEEP_A)
    value = old_value;
  plait_build_with_member (out, object, field->name, value);
}

void
plait_new_member_append (const PlaitNewMember *member, PlaitSpan object, GString *out)
{
  if (plait_span_is_absent (member->name))
    plait_append (out, object);
  else
    plait_build_with_member (out, object, member->name, member->value);
}

static void
add_last (GString *out, PlaitSpan name, PlaitSpan value)
{
  plait_build_name_span (g_string_truncate (out, out->len - 1), name);
  plait_append (out, value);
  g_string_append_c (out, '}');
}

gboolean
plait_new_field_add_last (PlaitNewField *field,
                          GString *out,
                          gsize start,
                          PlaitSpan value,
                          GString *scratch,
                          GError **error)
{
  PlaitSpan object = { out->str + start, out->len - start };
  gboolean clashes = !plait_new_field_is_free (field, object) &&
                     is_in_use (field, object, field->name);

  if (clashes && field->on_clash == PLAIT_CLASH_ERROR)
    {
      g_autofree char *name = plait_message_excerpt (field->name);

      return plait_set_error (
          error, PLAIT_ERROR_DATA,
          _ ("The joined rows have a field “%s” already, and ‘on_clash’ is ‘error’. Give another "
             "name in ‘%s’, or choose another ‘on_clash’."),
          name, field->setting);
    }

  raise_flag (clashes ? &field->has_had_suffix : &field->has_had_own_name);
  add_last (out, clashes ? make_suffixed_name (field, object, scratch) : field->name, value);
  return TRUE;
}

void
plait_new_field_add_last_to_model (const PlaitNewField *field, GString *model, PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan object = plait_span_of_string (model);
  gboolean clashes = is_in_use (field, object, field->name);

  add_last (model, clashes ? make_suffixed_name (field, object, scratch) : field->name, value);
}

void
plait_new_field_warn (const PlaitNewField *field, PlaitStage *stage)
{
  if (field == NULL || !field->has_had_own_name || !field->has_had_suffix)
    return;

  g_autofree char *name = plait_message_excerpt (field->name);
  g_autofree char *suffix = plait_message_excerpt (plait_span_of_text (field->suffix));

  plait_stage_warn (stage,
                    _ ("Only some records of A have a field “%s”, so the new field is “%s%s” in "
                       "those and “%s” in the rest. Give it a name of its own in ‘%s’."),
                    name, name, suffix, name, field->setting);
}
