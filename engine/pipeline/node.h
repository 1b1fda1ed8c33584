/* A node of a pipeline: an immutable, reference-counted value. Each "with" function returns a new
 * reference to a changed copy. Members that Plait does not know are kept. */
#pragma once

#include "engine/pipeline/node-type.h"
#include "engine/pipeline/wire.h"

typedef struct _PlaitPipeline PlaitPipeline;
typedef struct _PlaitInner PlaitInner;

struct _PlaitNode
{
  char *id; /* Unique in its pipeline: one that is missing or taken has a stand-in, as "a#2". */
  char *type_name;
  const PlaitNodeType *type; /* NULL if unknown. */
  char *label;               /* NULL if it has none. */
  gboolean bypass;
  PlaitConfig config;
  GPtrArray *wires; /* Of PlaitWire; those of one input are in the order listed. */
  PlaitPorts ports; /* For an unknown type, the inputs that are wired, and "success". */

  PlaitInner *inner; /* The file that it runs, once that has been read: see inner.h. Else NULL. */

  /* Only in a flat pipeline: see flat.h. */
  PlaitPipeline *home; /* The sub-pipeline that it is from, or NULL. */
  gboolean is_summary; /* It stands for the nodes of its file, and does no work itself. */

  /*< private >*/
  char *json;        /* All of the above but the id is read from this. */
  char *unconverted; /* What the file said, if converting it found faults. */
};

PlaitNode *plait_node_new (const PlaitNodeType *type, const char *id);

/* Reads the compact @json, whatever it holds. Its id is "" if it has none. */
PlaitNode *plait_node_parse (const PlaitNodeType *const *types, PlaitSpan json);

PlaitNode *plait_node_ref (PlaitNode *node);
void plait_node_unref (PlaitNode *node);

/* Unrefs the node at @node, and puts @changed there, whose reference it takes over. */
void plait_node_replace (PlaitNode **node, PlaitNode *changed);

static inline PlaitNesting
plait_node_get_nesting (const PlaitNode *node)
{
  return node->type != NULL ? node->type->nesting : PLAIT_NESTING_NONE;
}

/* Whether it is an input or an output of its file. */
static inline gboolean
plait_node_is_port (const PlaitNode *node)
{
  return plait_node_get_nesting (node) == PLAIT_NESTING_INPUT ||
         plait_node_get_nesting (node) == PLAIT_NESTING_OUTPUT;
}

/* Whether the file may give a node this id. */
gboolean plait_id_is_sound (const char *id);

/* Its label, or else its id. */
const char *plait_node_get_title (const PlaitNode *node);

/* The first wire into @input, or NULL. */
const PlaitWire *plait_node_find_wire (const PlaitNode *node, const char *input);

/* @json is one compact value; an absent one takes the setting away. */
PlaitNode *plait_node_with_setting (const PlaitNode *node, const char *name, PlaitSpan json);
PlaitNode *plait_node_with_text_setting (const PlaitNode *node, const char *name, const char *text);

/* Sets each member of the compact JSON @object. A null one takes its setting away. */
PlaitNode *plait_node_with_settings (const PlaitNode *node, const char *object);

PlaitNode *plait_node_with_id (const PlaitNode *node, const char *id);
PlaitNode *plait_node_with_label (const PlaitNode *node, const char *label);
PlaitNode *plait_node_with_bypass (const PlaitNode *node, gboolean bypass);

/* Gives it another id in memory only: it is saved with the one that it was read with. */
PlaitNode *plait_node_with_stand_in_id (const PlaitNode *node, const char *id);

/* The id that it is saved with, for the caller to free, or NULL. */
char *plait_node_dup_written_id (const PlaitNode *node);

/* It has copies of @wires in place of its own. */
PlaitNode *plait_node_with_wires (const PlaitNode *node, const GPtrArray *wires);

/* Adds a wire after any others of that input, or removes the one at @index in the node's wires. */
PlaitNode *plait_node_with_wire (const PlaitNode *node,
                                 const char *input,
                                 const char *from_node,
                                 const char *from_port);
PlaitNode *plait_node_without_wire (const PlaitNode *node, guint index);

/* It takes its own reference to @inner, which may be NULL. */
PlaitNode *plait_node_with_inner (const PlaitNode *node, PlaitInner *inner);

/* The same settings as a node of another @type. */
PlaitNode *plait_node_with_type (const PlaitNode *node, const PlaitNodeType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitNode, plait_node_unref)
