/* json: an array of records, or documents. jsonl: one record on each line. */
#include "engine/formats/json/json.h"

static const PlaitSetting read_settings[] = {
  PLAIT_INCLUDE_SETTINGS (plait_encoding_settings),
  {
      .name = "records",
      .kind = PLAIT_SETTING_ARRAY_PATH,
      .label = N_ ("Records at"),
      .group = N_ ("Document"),
      .help = N_ ("The path of the array that holds the records."),
      .default_help = N_ ("The whole document"),
      .suggest = plait_suggest_tables,
  },
  {
      .name = "key_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Key field"),
      .group = N_ ("Document"),
      .help = N_ (
          "For records that are the members of an object: each one's name is put first, under "
          "this field."),
  },
  { .name = NULL },
};

static const PlaitSetting write_settings[] = {
  {
      .name = "pretty",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Indent"),
      .group = N_ ("Document"),
      .help = N_ ("Lays the JSON out for people to read."),
      .default_json = "true",
  },
  {
      .name = "array",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("One array"),
      .group = N_ ("Document"),
      .help = N_ ("Puts the records in an array. Turn it off to write a single document."),
      .default_json = "true",
  },
  { .name = NULL },
};

static const PlaitSignature signature = {
  .starts = { PLAIT_MAGIC ("{\""), PLAIT_MAGIC ("[{"), PLAIT_MAGIC ("{\n"), PLAIT_MAGIC ("[\n"),
              PLAIT_MAGIC ("{\r"), PLAIT_MAGIC ("[\r") },
  .message = N_ ("This is JSON. Set ‘format’ to ‘json’."),
};

const PlaitFormat plait_json_format = {
  .name = "json",
  .label = N_ ("JSON"),
  .help = N_ ("An array of records, or one document."),
  .extensions = { ".json" },
  .signature = &signature,
  .result_format = &plait_json_format,
  .read_settings = read_settings,
  .write_settings = write_settings,
  .reader = &plait_json_reader_type,
  .writer = &plait_json_writer_type,
  .list_tables = plait_json_find_arrays,
};

const PlaitFormat plait_jsonl_format = {
  .name = "jsonl",
  .label = N_ ("JSON Lines"),
  .help = N_ ("One JSON record on each line."),
  .extensions = { ".jsonl", ".ndjson" },
  .signature = &signature,
  .result_format = &plait_json_format,
  .read_settings = plait_encoding_settings,
  .reader = &plait_jsonl_reader_type,
  .writer = &plait_json_writer_type,
};
