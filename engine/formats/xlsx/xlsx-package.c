#include "engine/formats/xlsx/xlsx-package.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/formats/xlsx/xlsx-xml.h"

#define MAX_READ_BYTES ((guint64) 256 << 20)

typedef struct
{
  const char *folder;
  GArray *links;
} LinkReader;

gboolean
plait_xlsx_set_no_workbook (GError **error)
{
  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("This zip archive is no xlsx workbook, or a damaged one. Save it as xlsx or "
         "CSV, or unpack it."));
}

gboolean
plait_xlsx_package_read (PlaitXlsxPackage *package,
                         const char *path,
                         const PlaitXmlHandler *handler,
                         gpointer data,
                         GError **error)
{
  g_autoptr (PlaitXmlPart) part = plait_xml_part_open (package->archive, path, handler, data);

  if (part == NULL)
    return plait_xlsx_set_no_workbook (error);

  if (plait_xml_part_get_size (part) > MAX_READ_BYTES - package->n_read)
    return plait_set_error (
        error, PLAIT_ERROR_LIMIT,
        _ ("The workbook's styles, links and lists of contents unpack to more than the limit "
           "of 256 MiB. Save the sheet as CSV."));

  package->n_read += plait_xml_part_get_size (part);
  return plait_archive_check_growth (package->archive, path, error) &&
         (plait_xml_part_finish (part) || plait_archive_set_damaged (error));
}

static void
clear_link (gpointer data)
{
  PlaitXlsxLink *link = data;

  g_free (link->id);
  g_free (link->kind);
  g_free (link->path);
}

static void
on_link (gpointer data, const PlaitXmlElement *element)
{
  LinkReader *reader = data;
  g_autofree char *id = plait_xml_dup (element, "Id");
  g_autofree char *type = plait_xml_dup (element, "Type");
  g_autofree char *target = plait_xml_dup (element, "Target");

  if (id == NULL || type == NULL || target == NULL ||
      plait_span_equal (plait_xml_get (element, "TargetMode"), PLAIT_SPAN ("External")))
    return;

  PlaitXlsxLink link = {
    .id = g_steal_pointer (&id),
    .kind = g_path_get_basename (type),
    .path = g_canonicalize_filename (g_strdelimit (target, "\\", '/'), reader->folder),
  };
  g_array_append_val (reader->links, link);
}

GArray *
plait_xlsx_package_read_links (PlaitXlsxPackage *package, const char *path, GError **error)
{
  static const PlaitXmlHandler handler = { .start = on_link,
                                           .skipped = plait_xlsx_skipped_elements };
  const char *name = strrchr (path, '/') + 1;
  g_autofree char *folder = plait_span_dup (plait_span_between (path, name));
  g_autofree char *links_path = g_strconcat (folder, "_rels/", name, ".rels", NULL);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (PlaitXlsxLink));

  g_array_set_clear_func (links, clear_link);
  if (plait_archive_has_part (package->archive, links_path) &&
      !plait_xlsx_package_read (package, links_path, &handler, &(LinkReader){ folder, links },
                                error))
    return NULL;
  return g_steal_pointer (&links);
}

const char *
plait_xlsx_find_link (const GArray *links, const char *kind)
{
  for (guint i = 0; i < links->len; i++)
    if (g_str_equal (g_array_index (links, PlaitXlsxLink, i).kind, kind))
      return g_array_index (links, PlaitXlsxLink, i).path;

  return NULL;
}
