/* The parts of a workbook's package, and the links by which one leads to another. */
#pragma once

#include "engine/formats/workbook/xml-part.h"

typedef struct
{
  PlaitArchive *archive; /* It is not owned. */
  guint64 n_read;        /* Unpacked bytes, of all the parts that were read whole. */
} PlaitXlsxPackage;

typedef struct
{
  char *id;
  char *kind; /* The last word of its type, which is the same in a Strict workbook. */
  char *path;
} PlaitXlsxLink;

/* Parses the whole of a part that holds no cells. */
gboolean plait_xlsx_package_read (PlaitXlsxPackage *package,
                                  const char *path,
                                  const PlaitXmlHandler *handler,
                                  gpointer data,
                                  GError **error);

/* The PlaitXlsxLinks from the part at @path, or for "/" from the package, to other parts. The
 * caller unrefs them. */
GArray *plait_xlsx_package_read_links (PlaitXlsxPackage *package, const char *path, GError **error);

/* The path of the first link of @kind, or NULL. */
const char *plait_xlsx_find_link (const GArray *links, const char *kind);

/* Sets the error for an archive that lacks a part that all workbooks have, and returns FALSE. */
gboolean plait_xlsx_set_no_workbook (GError **error);
