#include "engine/formats/tabular/table-messages.h"

#include <inttypes.h>

#include "engine/base/message.h"
#include "engine/record/build.h"

#define SHOWN_CELLS 3

static void add_answer (GError **error, const char *label, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

static void
add_answer (GError **error, const char *label, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *settings = g_strdup_vprintf (format, args);
  va_end (args);
  plait_error_add_answer (error, label, settings);
}

static void
add_header_row (const PlaitReader *reader, guint64 line, guint n_rows, GPtrArray **answers)
{
  g_autofree char *label = g_strdup_printf (
      reader->format->reader->counts_rows ? _ ("Start at Row %ju") : _ ("Start at Line %ju"),
      (uintmax_t) line);
  g_autoptr (GString) settings = g_string_new ("{");

  plait_build_count_member (settings, "header_row", line);
  if (n_rows > 1)
    plait_build_count_member (settings, "header_rows", n_rows);
  plait_answers_add (answers, label, g_string_append_c (settings, '}')->str);
}

static void
offer_header_row (const PlaitReader *reader, guint64 line, GError **error)
{
  g_autoptr (GPtrArray) answers = NULL;

  add_header_row (reader, line, 1, &answers);
  plait_error_add_answers (error, answers);
}

static void
ask_about_title (const PlaitReader *reader, guint64 line, guint64 rival, GError **error)
{
  plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line,
                          _ ("This may be the header, or it may stand above it. Set ‘header_row’ "
                             "to %ju to start the table here, or to %ju to start it further down."),
                          (uintmax_t) line, (uintmax_t) rival);
  offer_header_row (reader, line, error);
  offer_header_row (reader, rival, error);
}

static void
ask_about_header (const PlaitReader *reader, guint64 line, gboolean has_titles, GError **error)
{
  g_autofree char *start = has_titles ? g_strdup_printf (",\"header_row\":%" PRIu64, line) : NULL;
  g_autofree char *remark =
      has_titles ? g_strdup_printf (_ ("Set ‘header_row’ to %ju to skip the rows above it."),
                                    (uintmax_t) line)
                 : NULL;
  g_autofree char *question = plait_message_either (
      _ ("This row holds numbers or dates, as a record does, so it may be no header. If it is a "
         "record, set ‘header’ to false, and give the names in ‘column_names’. If it does name the "
         "columns, set ‘header’ to true."),
      _ ("This row holds numbers or dates, as a record does, so it may be no header. If it is a record, you can then give the names in ‘column_names’."));

  plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, line, "%s%s%s", question,
                          has_titles ? " " : "", has_titles ? remark : "");
  add_answer (error, _ ("It Is a Record"), "{\"header\":false%s}", has_titles ? start : "");
  add_answer (error, _ ("It Is the Header"), "{\"header\":true}");
}

static void
ask_about_header_rows (const PlaitReader *reader,
                       const PlaitSampledRow *header,
                       guint n_rows,
                       GError **error)
{
  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, header[n_rows].line,
      _ ("This row may name columns that the row above it groups. Set ‘header_rows’ to %u to join "
         "their names, or to %u if this is a record. If the header is this row alone, set "
         "‘header_row’ to %ju."),
      n_rows + 1, n_rows, (uintmax_t) header[n_rows].line);
  add_answer (error, _ ("Join the Names"), "{\"header_row\":%" PRIu64 ",\"header_rows\":%u}",
              header->line, n_rows + 1);
  add_answer (error, _ ("It Is a Record"), "{\"header_row\":%" PRIu64 ",\"header_rows\":%u}",
              header->line, n_rows);
  offer_header_row (reader, header[n_rows].line, error);
}

/* Of the table above @second, which may have a title. */
static guint64
find_last_line (const PlaitSampledRow *header, const PlaitSampledRow *second)
{
  while (second > header + 1 && !second->follows_gap && second[-1].n_cells == 1)
    second--;
  return second[-1].next_line - 1;
}

