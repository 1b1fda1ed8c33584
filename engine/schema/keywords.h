/* How the keywords of a schema are read. Private to this folder. */
#pragma once

#include "engine/schema/compiler.h"

/* A keyword that is being read. */
typedef struct
{
  PlaitSchemaCompiler *compiler;
  PlaitSubschema *subschema;
  const char *name;
  const PlaitJsonIter *member;
  PlaitSpan value;
  gpointer slot; /* The part of the subschema that it fills. */
} PlaitKeyword;

/* Both return NULL, or else a phrase marked with N_() for what the value should have been. The
 * second reads one @entry of a keyword whose value is an object. */
typedef const char *PlaitKeywordReader (const PlaitKeyword *keyword);
typedef const char *PlaitEntryReader (const PlaitKeyword *keyword, const PlaitJsonIter *entry);

PlaitKeywordReader plait_keyword_read_draft;
PlaitKeywordReader plait_keyword_read_text;
PlaitKeywordReader plait_keyword_read_flag;
PlaitKeywordReader plait_keyword_read_count;
PlaitKeywordReader plait_keyword_read_bound;
PlaitKeywordReader plait_keyword_read_divisor;
PlaitKeywordReader plait_keyword_read_type;
PlaitKeywordReader plait_keyword_read_format;
PlaitKeywordReader plait_keyword_read_constant;
PlaitKeywordReader plait_keyword_read_enumeration;
PlaitKeywordReader plait_keyword_read_pattern;
PlaitKeywordReader plait_keyword_read_required;
PlaitKeywordReader plait_keyword_read_subschema;
PlaitKeywordReader plait_keyword_read_subschemas;
PlaitKeywordReader plait_keyword_read_items;

PlaitEntryReader plait_keyword_read_definition;
PlaitEntryReader plait_keyword_read_property;
PlaitEntryReader plait_keyword_read_field_pattern;
PlaitEntryReader plait_keyword_read_needs;
PlaitEntryReader plait_keyword_read_dependent;
PlaitEntryReader plait_keyword_read_dependency;

/* Valid until the compiler's scratch is next used. */
static inline PlaitSpan
plait_keyword_get_text (const PlaitKeyword *keyword, PlaitSpan value)
{
  return plait_json_text (value, keyword->compiler->scratch);
}

/* @format has a %s for the @name, which is JSON. @remedy is for when no @known one is close. */
void plait_keyword_refuse_name (const PlaitKeyword *keyword,
                                const char *format,
                                PlaitSpan name,
                                GStrv known,
                                const char *remedy);

/* The caller takes over the result's regex, which is NULL if @json was refused. */
PlaitSchemaPattern plait_keyword_compile_pattern (const PlaitKeyword *keyword, PlaitSpan json);
