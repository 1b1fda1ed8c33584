/* Turns the key of a row into bytes that are equal exactly when the keys are. */
#pragma once

#include "engine/record/key-rules.h"
#include "engine/record/path.h"
#include "engine/record/tree.h"

/* Holds scratch space, so each thread needs its own. */
typedef struct _PlaitKeyEncoder PlaitKeyEncoder;

PlaitKeyEncoder *plait_key_encoder_new (PlaitKeyRules rules);
void plait_key_encoder_free (PlaitKeyEncoder *encoder);

/* Both append to @out, and return FALSE for a blank key, which matches nothing. The bytes are
 * written even so, and all blanks give the same ones. Appended parts cannot be confused. */
gboolean plait_key_encode_value (PlaitKeyEncoder *encoder, PlaitSpan value, GString *out);
gboolean plait_key_encode_row (PlaitKeyEncoder *encoder,
                               const GPtrArray *paths,
                               PlaitSpan row,
                               GString *out);

/* The same for a key that is given as an array of its @parts. */
gboolean plait_key_encode_parts (PlaitKeyEncoder *encoder, PlaitSpan parts, GString *out);

/* Appends an object of the parts of the key that @row has at @paths, each under the whole name of
 * its counterpart in @names. */
void plait_key_append_fields (GString *out,
                              const GPtrArray *names,
                              const GPtrArray *paths,
                              PlaitTree *row);

/* The key of @row as a message shows it: "EUR", or ("FR", "Paris"). The caller frees it. */
char *plait_key_describe (const GPtrArray *paths, PlaitSpan row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitKeyEncoder, plait_key_encoder_free)
