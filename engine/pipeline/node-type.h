/* A node type is one constant descriptor. Lists of types end in NULL. */
#pragma once

#include "engine/pipeline/config.h"
#include "engine/pipeline/ports.h"
#include "engine/pipeline/presets.h"

#define PLAIT_MAX_ORDERED_GROUPS 4

typedef struct _PlaitNode PlaitNode;
typedef struct _PlaitBehaviour PlaitBehaviour;
typedef struct _PlaitNodeType PlaitNodeType;

typedef enum
{
  PLAIT_CATEGORY_READ_WRITE,
  PLAIT_CATEGORY_MERGE,
  PLAIT_CATEGORY_CLEAN,
  PLAIT_CATEGORY_SHAPE,
  PLAIT_CATEGORY_STEER,
  PLAIT_CATEGORY_REUSE,
  PLAIT_N_CATEGORIES,
} PlaitCategory;

/* The part that a type plays in sub-pipelines: see inner.h and flat.h. */
typedef enum
{
  PLAIT_NESTING_NONE,
  PLAIT_NESTING_HOLDER,  /* It runs another file, which gives it its ports. */
  PLAIT_NESTING_INPUT,   /* It is an input port of its file. */
  PLAIT_NESTING_OUTPUT,  /* It is an output port of its file. */
  PLAIT_NESTING_CONDUIT, /* It stands for such a port in a flat pipeline, and passes records on. */
} PlaitNesting;

/* How to tell which input each field of a node's rows came from. It owns what it points to. */
typedef struct
{
  char *nest;                  /* The field that holds the second input's row, or NULL. */
  char *suffix;                /* What its name gains if it is taken. */
  gboolean is_wrapped;         /* The rows are inside a record. */
  gboolean suffixes_clashes;   /* A name that is taken gets that of its input added. */
  guint winner;                /* Otherwise, which of two inputs a shared name is taken from. */
  GPtrArray *fields_of_winner; /* NULL, or the paths of its only fields that are taken. */
} PlaitOriginRule;

/* A job that people know by a name of its own, and the settings that set a node up for it. A search
 * finds it beside the types. Its texts are marked with N_(). Lists end with a NULL label. */
typedef struct
{
  const char *label;
  const char *help;
  const char *keywords;
  const char *settings; /* For plait_node_with_settings(). */
} PlaitNodeUse;

/* Where a type's check puts what it finds. */
typedef struct _PlaitNodeCheck PlaitNodeCheck;

struct _PlaitNodeType
{
  const char *name;
  const char *label;
  const char *help;         /* One line, for the palette. */
  const char *description;  /* A paragraph, for the reference. */
  const char *keywords;     /* What people call it in other tools, for a search. May be NULL. */
  const char *icon;         /* "plait-NAME-symbolic", or NULL for a plain one. */
  const PlaitNodeUse *uses; /* May be NULL. */
  PlaitCategory category;
  gboolean is_secondary;        /* Seldom needed, so the palette keeps it folded away. */
  const PlaitSetting *settings; /* Read them with plait_node_type_get_settings(). */
  gboolean routes_failures;     /* on_error is "route" by default. */
  gboolean keeps_records;       /* Records leave as they came, with their schema and columns. */

  /* A JSON object of the settings with which a new node takes many inputs, or NULL. */
  const char *settings_for_many;

  PlaitNesting nesting;
  const PlaitNodeType *conduit; /* For a holder: the type that stands for its ports. */

  /* The order of the headings of its main and its secondary settings, if not that of the list. */
  const char *groups[PLAIT_MAX_ORDERED_GROUPS];
  const char *secondary_groups[PLAIT_MAX_ORDERED_GROUPS];

  /* These two must cope with settings that have problems. */
  void (*list_ports) (const PlaitConfig *config, PlaitPorts *ports); /* NULL: in and success. */
  char *(*summarise) (const PlaitConfig *config); /* The card's line, which the caller frees. */

  /* What its dialog offers for these settings, or NULL. May be NULL. */
  const PlaitPresets *(*get_presets) (const PlaitConfig *config);

  /* Finds the problems that the declarations cannot express. May be NULL. */
  void (*check) (const PlaitNode *node, PlaitNodeCheck *check);

  /* Whether its rows have fields of several inputs. If so it fills in @rule, whose parts the caller
   * frees. May be NULL. */
  gboolean (*get_origin_rule) (const PlaitConfig *config, PlaitOriginRule *rule);

  /* For a type whose nodes may be written in another form. Returns the ordinary form of @json, or
   * NULL if it is in that already, and adds a sentence to @faults for each fault that converting
   * hides. The caller frees all of these. May be NULL. */
  char *(*convert) (PlaitSpan json, GPtrArray *faults);

  /* Whether it brings in the cells of a table, where @path is its file's real name, or NULL. Such
   * text may stand for a value of any kind. May be NULL. */
  gboolean (*reads_cells) (const PlaitNode *node, const char *path);

  /* If it writes a sheet of the workbook at the real @path, and other nodes may write other sheets,
   * returns a text for the caller to free that tells the sheets apart. Both may be NULL. */
  char *(*dup_sheet) (const PlaitNode *node, const char *path);

  /* Returns a copy of @node that holds the data at @address itself, and takes its size from @room;
   * or NULL, with the reason. May be NULL. */
  PlaitNode *(*inline_data) (const PlaitNode *node,
                             const char *address,
                             gsize *room,
                             GError **error);

  /* What it does in a run: one behaviour, or a function that picks it by the settings. */
  const PlaitBehaviour *behaviour;
  const PlaitBehaviour *(*choose_behaviour) (const PlaitConfig *config);
};

/* Adds a problem with @setting, which may be NULL. The message need not name the node. */
void plait_node_check_add (PlaitNodeCheck *check, const char *setting, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

const PlaitNodeType *plait_node_type_find (const PlaitNodeType *const *types, const char *name);

/* The first of @types that declares a setting of @kind, or NULL. It sets the static @setting_name.
 */
const PlaitNodeType *plait_node_type_find_by_setting (const PlaitNodeType *const *types,
                                                      PlaitSettingKind kind,
                                                      const char **setting_name);

/* The first of @types that plays that part, or NULL. */
const PlaitNodeType *plait_node_type_find_by_nesting (const PlaitNodeType *const *types,
                                                      PlaitNesting nesting);

/* Its settings and those of its variants. The list is static, and never NULL. */
const PlaitSetting *plait_node_type_get_settings (const PlaitNodeType *type);

/* Both are static and translated. A type with no description of its own gives its line of help. */
const char *plait_node_type_describe (const PlaitNodeType *type);
const char *plait_category_get_label (PlaitCategory category);

/* The names of @types, for the caller to free. */
GStrv plait_node_types_dup_names (const PlaitNodeType *const *types);
