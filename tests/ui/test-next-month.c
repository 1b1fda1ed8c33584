/* Giving a source another file, and a run other values. JSON has ' in place of ". */

#include "engine/inspect/replacement-settings.h"
#include "engine/pipeline/params.h"
#include "engine/run/run.h"
#include "tests/support/listings.h"
#include "tests/support/model.h"
#include "tests/support/widgets.h"
#include "ui/document/document-run.h"
#include "ui/graph/replace-file.h"
#include "ui/graph/run-plan.h"

#define MAY "order,cust_id,qty,amount,note\n1,C1,2,10.50,rush\n2,C2,1,4.25,gift\n"

#define SALES                                                                                      \
  "{'id':'s','type':'source','config':{'path':'may.csv','numbers':['qty'],"                        \
  "'columns':[{'name':'amount','kind':'number'}]}}"
#define JOB                                                                                                           \
  SALES                                                                                                               \
  ",{'id':'c','type':'source','config':{'text':'cust_id,city\\nC1,Oslo\\nC2,Rome','format':'csv'}},"                  \
  "{'id':'m','type':'merge','inputs':{'a':'s','b':'c'},'config':{'keys_a':['cust_id']}},"                             \
  "{'id':'t','type':'transform','inputs':{'in':'m'},'config':{'steps':["                                              \
  "{'op':'set','field':'total','value':'qty * amount'},{'op':'set','field':'x','value':'concat(total, city, note)'}," \
  "{'op':'remove','fields':['x']}]}},"                                                                                \
  "{'id':'o','type':'sink','inputs':{'in':'t'},'config':{'path':'out.csv'}}"

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitPipeline *pipeline;
  char *changed; /* The settings that the last replacement lists. */
} Job;