PlaitCut
plait_table_ask_about_top (const PlaitReader *reader,
                           const PlaitRowSample *sample,
                           PlaitTableTop top,
                           GError **error)
{
  const PlaitSampledRow *header = &sample->rows[top.header];
  const PlaitSampledRow *rival = &sample->rows[top.rival];

  if (top.doubt == PLAIT_DOUBT_TITLE)
    ask_about_title (reader, header->line, rival->line, error);
  else if (top.doubt == PLAIT_DOUBT_HEADER)
    ask_about_header (reader, header->line, top.header > 0, error);
  else if (top.doubt == PLAIT_DOUBT_HEADER_ROWS)
    ask_about_header_rows (reader, header, top.n_header_rows, error);
  else
    plait_table_ask_which (reader, sample, top, find_last_line (header, rival), rival->line, error);
  return PLAIT_CUT_FAILED;
}

PlaitCut
plait_table_ask_which (const PlaitReader *reader,
                       const PlaitRowSample *sample,
                       PlaitTableTop top,
                       guint64 last_line,
                       guint64 second_line,
                       GError **error)
{
  guint64 header_line = sample->rows[top.header].line;
  g_autofree char *depth = top.n_header_rows > 1
                               ? g_strdup_printf (",\"header_rows\":%u", top.n_header_rows)
                               : g_strdup ("");

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, second_line,
      _ ("A second table seems to start here. Set ‘last_row’ to %ju to read the first, or "
         "‘header_row’ to %ju to read the second. If it is all one table, set ‘header_row’ to %ju "
         "and ‘footer_rows’ to 0."),
      (uintmax_t) last_line, (uintmax_t) second_line, (uintmax_t) header_line);
  add_answer (error, _ ("Read the First Table"),
              "{\"header_row\":%" PRIu64 ",\"last_row\":%" PRIu64 "}", header_line, last_line);
  add_answer (error, _ ("Read the Second Table"), "{\"header_row\":%" PRIu64 "}", second_line);
  add_answer (error, _ ("It Is One Table"), "{\"header_row\":%" PRIu64 "%s,\"footer_rows\":0}",
              header_line, depth);
  return PLAIT_CUT_FAILED;
}

/* Returns the start of @row, for the caller to free. */
static char *
show_row (const PlaitSampledRow *row)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (row->n_cells, SHOWN_CELLS); i++)
    plait_append (g_string_append (text, i > 0 ? " | " : ""), row->cells[i].text);
  g_string_append (text, row->n_cells > SHOWN_CELLS ? " | …" : "");
  return plait_message_excerpt (plait_span_of_string (text));
}

PlaitCut
plait_table_ask_about_footer (const PlaitReader *reader,
                              PlaitFooterDoubt doubt,
                              const PlaitSampledRow *row,
                              guint n_rows,
                              guint n_notes,
                              GError **error)
{
  static const char *const causes[] = {
    [PLAIT_FOOTER_LACKS_SUMS] = N_ (
        "The row “%s” is labelled as a total, but it does not hold the sums of the rows above."),
    [PLAIT_FOOTER_HAS_SUMS] =
        N_ ("The row “%s” holds sums of the rows above, so it may be a total."),
    [PLAIT_FOOTER_NARROW] = N_ ("The row “%s” may be a record, or a note below the table."),
    [PLAIT_FOOTER_PASSED_ON] = N_ (
        "The row “%s” looks like a total or a note, but a pipe’s rows are passed on as they come, so it is too late to skip it."),
  };
  g_autofree char *shown = show_row (row);
  g_autofree char *cause = g_strdup_printf (_ (causes[doubt]), shown);
  g_autofree char *remedy = g_strdup_printf (
      _ ("Set ‘footer_rows’ to %u to end the table above it, or to %u if it is a record."), n_rows,
      n_notes);

  plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, row->line, "%s %s", cause, remedy);
  add_answer (error, _ ("Leave It Out"), "{\"footer_rows\":%u}", n_rows);
  add_answer (error, _ ("It Is a Record"), "{\"footer_rows\":%u}", n_notes);
  return PLAIT_CUT_FAILED;
}

