#include "engine/formats/ods/ods-book.h"

#include "engine/base/error.h"
#include "engine/formats/ods/ods-content.h"
#include "engine/formats/workbook/xml-part.h"

#define STEPS_PER_LOAD 64

/* The parts, in the order that they are read. Only the last must be there. */
typedef enum
{
  PART_MANIFEST,
  PART_STYLES,
  PART_CONTENT,
  N_PARTS,
} Part;

static const char *const paths[N_PARTS] = { "META-INF/manifest.xml", "styles.xml", "content.xml" };

typedef struct
{
  PlaitWorkbook base;
  PlaitArchive *archive;
  PlaitOdsContent *content;
  Part next_part;
  PlaitXmlPart *part;
  gboolean is_encrypted;
} Book;

typedef struct
{
  PlaitSheet base;
  const PlaitOdsRows *rows;
  guint next_block;
} Sheet;

static void
ods_free (PlaitWorkbook *base)
{
  Book *book = (Book *) base;

  g_clear_pointer (&book->part, plait_xml_part_free);
  plait_ods_content_free (book->content);
  plait_archive_free (book->archive);
  plait_workbook_clear (base);
  g_free (book);
}

static PlaitWorkbook *
ods_open (PlaitSpan bytes, GError **error)
{
  g_autoptr (PlaitArchive) archive = plait_archive_open (bytes, error);

  if (archive == NULL)
    return NULL;

  if (!plait_archive_has_part (archive, paths[PART_CONTENT]) &&
      !plait_archive_has_part (archive, "encrypted-package"))
    {
      plait_set_error (error, PLAIT_ERROR_DATA,
                       _ ("This zip archive is no ods workbook, or a damaged one. Save it as ods "
                          "or CSV, or unpack it."));
      return NULL;
    }

  Book *book = g_new0 (Book, 1);
  plait_workbook_init (&book->base, &plait_ods_workbook_type);
  book->content = plait_ods_content_new (&book->base, plait_archive_get_growth_limit (archive));
  book->archive = g_steal_pointer (&archive);
  return &book->base;
}

static void
note_encryption (gpointer data, const PlaitXmlElement *element)
{
  ((Book *) data)->is_encrypted |= g_str_equal (element->name, "encryption-data");
}

static gboolean
open_next_part (Book *book, GError **error)
{
  static const PlaitXmlHandler manifest_handler = { .start = note_encryption };
  Part part = book->next_part++;

  if (book->is_encrypted)
    return plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("The workbook has a password. Save a copy without one, or save the sheet as CSV."));

  if (part != PART_CONTENT && !plait_archive_has_part (book->archive, paths[part]))
    return TRUE;
  if (!plait_archive_check_growth (book->archive, paths[part], error))
    return FALSE;

  book->part = part == PART_MANIFEST
                   ? plait_xml_part_open (book->archive, paths[part], &manifest_handler, book)
                   : plait_xml_part_open (book->archive, paths[part], &plait_ods_content_handler,
                                          book->content);
  return book->part != NULL || plait_archive_set_damaged (error);
}

static gboolean
read_some (Book *book, GError **error)
{
  PlaitRead result = PLAIT_READ_SOME;

  for (guint i = 0; i < STEPS_PER_LOAD && result == PLAIT_READ_SOME; i++)
    result = plait_xml_part_step (book->part);

  if (result != PLAIT_READ_SOME)
    g_clear_pointer (&book->part, plait_xml_part_free);
  return plait_ods_content_check (book->content, error) &&
         (result != PLAIT_READ_FAILED || plait_archive_set_damaged (error));
}

static PlaitRead
ods_load (PlaitWorkbook *base, GError **error)
{
  Book *book = (Book *) base;

  if (book->part != NULL)
    return read_some (book, error) ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
  if (book->next_part < N_PARTS)
    return open_next_part (book, error) ? PLAIT_READ_SOME : PLAIT_READ_FAILED;
  return plait_ods_content_finish (book->content, error) ? PLAIT_READ_END : PLAIT_READ_FAILED;
}

static gboolean
ods_may_have_values (PlaitWorkbook *base, guint index)
{
  return plait_ods_content_get_rows (((Book *) base)->content, index)->blocks->len > 0;
}

static PlaitSheet *
ods_open_sheet (PlaitWorkbook *base, guint index, GError **error)
{
  Sheet *sheet = g_new0 (Sheet, 1);

  sheet->rows = plait_ods_content_get_rows (((Book *) base)->content, index);
  sheet->base = (PlaitSheet){ .book = base, .merged_areas = sheet->rows->merged_areas };
  return &sheet->base;
}

static void
ods_free_sheet (PlaitSheet *sheet)
{
  g_free (sheet);
}

static PlaitRead
ods_prepare (PlaitSheet *sheet, GError **error)
{
  return PLAIT_READ_END;
}

static PlaitRead
ods_cut (PlaitSheet *base, gsize size, GBytes **piece, GError **error)
{
  Sheet *sheet = (Sheet *) base;

  if (sheet->next_block == sheet->rows->blocks->len)
    return PLAIT_READ_END;

  *piece = g_bytes_ref (g_ptr_array_index (sheet->rows->blocks, sheet->next_block++));
  return PLAIT_READ_SOME;
}

static gboolean
ods_rewind (PlaitSheet *base, GError **error)
{
  ((Sheet *) base)->next_block = 0;
  return TRUE;
}

static gboolean
ods_decode (const PlaitSheet *sheet,
            GBytes *piece,
            PlaitCellRows *rows,
            PlaitSheetNotes *notes,
            GError **error)
{
  plait_ods_block_decode (piece, &sheet->wanted, rows, notes);
  return TRUE;
}

const PlaitWorkbookType plait_ods_workbook_type = {
  .open = ods_open,
  .load = ods_load,
  .free = ods_free,
  .may_have_values = ods_may_have_values,
  .open_sheet = ods_open_sheet,
  .free_sheet = ods_free_sheet,
  .prepare = ods_prepare,
  .cut = ods_cut,
  .rewind = ods_rewind,
  .decode = ods_decode,
};