static void
job_clear (Job *job)
{
  plait_pipeline_unref (job->pipeline);
  plait_sandbox_free (job->sandbox);
  g_free (job->changed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* Without @may, the old file is gone. */
static Job
job_new (const char *nodes, const char *may)
{
  Job job = { .sandbox = plait_sandbox_new () };

  if (may != NULL)
    plait_sandbox_write (job.sandbox, "may.csv", may);
  job.pipeline = plait_test_pipeline_new (job.sandbox->path, nodes);
  return job;
}

/* Gives "s" a new file, and accepts the matches, which must be @expected: "old>new@user" for each.
 */
static void
replace (Job *job, const char *name, const char *text, const char *expected)
{
  g_autofree char *path = plait_sandbox_dup_path (job->sandbox, name);
  g_autoptr (PlaitPipeline) before = job->pipeline;
  g_autoptr (PlaitChange) change = plait_change_new (before);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autoptr (PlaitReplacement) replacement = NULL;

  if (text != NULL)
    plait_sandbox_write (job->sandbox, name, text);
  replacement = plait_replacement_new (&(PlaitReadingContext){ .pipeline = before }, "s", path,
                                       NULL);
  for (guint i = 0; i < replacement->missing->len; i++)
    {
      const PlaitMissingColumn *column = replacement->missing->pdata[i];
      const char *new_name = plait_replacement_get_new_name (replacement, column);
      g_autofree char *users = g_strjoinv ("+", column->users);

      if (column->is_used)
        g_string_append_printf (found, "%s%s>%s@%s", found->len > 0 ? " " : "", column->name,
                                new_name != NULL ? new_name : "", users);
    }

  g_auto (GStrv) changed = plait_replacement_dup_changed_settings (replacement);

  g_free (job->changed);
  job->changed = g_strjoinv (", ", changed);
  g_assert_cmpstr (found->str, ==, expected);
  plait_edit_replace_file (change, replacement);
  job->pipeline = plait_change_finish (change);
}

static void
assert_writes (const Job *job, const char *expected)
{
  g_autoptr (PlaitReport) report = plait_run (job->pipeline, &(PlaitRunOptions){ 0 }, NULL);
  g_autofree char *written = plait_sandbox_read (job->sandbox, "out.csv", NULL);
  g_autoptr (GString) lines = g_string_new (written);

  g_assert_cmpint (report->status, ==, PLAIT_RUN_SUCCEEDED);
  g_string_replace (lines, "\r", "", 0);
  g_assert_cmpstr (lines->str, ==, expected);
}

static void
assert_source (const Job *job, const char *config)
{
  g_autofree char *expected = plait_model_json (config);
  g_autofree char *found =
      plait_span_dup (plait_pipeline_find_node (job->pipeline, "s")->config.json);

  g_assert_cmpstr (found, ==, expected);
}

#define WRITTEN "order,cust_id,qty,amount,note,city,total\n7,C2,3,2.50,late,Rome,7.50\n"

static void
test_renamed_month_after_month (void)
{
  g_auto (Job) job = job_new (JOB, MAY);

  replace (&job, "june.csv", "Nr.,Customer ID,Quantity,Betrag `€`,note\n7,C2,3,2.50,late\n",
           "cust_id>Customer ID@m qty>Quantity@t amount>Betrag `€`@t order>Nr.@");
  assert_writes (&job, WRITTEN);
  assert_source (
      &job,
      "{'path':'june.csv','numbers':['Quantity'],'columns':[{'name':'Betrag `€`','kind':'number'}]}");
  g_assert_cmpuint (plait_pipeline_get_n_nodes (job.pipeline), ==, 6);

  replace (&job, "july.csv", "Nr.,Customer ID,Quantity,Sum,note\n7,C2,3,2.50,late\n",
           "Betrag `€`>Sum@Old Names");
  assert_writes (&job, WRITTEN);
  g_assert_cmpuint (plait_pipeline_get_n_nodes (job.pipeline), ==, 6);

  replace (
      &job, "august.csv", "order,cust_id,qty,amount,note\n7,C2,3,2.50,late\n",
      "Nr.>order@Old Names Customer ID>cust_id@Old Names Quantity>qty@Old Names Sum>amount@Old Names");
  assert_writes (&job, WRITTEN);
  g_assert_cmpuint (plait_pipeline_get_n_nodes (job.pipeline), ==, 5);
}

/* Neither the field that a step makes nor the other source's is taken for a missing one. */
static void
test_old_file_is_gone (void)
{
  g_auto (Job) job = job_new (JOB, NULL);

  replace (&job, "june.csv", "order,CustomerId,qty,amount_eur,notes\n7,C2,3,2.50,late\n",
           "cust_id>CustomerId@m amount>amount_eur@t note>notes@t");
  assert_writes (&job, WRITTEN);
}

static void
test_file_was_overwritten (void)
{
  g_auto (Job) job = job_new (JOB, MAY);

  replace (&job, "may.csv", "order,cust_id,qty,Betrag,note\nA7,C2,3,2.50,late\n",
           "amount>Betrag@t");
}

static void
test_only_letter_case_differs (void)
{
  g_auto (Job) job = job_new (JOB, MAY);

  replace (&job, "june.csv", "order,cust_id,qty,AMOUNT,note\n7,C2,3,2.50,late\n",
           "amount>AMOUNT@t");
  assert_writes (&job, WRITTEN);
}

static void
test_values_tell_moved_columns_apart (void)
{
  g_auto (Job) job = job_new (
      "{'id':'s','type':'source','config':{'path':'may.csv'}},"
      "{'id':'g','type':'group','inputs':{'in':'s'},'config':{'by':['town','who','code']}}",
      "town,who,code,unused\nOslo,Ada,A-1,5\nRome,Bo,B-2,6\n");

  replace (&job, "june.csv", "y,x,z\nAda,Rome,2026-01-01\nBo,Oslo,2026-01-02\n",
           "town>x@g who>y@g code>@g");
}

/* A merge of many inputs names its columns after the nodes that feed it. */
static void
test_inputs_keep_their_names (void)
{
  g_auto (Job) job = job_new (
      "{'id':'s','type':'source','config':{'path':'may.csv'}},"
      "{'id':'c','type':'source','config':{'text':'id,n\\n1,c','format':'csv'}},"
      "{'id':'m','type':'merge','inputs':{'a':'c','b':'s'},'config':{'method':'columns','column_option':'full_outer'}},"
      "{'id':'o','type':'sink','inputs':{'in':'m'},'config':{'path':'out.csv'}}",
      "id,n\n1,s\n");

  assert_writes (&job, "id,n,n_s\n1,c,s\n");
  replace (&job, "june.csv", "key,n\n1,s\n", "id>key@");
  assert_writes (&job, "id,n,n_s\n1,c,s\n");
}

static void
test_kinds_of_an_unwired_source (void)
{
  g_auto (Job) job = job_new (SALES, MAY);

  replace (&job, "june.csv", "order,cust_id,Amount due,note\n7,C2,2.50,late\n", "");
  assert_source (&job, "{'path':'june.csv','columns':[{'name':'Amount due','kind':'number'}]}");
  g_assert_cmpuint (plait_pipeline_get_n_nodes (job.pipeline), ==, 1);
}

static void
test_settings (void)
{
  static const char *const cases[][4] = {
    { "'separator':';','null_values':['-']", "b.csv", "a;b\n1;2\n",
      "'separator':';','null_values':['-']" },
    { "'separator':';','null_values':['-']", "b.csv", "a,b\n1,2\n", "'null_values':['-']" },
    { "'columns':[{'name':'`b`','kind':'number'}]", "b.csv", "a;b\n1;2\n",
      "'columns':[{'name':'`b`','kind':'number'}]" },
    { "'last_row':2,'header_row':1", "b.csv", "a;b\n1;2\n3;4\n", "'header_row':1" },
    { "'encoding':'windows-1252'", "b.csv", "a;b\n1;\xe9\n", "'encoding':'windows-1252'" },
    { "'encoding':'windows-1252','skip_rows':0", "b.csv", "a;b\n1;é\n", "'skip_rows':0" },
    { "'format':'csv','skip_rows':0", "b.json", "[{\"a\":1,\"b\":2}]", "'skip_rows':0" },
    { "'skip_rows':0", "b.dat", "a;b\n1;2\n", "'skip_rows':0,'format':'csv'" },
    { "'format':'xlsx','range':'B4:F200'", "b.dat", "broken", "'format':'xlsx'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *nodes = g_strdup_printf (
          "{'id':'s','type':'source','config':{'path':'may.csv',%s}}", cases[i][0]);
      g_autofree char *expected = g_strdup_printf ("{'path':'%s',%s}", cases[i][1], cases[i][3]);
      g_auto (Job) job = job_new (nodes, "a;b\n5;6\n");

      replace (&job, cases[i][1], cases[i][2], "");
      assert_source (&job, expected);
    }
}

#define NUMBERS "'numbers':['n']"
#define DAY_FIRST "'columns':[{'name':'d','kind':'date','format':'%d/%m/%Y'}]"
#define UNITS "a,n\ncode,kg\n"

/* What is written from june.csv, after a source with some settings has read may.csv. */
static const struct
{
  const char *name;
  const char *settings;
  const char *may; /* NULL if it is gone. */
  const char *june;
  const char *changed;
  const char *written; /* NULL if the source stops to ask, or a record fails. */
  const char *matches;
} layouts[] = {
  { "total-is-gone", "'footer_rows':1", "a,n\nx,1\nTotal,9\n", "a,n\nx,1\ny,2\nz,4\n",
    "Footer rows", "a,n\nx,1\ny,2\nz,4\n", "" },
  { "total-is-found-again", "'footer_rows':1", "a,n\nx,1\nTotal,9\n", "a,n\nx,1\ny,2\nTotal,3\n",
    "Footer rows", "a,n\nx,1\ny,2\n", "" },
  { "no-footer-stays", "'footer_rows':0", "a,n\nx,1\n", "a,n\nx,1\ny,2\nTotal,3\n", "",
    "a,n\nx,1\ny,2\nTotal,3\n", "" },
  { "longer", "'last_row':2", "a,n\nx,1\n", "a,n\nx,1\ny,2\n", "Last row", "a,n\nx,1\ny,2\n", "" },
  { "units-stay", "'skip_rows':1", UNITS "x,1\n", UNITS "y,2\nz,3\n", "", "a,n\ny,2\nz,3\n", "" },
  { "units-are-gone", "'skip_rows':1", UNITS "x,1\n", "a,n\ny,2\nz,3\n", "Rows to skip",
    "a,n\ny,2\nz,3\n", "" },
  { "units-are-unknown", "'skip_rows':1", NULL, "a,n\ny,2\nz,3\n", "Rows to skip",
    "a,n\ny,2\nz,3\n", "" },
  { "title-stays", "'header_row':2", "May\na,n\nx,1\n", "June\na,n\ny,2\n", "", "a,n\ny,2\n", "" },
  { "title-is-gone", "'header_row':2", NULL, "a,n\ny,2\nz,3\n", "Header row", "a,n\ny,2\nz,3\n",
    "" },
  { "title-above-given-names", "'header_row':2,'column_names':['p','q']", "May\na,n\nx,1\n",
    "a,n\ny,2\nz,3\n", "Header row", "p,q\ny,2\nz,3\n", "" },
  { "title-without-header", "'header':false,'header_row':2,'column_names':['p','q']", "May\nx,1\n",
    "y,2\nz,3\n", "Header row", "p,q\ny,2\nz,3\n", "" },
  { "header-is-lower", "'header_rows':2", NULL, "a,n\ny,2\nz,3\n", "Rows in the header",
    "a,n\ny,2\nz,3\n", "" },
  { "names-stay", "'column_names':['p','q']", "a,n\nx,1\n", "a,m\ny,2\n", "", "p,q\ny,2\n", "" },
  { "columns-moved", "'column_names':['p','q']", "a,n\nx,1\ny,2\n", "n,a\n1,x\n2,y\n",
    "Column names", "q,p\n1,x\n2,y\n", "p>a@ q>n@" },
  { "mark-goes-with-separator", "'decimal_mark':','," NUMBERS, "a;n\nx;1,5\n",
    "a,n\nx,1.250\ny,3.125\n", "Decimal mark", "a,n\nx,1.250\ny,3.125\n", "" },
  { "mark-stays", "'decimal_mark':','," NUMBERS, "a;n\nx;1,5\n", "a;n\nx;1.250\n", "",
    "a,n\nx,1250\n", "" },
  { "mark-is-borne-out", "'decimal_mark':','," NUMBERS, NULL, "a;n\nx;1.250\ny;2,5\n", "",
    "a,n\nx,1250\ny,2.5\n", "" },
  { "mark-is-the-other", "'decimal_mark':','," NUMBERS, "a;n\nx;1,5\n", "a;n\nx;1.250\ny;2.5\n",
    "Decimal mark", "a,n\nx,1.250\ny,2.5\n", "" },
  { "mark-is-unknown", "'decimal_mark':','," NUMBERS, NULL, "a;n\nx;1.250\n", "Decimal mark", NULL,
    "" },
  { "dates-stay", DAY_FIRST, "a,d\nx,25/05/2026\n", "a,d\nx,03/06/2026\n", "",
    "a,d\nx,2026-06-03\n", "" },
  { "month-is-first", DAY_FIRST, "a,d\nx,25/05/2026\n", "a,d\nx,06/03/2026\ny,06/25/2026\n",
    "Column kinds", "a,d\nx,2026-06-03\ny,2026-06-25\n", "" },
  { "renamed-month-is-first", DAY_FIRST, "a,d\nx,25/05/2026\n",
    "a,day\nx,06/03/2026\ny,06/25/2026\n", "Column kinds", "a,d\nx,2026-06-03\ny,2026-06-25\n",
    "d>day@" },
  { "dates-are-iso", DAY_FIRST, "a,d\nx,25/05/2026\n", "a,d\nx,2026-06-03\n", "Column kinds",
    "a,d\nx,2026-06-03\n", "" },
  { "dates-are-in-doubt", DAY_FIRST, "a;d\nx;25/05/2026\n", "a,d\nx,06/03/2026\n", "Column kinds",
    NULL, "" },
};

static void
test_layout (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autofree char *nodes =
      g_strdup_printf ("{'id':'s','type':'source','config':{'path':'may.csv',%s}},"
                       "{'id':'o','type':'sink','inputs':{'in':'s'},'config':{'path':'out.csv'}}",
                       layouts[i].settings);
  g_auto (Job) job = job_new (nodes, layouts[i].may);

  replace (&job, "june.csv", layouts[i].june, layouts[i].matches);
  g_assert_cmpstr (job.changed, ==, layouts[i].changed);
  if (layouts[i].written != NULL)
    assert_writes (&job, layouts[i].written);
  else
    {
      g_autoptr (PlaitReport) report = plait_run (job.pipeline, &(PlaitRunOptions){ 0 }, NULL);

      g_assert_cmpint (report->status, !=, PLAIT_RUN_SUCCEEDED);
    }
}

static void
test_range (void)
{
  static const char *const cases[][2] = {
    { "A1:A2", "{'path':'june.xlsx','range':'A1:A'}" },
    { "A2:A3", "{'path':'june.xlsx'}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *nodes = g_strdup_printf (
          "{'id':'s','type':'source','config':{'path':'may.xlsx','range':'%s'}},"
          "{'id':'f','type':'filter','inputs':{'in':'s'},'config':{'where':'amount > 1'}}",
          cases[i][0]);
      g_auto (Job) job = job_new (nodes, NULL);
      g_autoptr (PlaitPipeline) maker = plait_test_pipeline_new (
          job.sandbox->path,
          "{'id':'a','type':'source','config':{'text':'amount\\n1\\n2\\n3','format':'csv'}},"
          "{'id':'x','type':'sink','inputs':{'in':'a'},'config':{'path':'june.xlsx'}}");

      plait_report_free (plait_run (maker, &(PlaitRunOptions){ 0 }, NULL));
      replace (&job, "june.xlsx", NULL, "");
      assert_source (&job, cases[i][1]);
    }
}

static void
test_kept_settings_are_named (void)
{
  g_auto (Job) job = job_new (
      "{'id':'plain','type':'source','config':{'path':'a.csv','header_row':1,'footer_rows':0," NUMBERS
      "}},"
      "{'id':'s','type':'source','config':{'path':'a.csv','header_row':3,'separator':';','footer_rows':1,"
      "'decimal_mark':','," DAY_FIRST "}}",
      NULL);
  const PlaitNode *source = plait_pipeline_find_node (job.pipeline, "s");
  const PlaitNode *plain = plait_pipeline_find_node (job.pipeline, "plain");
  g_autoptr (PlaitNode) edited = plait_node_with_settings (source, "{\"header_row\":2}");
  g_autofree char *all = plait_source_warn_of_other_file (source, source);
  g_autofree char *rest = plait_source_warn_of_other_file (source, edited);

  g_assert_nonnull (strstr (all, ": Header row, Footer rows, Decimal mark, Column kinds. "));
  g_assert_nonnull (strstr (rest, ": Footer rows, Decimal mark, Column kinds. "));
  g_assert_null (plait_source_warn_of_other_file (plain, plain));
}

static void
test_sheet_has_another_name (void)
{
  g_auto (Job) job =
      job_new ("{'id':'s','type':'source','config':{'path':'may.xlsx','sheet':'May'}},"
               "{'id':'f','type':'filter','inputs':{'in':'s'},'config':{'where':'amount > 1'}}",
               NULL);
  g_autoptr (PlaitPipeline) maker = plait_test_pipeline_new (
      job.sandbox->path,
      "{'id':'a','type':'source','config':{'text':'[{\\'remark\\':1}]'}},"
      "{'id':'b','type':'source','config':{'text':'[{\\'amount\\':2}]'}},"
      "{'id':'x','type':'sink','inputs':{'in':'a'},'config':{'path':'june.xlsx','sheet':'About'}},"
      "{'id':'y','type':'sink','inputs':{'in':'b'},'config':{'path':'june.xlsx','sheet':'June'}}");

  plait_report_free (plait_run (maker, &(PlaitRunOptions){ 0 }, NULL));
  replace (&job, "june.xlsx", NULL, "");
  assert_source (&job, "{'path':'june.xlsx','sheet':'June'}");
}

static PlaitDocument *
open_monthly (const PlaitSandbox *sandbox, const char *output)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id':'s','type':'source','config':{'path':'${month}.csv'}},"
                       "{'id':'o','type':'sink','inputs':{'in':'s'},'config':{'path':'%s'}}",
                       output);
  g_autoptr (PlaitPipeline) bare = plait_test_pipeline_new (sandbox->path, nodes);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_with_param (bare, "month", "may");

  return plait_document_new_for_pipeline (pipeline);
}

