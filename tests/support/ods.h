/* Spells the XML of small OpenDocument spreadsheets, and reads them. */
#pragma once

#include "tests/support/workbook.h"

#define SHEET(name, rows) "<table name='" name "'>" rows "</table>"
#define ROW(cells) "<table-row>" cells "</table-row>"
#define ROWS(count, cells) "<table-row number-rows-repeated='" #count "'>" cells "</table-row>"
#define TEXT(text) "<table-cell><p>" text "</p></table-cell>"
#define NUMBER(value) "<table-cell value-type='float' value='" #value "'/>"
#define DATE(value) "<table-cell value-type='date' date-value='" value "'/>"
#define EMPTY "<table-cell/>"

/* Both take a source's @settings besides its format, in which ' stands for ", or "". The first
 * returns what plait_read_bytes() does, and the second each column as "name kind format". The
 * caller frees them. */
char *plait_read_ods (const PlaitOdsParts *parts, const char *settings);
char *plait_read_ods_columns (const PlaitOdsParts *parts, const char *settings);
