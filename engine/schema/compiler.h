/* What the parts that compile a schema share. Private to this folder. */
#pragma once

#include "engine/schema/schema.h"
#include "engine/schema/subschema.h"

struct _PlaitSchema
{
  GPtrArray *subschemas; /* The whole comes first, and each before those within it. */
};

typedef struct
{
  PlaitSchema *schema;
  GPtrArray *problems;
  GString *scratch;
} PlaitSchemaCompiler;

/* Reads @json, which @outer gave, as a subschema that the schema owns. It takes over @step. The
 * result is never NULL, but is of no use if there was a problem. */
PlaitSubschema *plait_compiler_read (PlaitSchemaCompiler *compiler,
                                     const PlaitSubschema *parent,
                                     char *step,
                                     const PlaitJsonIter *outer,
                                     PlaitSpan json);

/* Reads the keyword that @member is at into @subschema. */
void plait_compiler_read_keyword (PlaitSchemaCompiler *compiler,
                                  PlaitSubschema *subschema,
                                  const PlaitJsonIter *member);

/* Once all are read: gives each reference its target, and refuses those that go round in a circle.
 */
void plait_compiler_link (PlaitSchemaCompiler *compiler);

/* Moves @iter on, unless there are as many problems as are worth listing. */
gboolean plait_compiler_next (const PlaitSchemaCompiler *compiler, PlaitJsonIter *iter);

/* Adds the JSON @name to those @given in one object, or refuses it if it is there already. */
gboolean plait_compiler_note_name (PlaitSchemaCompiler *compiler,
                                   const PlaitSubschema *subschema,
                                   PlaitNames *given,
                                   PlaitSpan name);

void plait_compiler_refuse (PlaitSchemaCompiler *compiler,
                            const PlaitSubschema *subschema,
                            const char *format,
                            ...) G_GNUC_PRINTF (3, 4);

/* The same for a @format whose one %s is the plain text of the JSON @value. */
void plait_compiler_refuse_value (PlaitSchemaCompiler *compiler,
                                  const PlaitSubschema *subschema,
                                  const char *format,
                                  PlaitSpan value);