static void
test_run_with_values (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = open_monthly (sandbox, "${month}.jsonl");
  PlaitPipeline *pipeline = plait_document_get_pipeline (document);
  g_autoptr (GPtrArray) values = plait_run_values_list (pipeline, NULL);

  g_assert_cmpuint (values->len, ==, 3);
  g_assert_true (plait_run_value_lacks_file (values->pdata[1], pipeline));

  plait_sandbox_write (sandbox, "june.csv", "a\nx\n");
  plait_run_value_give (values->pdata[0], "june");

  g_autoptr (PlaitRunPlan) plan = plait_run_plan_new (pipeline, values);

  plait_document_run_with (document, plan->pipeline, plan->lines);
  plait_wait_until (plait_document_get_report (document) != NULL);

  g_autofree char *written = plait_sandbox_read (sandbox, "june.jsonl", NULL);
  g_autoptr (GPtrArray) again = plait_run_values_list (pipeline, values);

  g_assert_cmpstr (written, ==, "{\"a\":\"x\"}\n");
  g_assert_true (plait_document_get_pipeline (document) == pipeline);
  g_assert_cmpstr (((PlaitRunValue *) again->pdata[0])->given, ==, "june");
}

static void
test_renamed_column_in_one_run (void)
{
  g_auto (Job) job =
      job_new ("{'id':'a','type':'source','config':{'text':'k,Amount\\np,1','format':'csv'}},"
               "{'id':'s','type':'source','config':{'path':'may.csv','numbers':['Price']}},"
               "{'id':'m','type':'merge','inputs':{'a':'a','b':'s'},'config':{'method':'rows',"
               "'same_columns':[['Amount','Price']],'input_field':'From'}},"
               "{'id':'o','type':'sink','inputs':{'in':'m'},'config':{'path':'out.jsonl'}}",
               "k,Price\nq,2\n");
  g_autoptr (GPtrArray) values = plait_run_values_list (job.pipeline, NULL);
  g_autofree char *id = NULL;
  g_autofree char *path = NULL;

  plait_sandbox_write (job.sandbox, "june.csv", "k,Net price\nr,3\n");
  plait_run_value_give (values->pdata[0], "june.csv");

  g_autoptr (PlaitRunPlan) plan = plait_run_plan_new (job.pipeline, values);
  g_autoptr (PlaitPipeline) before = plait_run_plan_ref_next (plan, &id, &path);
  g_autoptr (PlaitReplacement) replacement =
      plait_replacement_new (&(PlaitReadingContext){ .pipeline = before }, id, path, NULL);

  g_assert_cmpstrv (((PlaitMissingColumn *) replacement->missing->pdata[0])->users,
                    ((const char *[]){ "m", NULL }));
  plait_run_plan_fit (plan, replacement);
  g_assert_null (plait_run_plan_ref_next (plan, &id, &path));
  plait_report_free (plait_run (plan->pipeline, &(PlaitRunOptions){ 0 }, NULL));

  g_autofree char *written = plait_sandbox_read (job.sandbox, "out.jsonl", NULL);

  g_assert_cmpstr (written, ==,
                   "{\"k\":\"p\",\"Amount\":\"1\",\"From\":\"a\"}\n"
                   "{\"k\":\"r\",\"Amount\":3,\"From\":\"s\"}\n");
  g_assert_cmpstr (plan->lines->pdata[1], ==, "s: the column “Net price” is read as “Price”");
}