static void add_sentence (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_sentence (GString *text, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (g_string_append (text, text->len > 0 ? " " : ""), format, args);
  va_end (args);
}

static void
describe_end (GString *text, const PlaitReader *reader, const PlaitSkippedRows *skipped)
{
  if (skipped->total_line > 0)
    {
      g_autofree char *place = plait_reader_name_line (reader, skipped->total_line);

      add_sentence (text, _ ("The totals row (%s) is skipped."), place);
    }

  if (skipped->n_notes > 0)
    {
      g_autofree char *place = plait_reader_name_line (reader, skipped->first_note->line);
      g_autofree char *shown = show_row (skipped->first_note);

      add_sentence (
          text,
          ngettext ("%u row below the table is skipped as a note (%s: “%s”).",
                    "%u rows below the table are skipped as notes (the first is %s: “%s”).",
                    skipped->n_notes),
          skipped->n_notes, place, shown);
    }

  if (skipped->total_line > 0 || skipped->n_notes > 0)
    add_sentence (text, _ ("Set ‘footer_rows’ to 0 to keep every last row."));
}

void
plait_table_warn_of_moved_header (PlaitReader *reader, guint64 line)
{
  PlaitProblem *warning = plait_reader_warn (
      reader, line,
      _ ("‘header_row’ makes this the header, but it holds numbers or dates, as a record does. If "
         "the table now starts higher up, its first records are lost."));

  plait_answers_add (&warning->answers, _ ("Find the Header"), "{\"header_row\":null}");
  plait_answers_add (&warning->answers, _ ("It Is the Header"), "{\"header\":true}");
}

void
plait_table_warn_of_skipped (PlaitReader *reader, const PlaitSkippedRows *skipped)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (skipped->n_titles > 0)
    g_string_printf (
        text,
        ngettext (
            "This is taken as the header, and the %u row above it is skipped as a title. Set "
            "‘header_row’ to choose.",
            "This is taken as the header, and the %u rows above it are skipped as a title. Set "
            "‘header_row’ to choose.",
            skipped->n_titles),
        skipped->n_titles);
  if (skipped->n_outside > 0)
    {
      g_autofree char *name = plait_message_excerpt (plait_span_of_text (skipped->table_name));

      g_string_printf (text,
                       ngettext ("The cells of %ju row are outside the table “%s”, and are "
                                 "skipped. Set ‘range’ to choose.",
                                 "The cells of %ju rows are outside the table “%s”, and are "
                                 "skipped. Set ‘range’ to choose.",
                                 skipped->n_outside),
                       (uintmax_t) skipped->n_outside, name);
    }
  if (skipped->underline_line > 0)
    {
      g_autofree char *place = plait_reader_name_line (reader, skipped->underline_line);

      add_sentence (
          text,
          _ ("The rule under the header (%s) is skipped. Set ‘header_rows’ to %u to keep it."),
          place, skipped->n_name_rows);
    }
  if (skipped->n_repeats > 0)
    {
      g_autofree char *place = plait_reader_name_line (reader, skipped->first_repeat_line);

      add_sentence (text,
                    ngettext ("%ju row that repeats the header (%s) is skipped.",
                              "%ju rows that repeat the header (the first is %s) are skipped.",
                              skipped->n_repeats),
                    (uintmax_t) skipped->n_repeats, place);
    }
  describe_end (text, reader, skipped);

  if (text->len == 0)
    return;

  PlaitProblem *warning =
      plait_reader_warn (reader, skipped->n_titles > 0 ? skipped->header_line : 0, "%s", text->str);

  if (skipped->n_titles > 0 && skipped->n_outside == 0 && !reader->request.is_one_of_many)
    add_header_row (reader, skipped->header_line, skipped->n_header_rows, &warning->answers);
  if (skipped->total_line > 0 || skipped->n_notes > 0)
    plait_answers_add (&warning->answers, _ ("Keep the Last Rows"), "{\"footer_rows\":0}");
}
