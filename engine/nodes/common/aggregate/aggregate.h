/* An aggregate as a node's settings give it: what to make of which values. */
#pragma once

#include "engine/expr/expression.h"
#include "engine/run/stage.h"

/* Those before FIRST skip blanks. */
typedef enum
{
  PLAIT_AGGREGATE_COUNT,
  PLAIT_AGGREGATE_COUNT_DISTINCT, /* Its tally counts; the caller leaves the repeats out. */
  PLAIT_AGGREGATE_SUM,
  PLAIT_AGGREGATE_MEAN,
  PLAIT_AGGREGATE_MEDIAN,
  PLAIT_AGGREGATE_MIN,
  PLAIT_AGGREGATE_MAX,
  PLAIT_AGGREGATE_JOIN,
  PLAIT_AGGREGATE_FIRST,
  PLAIT_AGGREGATE_LAST,
  PLAIT_AGGREGATE_COLLECT,
  PLAIT_N_AGGREGATE_OPS,
} PlaitAggregateOp;

/* The choices of an "op" setting: "only", which is FIRST to a node that refuses a second record
 * itself, and then one for each of the above. */
extern const PlaitChoice plait_aggregate_choices_with_only[];
#define PLAIT_AGGREGATE_CHOICES (plait_aggregate_choices_with_only + 1)

/* The names of those that cannot do without a value, for a PLAIT_WHEN(). */
#define PLAIT_AGGREGATES_OF_VALUES                                                                 \
  "count_distinct", "sum", "mean", "median", "min", "max", "join", "first", "last"

/* The fields of the declarations that several types have beside their "op". */
#define PLAIT_OPTIONAL_VALUE_SETTING                                                               \
  .name = "value", .kind = PLAIT_SETTING_EXPRESSION, .label = N_ ("Value"),                        \
  .help = N_ ("An expression to count or collect, in place of whole records."),                    \
  .when = PLAIT_WHEN ("op", "count", "collect"), .default_help = N_ ("The whole record")
#define PLAIT_SEPARATOR_SETTING                                                                    \
  .name = "separator", .kind = PLAIT_SETTING_TEXT, .flags = PLAIT_SETTING_MAY_BE_EMPTY,            \
  .label = N_ ("Separator"), .help = N_ ("What stands between the texts."),                        \
  .when = PLAIT_WHEN ("op", "join"), .default_json = "\", \""
#define PLAIT_AGGREGATE_WHERE_SETTING                                                              \
  .name = "where", .kind = PLAIT_SETTING_EXPRESSION, .flags = PLAIT_SETTING_CONDITION,             \
  .label = N_ ("Only where"),                                                                      \
  .help = N_ ("A condition. Records that do not meet it are left out of this result alone."),      \
  .default_help = N_ ("Every record")

typedef struct
{
  PlaitAggregateOp op;
  PlaitExpression *value; /* NULL where it takes whole records. */
  PlaitExpression *where; /* NULL where it takes them all. */
  char *separator;        /* Of a join, as it stands inside a JSON text. */
  PlaitTypedField column; /* What @value gives, once it is fitted. */
} PlaitAggregate;

static inline gboolean
plait_aggregate_sums (const PlaitAggregate *aggregate)
{
  return aggregate->op == PLAIT_AGGREGATE_SUM || aggregate->op == PLAIT_AGGREGATE_MEAN;
}

static inline gboolean
plait_aggregate_orders (const PlaitAggregate *aggregate)
{
  return aggregate->op == PLAIT_AGGREGATE_MIN || aggregate->op == PLAIT_AGGREGATE_MAX;
}

/* Appends the shape (types.h) of its results, for records that have these @types. */
void
plait_aggregate_append_shape (const PlaitAggregate *aggregate, PlaitTypeIndex *types, GString *out);

/* Whether a result may be an object, for records that have these @columns, which may be NULL. */
gboolean plait_aggregate_may_give_objects (const PlaitAggregate *aggregate,
                                           const PlaitColumns *columns);

/* A node's aggregates. It owns all that it points to. */
typedef struct
{
  PlaitAggregate *items;
  guint count;

  /*< private >*/
  guint8
      *met; /* For each, the classes of value that it has had. NULL if a failure stops the run. */
} PlaitAggregates;

/* Call from start. It makes room for @count, each of which is then read. */
void plait_aggregates_init (PlaitAggregates *aggregates, PlaitStage *stage, guint count);
void plait_aggregates_clear (PlaitAggregates *aggregates);

/* Reads whichever of "value", "where" and "separator" apply in @config. */
gboolean plait_aggregate_read (PlaitAggregate *aggregate,
                               PlaitAggregateOp op,
                               PlaitStage *stage,
                               const PlaitConfig *config,
                               GError **error);

/* Call once input 0 has been awaited, and before its first record is evaluated. */
void plait_aggregates_fit (PlaitAggregates *aggregates, PlaitStage *stage);

/* Call once the input has ended and its jobs are collected. */
void plait_aggregates_warn (const PlaitAggregates *aggregates, PlaitStage *stage);