static void
test_one_value_for_each_file (void)
{
  g_auto (Job) job = job_new (
      "{'id':'s','type':'source','config':{'path':'may.csv'}},"
      "{'id':'t','type':'source','config':{'path':'./may.csv'}},"
      "{'id':'x','type':'sink','inputs':{'in':'s'},'config':{'path':'may.xlsx','sheet':'X'}},"
      "{'id':'y','type':'sink','inputs':{'in':'t'},'config':{'path':'may.xlsx','sheet':'Y'}}",
      MAY);
  g_autoptr (GPtrArray) values = plait_run_values_list (job.pipeline, NULL);

  g_assert_cmpuint (values->len, ==, 2);
  g_assert_cmpstr (((PlaitRunValue *) values->pdata[1])->title, ==, "x, y");
  plait_run_value_give (values->pdata[1], "june.xlsx");

  g_autoptr (PlaitPipeline) changed = plait_pipeline_with_run_values (job.pipeline, values);
  g_autofree char *path = plait_config_dup_text (&plait_pipeline_find_node (changed, "y")->config,
                                                 "path");

  g_assert_cmpstr (path, ==, "june.xlsx");
}

static guint
count_risks (PlaitDocument *document, const GPtrArray *values)
{
  g_autoptr (PlaitPipeline) pipeline =
      plait_pipeline_with_run_values (plait_document_get_pipeline (document), values);
  g_autoptr (GPtrArray) risks = NULL;

  plait_document_vouch_for_values (document, values);
  risks = plait_consent_list_risks (plait_document_get_consent (document), pipeline);
  return risks->len;
}

