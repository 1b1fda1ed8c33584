/* What the keyword "format" can ask of a value. Private to this folder. */
#pragma once

#include "engine/expr/regex.h"
#include "engine/record/json.h"

typedef struct _PlaitValueFormat PlaitValueFormat;

/* The result is static, or NULL if Plait cannot check the format of this plain @name. */
const PlaitValueFormat *plait_value_format_find (PlaitSpan name);

/* The caller frees the list. */
GStrv plait_value_formats_dup_names (void);

/* A static, translated phrase, as "an email address". */
const char *plait_value_format_describe (const PlaitValueFormat *format);

/* Whether a value of @kind with this plain @text has the format. One of another kind than the
 * format is for always does. */
gboolean plait_value_format_accepts (const PlaitValueFormat *format,
                                     PlaitKind kind,
                                     PlaitSpan text,
                                     PlaitRegexMatcher *matcher);
