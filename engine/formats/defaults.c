/* The one place outside their own folders that names formats. */
#include "engine/formats/csv/csv.h"
#include "engine/formats/json/json.h"
#include "engine/formats/xlsx/xlsx.h"

const PlaitDefaultFormats plait_default_formats = {
  .file = &plait_json_format,
  .stream = &plait_jsonl_format,
  .table = &plait_csv_format,
  .cells = &plait_tsv_format,
  .workbook = &plait_xlsx_format,
};
