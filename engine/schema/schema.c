/* Compiles a schema, one subschema at a time. */
#include "engine/schema/compiler.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"

#define MAX_SUBSCHEMAS 200000
#define MAX_REMARKS 20

static void
remark_free (gpointer data)
{
  PlaitSchemaRemark *remark = data;

  g_free (remark->place);
  g_free (remark->message);
  g_free (remark);
}

/* Takes over @message. */
static void
add_remark (GPtrArray *remarks, const PlaitSubschema *subschema, char *message)
{
  if (remarks->len == MAX_REMARKS)
    {
      g_free (message);
      return;
    }

  PlaitSchemaRemark remark = { plait_subschema_dup_place (subschema), message };

  g_ptr_array_add (remarks, g_memdup2 (&remark, sizeof remark));
}

gboolean
plait_compiler_next (const PlaitSchemaCompiler *compiler, PlaitJsonIter *iter)
{
  return compiler->problems->len < MAX_REMARKS &&
         compiler->schema->subschemas->len <= MAX_SUBSCHEMAS && plait_json_iter_next (iter);
}

void
plait_compiler_refuse (PlaitSchemaCompiler *compiler,
                       const PlaitSubschema *subschema,
                       const char *format,
                       ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_remark (compiler->problems, subschema, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
plait_compiler_refuse_value (PlaitSchemaCompiler *compiler,
                             const PlaitSubschema *subschema,
                             const char *format,
                             PlaitSpan value)
{
  g_autofree char *shown = plait_message_excerpt (plait_json_text (value, compiler->scratch));

  plait_compiler_refuse (compiler, subschema, format, shown);
}

gboolean
plait_compiler_note_name (PlaitSchemaCompiler *compiler,
                          const PlaitSubschema *subschema,
                          PlaitNames *given,
                          PlaitSpan name)
{
  guint count = plait_names_get_count (given);

  if (plait_names_add (given, plait_json_text (name, compiler->scratch)) == count)
    return TRUE;

  plait_compiler_refuse_value (compiler, subschema, _ ("“%s” is given twice. Remove one."), name);
  return FALSE;
}

static void
read_keywords (PlaitSchemaCompiler *compiler,
               PlaitSubschema *subschema,
               const PlaitJsonIter *outer,
               PlaitSpan object)
{
  g_auto (PlaitJsonIter) member = plait_json_iter_within (outer, object);
  g_autoptr (PlaitNames) given = plait_names_new ();

  while (plait_compiler_next (compiler, &member))
    if (plait_compiler_note_name (compiler, subschema, given, member.name))
      plait_compiler_read_keyword (compiler, subschema, &member);
}

PlaitSubschema *
plait_compiler_read (PlaitSchemaCompiler *compiler,
                     const PlaitSubschema *parent,
                     char *step,
                     const PlaitJsonIter *outer,
                     PlaitSpan json)
{
  GPtrArray *subschemas = compiler->schema->subschemas;
  PlaitSubschema *subschema = plait_subschema_new (subschemas->len, parent, step);

  g_ptr_array_add (subschemas, subschema);
  if (subschema->number == MAX_SUBSCHEMAS)
    {
      g_autofree char *limit = plait_count_to_text (MAX_SUBSCHEMAS);

      plait_compiler_refuse (
          compiler, subschemas->pdata[0],
          _ ("It has more than %s parts, which is the limit. Remove those that are not used."),
          limit);
    }
  else if (plait_json_kind (json) == PLAIT_KIND_OBJECT)
    read_keywords (compiler, subschema, outer, json);
  else if (plait_span_equal (json, PLAIT_SPAN ("false")))
    subschema->types = 0;
  else if (!plait_span_equal (json, PLAIT_SPAN ("true")))
    plait_compiler_refuse_value (
        compiler, subschema,
        _ ("“%s” is not a schema. Write an object of keywords, such as {\"type\": \"string\"}."),
        json);
  return subschema;
}

PlaitSchema *
plait_schema_compile (PlaitSpan json, GPtrArray **problems)
{
  g_return_val_if_fail (!plait_span_is_absent (json), NULL);

  g_autoptr (PlaitSchema) schema = g_new0 (PlaitSchema, 1);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (remark_free);
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSchemaCompiler compiler = { schema, found, scratch };

  schema->subschemas = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_subschema_free);
  plait_compiler_read (&compiler, NULL, g_strdup ("#"), NULL, json);

  /* A reference into a part that could not be read would only be a second problem. */
  if (found->len == 0)
    plait_compiler_link (&compiler);

  if (problems != NULL)
    *problems = g_ptr_array_ref (found);
  return found->len == 0 ? g_steal_pointer (&schema) : NULL;
}

void
plait_schema_free (PlaitSchema *schema)
{
  g_ptr_array_unref (schema->subschemas);
  g_free (schema);
}

static void
warn_if_idle (GPtrArray *warnings,
              const PlaitSubschema *subschema,
              gboolean is_idle,
              const char *keyword,
              const char *needed)
{
  if (is_idle)
    /* Translators: two keywords of JSON Schema. */
    add_remark (warnings, subschema,
                g_strdup_printf (_ ("“%s” does nothing without “%s”."), keyword, needed));
}

static void
warn_of_spellings (GPtrArray *warnings, const PlaitSubschema *subschema)
{
  for (guint i = 0; i < PLAIT_LENGTH (subschema->fields); i++)
    {
      PlaitSchemaField *field = plait_subschema_get_field (subschema, i);
      const char *spelling = g_atomic_pointer_get (&field->other_spelling);

      if (field->subschema == NULL || spelling == NULL || g_atomic_int_get (&field->was_met))
        continue;

      g_autofree char *name = plait_message_excerpt (plait_names_get (subschema->field_names, i));
      g_autofree char *other = plait_message_excerpt (plait_span_of_text (spelling));

      add_remark (
          warnings, subschema,
          g_strdup_printf (
              _ ("Its property “%s” checked nothing, since the records have “%s” and letter case counts in a schema. Spell it as they do."),
              name, other));
    }
}

GPtrArray *
plait_schema_list_warnings (const PlaitSchema *schema)
{
  GPtrArray *warnings = g_ptr_array_new_with_free_func (remark_free);

  for (guint i = 0; i < schema->subschemas->len; i++)
    {
      const PlaitSubschema *part = schema->subschemas->pdata[i];
      gboolean lacks_if = part->condition == NULL;
      gboolean lacks_contains = part->contains == NULL;

      warn_if_idle (warnings, part, lacks_if && part->then != NULL, "then", "if");
      warn_if_idle (warnings, part, lacks_if && part->otherwise != NULL, "else", "if");
      warn_if_idle (warnings, part, lacks_contains && part->least[PLAIT_COUNTED_MATCHES] != 1,
                    "minContains", "contains");
      warn_if_idle (warnings, part,
                    lacks_contains && part->most[PLAIT_COUNTED_MATCHES] != G_MAXUINT64,
                    "maxContains", "contains");
      warn_if_idle (warnings, part, part->additional_items != NULL && !part->items_are_listed,
                    "additionalItems", "items: […]");
      warn_of_spellings (warnings, part);
      if (g_atomic_int_get (&part->met_numeric_text))
        add_remark (
            warnings, part,
            g_strdup (_ (
                "Its limits on numbers do not apply to text such as \"7\", which some records have there. "
                "Give the column the kind “number” in its source, or use a rule.")));
    }

  return warnings;
}
