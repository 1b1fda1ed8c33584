/* What a stage does for a node type: it derives columns, and catches a call at the wrong time. */
#include "engine/run/scheduler.h"
#include "tests/support/in-process.h"

typedef enum
{
  IN_START,
  IN_STEP,
  IN_WORK,
  IN_COLLECT,
  IN_OTHER_THREAD,
  IN_CLEAR,
} Moment;

typedef struct
{
  const char *name;
  void (*call) (PlaitStage *stage);
  Moment moment;
  const char *caught_in; /* NULL if the call is allowed. */
} Rule;

static guint n_derivations;

static void
take (PlaitStage *stage)
{
  g_assert_null (plait_stage_take (stage, 0));
}

static void
warn (PlaitStage *stage)
{
  plait_stage_warn (stage, "A warning.");
}

static void
request_workspace (PlaitStage *stage)
{
  plait_stage_request_workspace (stage);
}

static void
get_output (PlaitStage *stage)
{
  plait_stage_get_output (stage);
}

static const Rule rules[] = {
  { "take-in-step", take, IN_STEP, NULL },
  { "take-in-start", take, IN_START, "plait_stage_take" },
  { "take-in-collect", take, IN_COLLECT, "plait_stage_take" },
  { "live-in-start", plait_stage_set_live, IN_START, NULL },
  { "live-in-step", plait_stage_set_live, IN_STEP, "plait_stage_set_live" },
  { "workspace-in-step", request_workspace, IN_STEP, "plait_stage_request_workspace" },
  { "output-in-collect", get_output, IN_COLLECT, "plait_stage_get_output" },
  { "warn-in-collect", warn, IN_COLLECT, NULL },
  { "warn-in-work", warn, IN_WORK, "plait_stage_warn" },
  { "warn-in-other-thread", warn, IN_OTHER_THREAD, "plait_stage_warn" },
  { "warn-in-clear", warn, IN_CLEAR, "plait_stage_warn" },
};

static void
call_if_due (PlaitStage *stage, Moment moment)
{
  const Rule *rule = plait_stage_get_stand_in_data (stage);

  if (rule->moment == moment)
    rule->call (stage);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  *(PlaitStage **) state = stage;
  call_if_due (stage, IN_START);
  return TRUE;
}

static gboolean
work (gpointer stage, PlaitOutput *output)
{
  call_if_due (stage, IN_WORK);
  return FALSE;
}

static gboolean
collect (gpointer stage, PlaitOutput *output, GError **error)
{
  call_if_due (stage, IN_COLLECT);
  return TRUE;
}

static gpointer
call_from_thread (gpointer stage)
{
  call_if_due (stage, IN_OTHER_THREAD);
  return NULL;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitJobType job = { .work = work, .collect = collect };

  call_if_due (stage, IN_STEP);
  g_thread_join (g_thread_new ("other", call_from_thread, stage));
  plait_stage_submit (stage, &job, stage, 0);
  return PLAIT_STEP_DONE;
}

static void
clear (gpointer state)
{
  call_if_due (*(PlaitStage **) state, IN_CLEAR);
}

static void
run_with_stand_in (const char *text, PlaitStandIn stand_in)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  g_string_printf (
      nodes,
      "{\"id\":\"s\",\"type\":\"source\",\"config\":{\"format\":\"csv\",\"text\":\"%s\"}},"
      "{\"id\":\"n\",\"type\":\"sort\",\"inputs\":{\"in\":\"s\"},"
      "\"config\":{\"by\":[{\"field\":\"a\"}]}}",
      text);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1, "/");
  g_autoptr (PlaitReport) report =
      plait_run (pipeline, &(PlaitRunOptions){ .up_to = "n", .stand_in = stand_in }, NULL);

  g_assert_cmpint (report->status, ==, PLAIT_RUN_SUCCEEDED);
}

static void
test_rule (gconstpointer data)
{
  static const PlaitBehaviour behaviour = { sizeof (PlaitStage *), start, step, clear, NULL };
  const Rule *rule = data;

  if (rule->caught_in == NULL || g_test_subprocess ())
    {
      run_with_stand_in ("a", (PlaitStandIn){ &behaviour, (gpointer) rule });
      return;
    }

  g_autofree char *pattern = g_strdup_printf ("*CRITICAL*%s: assertion*", rule->caught_in);

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr (pattern);
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  plait_column_flow_keep (flow);
  n_derivations++;
}

static PlaitStep
check_columns (PlaitStage *stage, gpointer state, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    return plait_stage_wait_or_finish (stage, 0);

  g_assert_cmpstr (plait_stage_get_columns (stage, 0)->model.data, ==, "{\"a\":null,\"b\":null}");
  return PLAIT_STEP_AGAIN;
}

/* At most once while the input's are unknown, and once when they come: not for each batch. */
static void
test_derived_columns (void)
{
  static const PlaitBehaviour behaviour = { .step = check_columns,
                                            .derive_columns = derive_columns };

  run_with_stand_in ("a,b\\n1,2\\n3,4\\n5,6\\n7,8", (PlaitStandIn){ &behaviour, &n_derivations });
  g_assert_cmpuint (n_derivations, >=, 1);
  g_assert_cmpuint (n_derivations, <=, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *path = g_strconcat ("/stage/rule/", rules[i].name, NULL);

      g_test_add_data_func (path, &rules[i], test_rule);
    }

  g_test_add_func ("/stage/derived-columns", test_derived_columns);
  return g_test_run ();
}