static void
test_only_entered_paths_are_trusted (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitDocument) document = open_monthly (sandbox, ".hidden-${month}.csv");
  g_autoptr (GPtrArray) values = plait_run_values_list (plait_document_get_pipeline (document),
                                                        NULL);

  plait_run_value_give (values->pdata[0], "june");
  g_assert_cmpuint (count_risks (document, values), ==, 1);
  plait_run_value_give (values->pdata[2], ".mine.csv");
  g_assert_cmpuint (count_risks (document, values), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/replace/month-after-month", test_renamed_month_after_month);
  g_test_add_func ("/replace/old-file-is-gone", test_old_file_is_gone);
  g_test_add_func ("/replace/overwritten", test_file_was_overwritten);
  g_test_add_func ("/replace/letter-case", test_only_letter_case_differs);
  g_test_add_func ("/replace/moved-columns", test_values_tell_moved_columns_apart);
  g_test_add_func ("/replace/input-names", test_inputs_keep_their_names);
  g_test_add_func ("/replace/unwired", test_kinds_of_an_unwired_source);
  g_test_add_func ("/replace/settings", test_settings);
  g_test_add_func ("/replace/sheet", test_sheet_has_another_name);
  g_test_add_func ("/replace/range", test_range);
  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autofree char *path = g_strconcat ("/replace/layout/", layouts[i].name, NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_layout);
    }
  g_test_add_func ("/run-with/kept-settings", test_kept_settings_are_named);
  g_test_add_func ("/run-with/values", test_run_with_values);
  g_test_add_func ("/run-with/renamed-column", test_renamed_column_in_one_run);
  g_test_add_func ("/run-with/one-value-a-file", test_one_value_for_each_file);
  g_test_add_func ("/run-with/trust", test_only_entered_paths_are_trusted);

  return g_test_run ();
}
