/* Reads an input whose records are told apart by a key. The keys are encoded on any thread, and
 * then handed over batch by batch, in order. */
#pragma once

#include "engine/nodes/common/key-check.h"
#include "engine/nodes/common/row-keys.h"
#include "engine/record/names.h"
#include "engine/run/stage.h"

typedef struct _PlaitKeyedInput PlaitKeyedInput;

typedef struct
{
  const PlaitKeyedInput *input;
  PlaitBatch *batch;
  guint64 first;       /* The number of its first record on the input. */
  PlaitSpanList *keys; /* One for each record; absent for a blank key. */
  gpointer prepared;
} PlaitKeyedBatch;

typedef struct
{
  PlaitRowKeysFlags flags;
  gboolean may_lack_key; /* A key that no row has is no error. */

  /* Makes the keys in another way than by @flags, on any thread. May be NULL. */
  PlaitSpanList *(*make_keys) (gconstpointer state, const PlaitBatch *batch);

  /* More work for any thread, which only reads @state, and how to free its result. May be NULL. */
  gpointer (*prepare) (gconstpointer state, const PlaitBatch *batch);
  GDestroyNotify free_prepared;

  /* Runs on the scheduler's thread. */
  gboolean (*collect) (gpointer state,
                       const PlaitKeyedBatch *keyed,
                       PlaitOutput *output,
                       GError **error);
} PlaitKeyedReader;

struct _PlaitKeyedInput
{
  GPtrArray *paths;
  PlaitKeyRules rules;

  /*< private >*/
  guint input;
  PlaitKeyCheck *check;
  gboolean is_read;
  const PlaitKeyedReader *reader;
  gpointer state;
};

/* The key is the path or paths in the static @setting, under the stage's "key_rules". With a NULL
 * @setting it has no paths. @reader and @state must outlive the result. */
PlaitKeyedInput *plait_keyed_input_new (PlaitStage *stage,
                                        guint input,
                                        const char *setting,
                                        const PlaitKeyedReader *reader,
                                        gpointer state);
void plait_keyed_input_free (PlaitKeyedInput *keyed);

/* A step. It is done once every batch is collected, and from then on. It fails for a key that no
 * row had. */
PlaitStep plait_keyed_input_read (PlaitKeyedInput *keyed, PlaitStage *stage, GError **error);
