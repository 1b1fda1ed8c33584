#include "tests/support/case-run.h"

#include "engine/record/scan.h"
#include "tests/support/cli.h"

#define PIPELINE_FILE "p.plait.json"

typedef struct
{
  const PlaitCaseMode *mode;
  PlaitSandbox *sandbox;
  const char *input;     /* For the next command, or NULL. */
  PlaitOutcome *outcome; /* Of the last command, or NULL. */
  gboolean printed_data; /* It did, and not something for people to read. */
} Trial;

/* Returns what is wrong, or NULL. */
typedef char *(*SectionFunc) (Trial *trial, const PlaitCaseSection *section);

static char *
dup_word (const PlaitCaseSection *section, int index)
{
  g_auto (GStrv) words = NULL;
  int count = 0;

  if (!g_shell_parse_argv (section->arguments, &count, &words, NULL) || index >= count)
    g_error ("Line %u: “%s” lacks an argument", section->line, section->verb);
  return g_strdup (words[index]);
}

/* Line feeds in @text only lay it out. */
static GString *
unescape (const char *text)
{
  static const char letters[] = "nrt0\\";
  static const char meanings[] = "\n\r\t\0\\";
  GString *bytes = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at++)
    {
      const char *letter = *at == '\\' && at[1] != '\0' ? strchr (letters, at[1]) : NULL;

      if (letter != NULL)
        {
          g_string_append_c (bytes, meanings[letter - letters]);
          at++;
        }
      else if (g_str_has_prefix (at, "\\x") && g_ascii_isxdigit (at[2]) && g_ascii_isxdigit (at[3]))
        {
          g_string_append_c (
              bytes, (char) (g_ascii_xdigit_value (at[2]) * 16 + g_ascii_xdigit_value (at[3])));
          at += 3;
        }
      else if (*at != '\n')
        g_string_append_c (bytes, *at);
    }

  return bytes;
}

static GString *
dup_bytes (const PlaitCaseSection *section)
{
  return g_str_has_suffix (section->verb, "bytes") ? unescape (section->text)
                                                   : g_string_new (section->text);
}

static char *
write_file (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *name = dup_word (section, 0);
  g_autoptr (GString) bytes = dup_bytes (section);

  plait_sandbox_write_bytes (trial->sandbox, name, plait_span_of_string (bytes));
  return NULL;
}

static char *
write_nodes (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *text = g_strconcat ("{\"plait\":1,\"nodes\":[\n", section->text, "]}\n", NULL);

  plait_sandbox_write (trial->sandbox, PIPELINE_FILE, text);
  return NULL;
}

static char *
make_link (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *name = dup_word (section, 0);
  g_autofree char *target = dup_word (section, 1);

  plait_sandbox_link (trial->sandbox, name, target);
  return NULL;
}

static char *
keep_input (Trial *trial, const PlaitCaseSection *section)
{
  trial->input = section->text;
  return NULL;
}

/* Returns what is wrong if it does not exit with @status. */
static char *
call (Trial *trial, const char *command, const char *arguments, int status)
{
  static const char *const running[] = { "run", "preview", "merge", "trace", NULL };
  static const char *const printing_data[] = { "run", "preview", "merge", "schema", NULL };
  const char *input = g_steal_pointer (&trial->input);
  GSubprocessFlags flags = PLAIT_CLI_CAPTURE | (input != NULL ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0);
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (trial->sandbox, flags);
  const char *mode_flags = g_strv_contains (running, command) ? trial->mode->flags : "";
  g_autofree char *line = g_strjoin (" ", command, mode_flags, arguments, NULL);
  g_autoptr (GSubprocess) process = NULL;

  if (trial->mode->variable != NULL)
    g_subprocess_launcher_setenv (launcher, trial->mode->variable, "1", TRUE);
  if (trial->mode->locale != NULL)
    {
      g_subprocess_launcher_setenv (launcher, "LOCPATH", PLAIT_LOCALES, TRUE);
      g_subprocess_launcher_setenv (launcher, "LC_ALL", trial->mode->locale, TRUE);
    }
  process = plait_cli_start (launcher, line);

  trial->printed_data = strstr (line, "--help") == NULL &&
                        (g_strv_contains (printing_data, command) ||
                         strstr (line, "--json") != NULL);
  g_clear_pointer (&trial->outcome, plait_outcome_free);
  trial->outcome = plait_cli_finish (process, input);
  if (trial->outcome->status == status)
    return NULL;
  return g_strdup_printf ("It exited with %d:\n%s%s", trial->outcome->status,
                          trial->outcome->output, trial->outcome->errors);
}

/* Each line of @lines must be in @text, in any letter case, or else none may be. */
static char *
compare_lines (const char *text, const char *lines, gboolean wanted)
{
  g_auto (GStrv) parts = g_strsplit (lines, "\n", -1);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *part = g_utf8_casefold (parts[i], -1);

      if (*part != '\0' && (strstr (folded, part) != NULL) != wanted)
        return g_strdup_printf ("“%s” %s in:\n%s", parts[i], wanted ? "is not" : "is", valid);
    }

  return NULL;
}

static char *
compare_bytes (PlaitSpan got, PlaitSpan wanted)
{
  if (plait_span_is_absent (got))
    return g_strdup ("There is no such file.");
  if (plait_span_equal (got, wanted))
    return NULL;
  return g_strdup_printf ("Wanted:\n%s\nGot:\n%s", wanted.data, got.data);
}

static gboolean
is_output_translated (const Trial *trial)
{
  return trial->mode->locale != NULL && !trial->printed_data;
}

static char *
check_output (Trial *trial, const PlaitCaseSection *section)
{
  if (is_output_translated (trial))
    return NULL;
  return compare_bytes (plait_span_of_text (trial->outcome->output),
                        plait_span_of_text (section->text));
}

