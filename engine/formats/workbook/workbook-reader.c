/* Reads the chosen sheets of a workbook in turn. */
#include "engine/base/message.h"
#include "engine/formats/workbook/sheet-reader.h"
#include "engine/formats/workbook/workbook-format.h"
#include "engine/pipeline/offers.h"

typedef struct
{
  PlaitWorkbookSettings settings;
  PlaitWorkbook *book;
  GArray *choices;
  guint next_choice;
  PlaitSheetReader *sheet;
  PlaitSheetTally tally;
} WorkbookReader;

static void
workbook_start (PlaitReader *reader, const PlaitConfig *config)
{
  WorkbookReader *self = reader->state;

  plait_workbook_settings_init (&self->settings, config);
  reader->sheet_field = plait_config_dup_text (config, "sheet_field");
}

static void
warn_of_other_sheets (PlaitReader *reader, PlaitWorkbook *book, guint chosen)
{
  gboolean has_more = FALSE;

  for (guint i = chosen + 1; i < book->sheets->len && !has_more; i++)
    has_more = !plait_workbook_get_entry (book, i)->is_hidden &&
               book->type->may_have_values (book, i);
  if (!has_more)
    return;

  g_auto (GStrv) names = plait_workbook_dup_sheet_names (book);
  g_autofree char *list = plait_message_list ((const char *const *) names);
  PlaitProblem *warning = plait_reader_warn (
      reader, 0,
      _ ("Only its first sheet is read. Set ‘sheet’ to choose among %s, or to * for all."), list);

  plait_offer_to_read (&warning->answers, "sheet", (const char *const *) names);
  plait_answers_add (&warning->answers, _ ("Read All Sheets"), "{\"sheet\":\"*\"}");
}

static PlaitCut
open_book (PlaitReader *reader, GError **error)
{
  WorkbookReader *self = reader->state;
  g_autoptr (GError) cause = NULL;

  self->book = plait_workbook_open (reader->buffer.text, reader->format->workbook, &cause);
  return self->book != NULL ? PLAIT_CUT_AGAIN : plait_reader_fail_with (reader, cause, error);
}

static PlaitCut
choose_sheets (PlaitReader *reader, GError **error)
{
  WorkbookReader *self = reader->state;
  g_autoptr (GError) cause = NULL;
  PlaitRead result = plait_workbook_load (self->book, &cause);

  if (result == PLAIT_READ_SOME)
    return PLAIT_CUT_AGAIN;
  if (result == PLAIT_READ_END)
    self->choices = plait_workbook_choose (self->book, self->settings.sheet, self->settings.range,
                                           &cause);
  if (self->choices == NULL)
    return plait_reader_fail_with (reader, cause, error);

  const PlaitSheetChoice *first = &g_array_index (self->choices, PlaitSheetChoice, 0);
  if (self->settings.sheet == NULL && self->settings.range == NULL)
    warn_of_other_sheets (reader, self->book, first->sheet);
  reader->request.is_one_of_many |= self->choices->len > 1;
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
open_sheet (PlaitReader *reader, GError **error)
{
  WorkbookReader *self = reader->state;
  const PlaitSheetChoice *choice = &g_array_index (self->choices, PlaitSheetChoice,
                                                   self->next_choice++);

  plait_reader_set_sheet (reader, plait_workbook_get_entry (self->book, choice->sheet)->name);
  self->sheet = plait_sheet_reader_new (reader, self->book, choice, &self->settings,
                                        self->choices->len > 1, error);
  return self->sheet != NULL ? PLAIT_CUT_AGAIN : PLAIT_CUT_FAILED;
}

static PlaitCut
workbook_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  WorkbookReader *self = reader->state;

  if (self->book == NULL)
    return open_book (reader, error);
  if (self->choices == NULL)
    return choose_sheets (reader, error);
  if (self->sheet == NULL)
    return open_sheet (reader, error);
  return plait_sheet_reader_cut (self->sheet, chunk, error);
}

static gboolean
workbook_collect (PlaitReader *reader, const PlaitTableWatch *watch, GError **error)
{
  return plait_sheet_reader_collect (((WorkbookReader *) reader->state)->sheet, watch, error);
}

static void
workbook_stop (gpointer state)
{
  WorkbookReader *self = state;

  if (self->sheet != NULL)
    plait_sheet_reader_stop (self->sheet);
}

static void
warn_of_tally (PlaitReader *reader, const PlaitSheetTally *total)
{
  if (total->n_hidden > 0)
    plait_reader_warn (reader, 0,
                       ngettext ("%ju row is hidden in the workbook, and is read like the others. "
                                 "Delete or filter it if it should not count.",
                                 "%ju rows are hidden in the workbook, and are read like the "
                                 "others. Delete or filter them if they should not count.",
                                 total->n_hidden),
                       (uintmax_t) total->n_hidden);

  if (total->n_uncalculated > 0)
    plait_reader_warn (reader, 0,
                       ngettext ("%ju formula has no saved result, so its cell is read as empty. "
                                 "Open the workbook in a spreadsheet and save it.",
                                 "%ju formulas have no saved result, so their cells are read as "
                                 "empty. Open the workbook in a spreadsheet and save it.",
                                 total->n_uncalculated),
                       (uintmax_t) total->n_uncalculated);
}

static gboolean
workbook_end_table (PlaitReader *reader)
{
  WorkbookReader *self = reader->state;

  plait_sheet_reader_finish (self->sheet, &self->tally);
  g_clear_pointer (&self->sheet, plait_sheet_reader_free);
  if (self->next_choice < self->choices->len)
    return TRUE;

  if (self->choices->len > 1)
    plait_reader_set_sheet (reader, NULL);
  warn_of_tally (reader, &self->tally);
  return FALSE;
}

static void
workbook_clear (gpointer state)
{
  WorkbookReader *self = state;

  g_clear_pointer (&self->sheet, plait_sheet_reader_free);
  g_clear_pointer (&self->choices, g_array_unref);
  g_clear_pointer (&self->book, plait_workbook_free);
  plait_workbook_settings_clear (&self->settings);
}

const PlaitReaderType plait_workbook_reader_type = {
  .state_size = sizeof (WorkbookReader),
  .start = workbook_start,
  .cut = workbook_cut,
  .parse = plait_sheet_reader_parse,
  .collect = workbook_collect,
  .end_table = workbook_end_table,
  .stop = workbook_stop,
  .clear = workbook_clear,
  .counts_rows = TRUE,
  .too_long = N_ ("The workbook is larger than the limit of 1 GiB. Save the sheet as CSV."),
};