static char *
check_output_lines (Trial *trial, const PlaitCaseSection *section)
{
  if (is_output_translated (trial))
    return NULL;
  return compare_lines (trial->outcome->output, section->text, TRUE);
}

static char *
check_errors (Trial *trial, const PlaitCaseSection *section)
{
  if (trial->mode->locale != NULL)
    return NULL;
  return compare_lines (trial->outcome->errors, section->text,
                        !g_str_has_suffix (section->verb, "lacks"));
}

static char *
expect_records (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *arguments = g_strconcat (PIPELINE_FILE " ", section->arguments, NULL);
  char *fault = call (trial, "preview", arguments, 0);

  return fault != NULL ? fault : check_output (trial, section);
}

/* For "exit", "preview" and "cli", whose headings go on with an exit status. */
static char *
expect_status (Trial *trial, const PlaitCaseSection *section)
{
  char *rest;
  int status = (int) g_ascii_strtoll (section->arguments, &rest, 10);
  g_autofree char *command = NULL;
  g_autofree char *arguments = NULL;
  char *fault;

  if (rest == section->arguments)
    return g_strdup ("The exit status is missing.");

  rest += strspn (rest, " ");
  if (g_str_equal (section->verb, "cli"))
    {
      command = g_strndup (rest, strcspn (rest, " "));
      arguments = g_strdup (rest + strlen (command));
    }
  else
    {
      command = g_strdup (g_str_equal (section->verb, "exit") ? "run" : "preview");
      arguments = g_strconcat (PIPELINE_FILE " ", rest, NULL);
    }

  fault = call (trial, command, arguments, status);
  return fault != NULL ? fault : check_errors (trial, section);
}

static char *
check_file (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *name = dup_word (section, 0);
  g_autoptr (GString) wanted = dup_bytes (section);
  gsize length = 0;
  g_autofree char *got = plait_sandbox_read (trial->sandbox, name, &length);

  return compare_bytes ((PlaitSpan){ got, length }, plait_span_of_string (wanted));
}

static char *
compare_json (const char *text, const PlaitCaseSection *section)
{
  g_autofree char *json = text != NULL ? plait_scan_document (plait_span_of_text (text), NULL)
                                       : NULL;

  if (json == NULL)
    return g_strdup ("It is not there, or is not JSON.");
  return compare_lines (json, section->text, TRUE);
}

static char *
check_json_output (Trial *trial, const PlaitCaseSection *section)
{
  return compare_json (trial->outcome->output, section);
}

static char *
check_json_file (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *name = dup_word (section, 0);
  g_autofree char *text = plait_sandbox_read (trial->sandbox, name, NULL);

  /* A report holds messages. tests/app/translations compares the rest of it. */
  return trial->mode->locale == NULL ? compare_json (text, section) : NULL;
}

static char *
check_absence (Trial *trial, const PlaitCaseSection *section)
{
  g_autofree char *name = dup_word (section, 0);
  g_autofree char *path = plait_sandbox_dup_path (trial->sandbox, name);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_strdup ("It exists.") : NULL;
}

typedef enum
{
  PREPARES,
  CHECKS,
  CHECKS_LAST_COMMAND,
} Role;

static const struct
{
  const char *verb;
  SectionFunc func;
  Role role;
} verbs[] = {
  { "file", write_file, PREPARES },
  { "bytes", write_file, PREPARES },
  { "link", make_link, PREPARES },
  { "nodes", write_nodes, PREPARES },
  { "stdin", keep_input, PREPARES },
  { "expect", expect_records, CHECKS },
  { "exit", expect_status, CHECKS },
  { "preview", expect_status, CHECKS },
  { "cli", expect_status, CHECKS },
  { "stdout", check_output, CHECKS_LAST_COMMAND },
  { "stdout-has", check_output_lines, CHECKS_LAST_COMMAND },
  { "stdout-json", check_json_output, CHECKS_LAST_COMMAND },
  { "stderr", check_errors, CHECKS_LAST_COMMAND },
  { "stderr-lacks", check_errors, CHECKS_LAST_COMMAND },
  { "wrote", check_file, CHECKS },
  { "wrote-bytes", check_file, CHECKS },
  { "json", check_json_file, CHECKS },
  { "absent", check_absence, CHECKS },
};

static char *
run_section (Trial *trial, const PlaitCaseSection *section, guint *n_checks)
{
  for (guint i = 0; i < G_N_ELEMENTS (verbs); i++)
    {
      if (!g_str_equal (verbs[i].verb, section->verb))
        continue;
      if (verbs[i].role == CHECKS_LAST_COMMAND && trial->outcome == NULL)
        return g_strdup ("No command has run yet.");

      *n_checks += verbs[i].role != PREPARES;
      return verbs[i].func (trial, section);
    }

  return g_strdup ("There is no such kind of section.");
}

char *
plait_case_run (const PlaitCase *test_case, const PlaitCaseMode *mode)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  Trial trial = { .mode = mode, .sandbox = sandbox };
  guint n_checks = 0;
  char *verdict = NULL;

  for (guint i = 0; verdict == NULL && i < test_case->sections->len; i++)
    {
      const PlaitCaseSection *section = g_ptr_array_index (test_case->sections, i);
      g_autofree char *fault = run_section (&trial, section, &n_checks);

      if (fault != NULL)
        verdict = g_strdup_printf ("Line %u, %s %s: %s", section->line, section->verb,
                                   section->arguments, fault);
    }

  g_clear_pointer (&trial.outcome, plait_outcome_free);
  return verdict == NULL && n_checks == 0 ? g_strdup ("The case checks nothing.") : verdict;
}
