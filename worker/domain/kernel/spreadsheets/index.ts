// Reading and writing CSV and Excel files.

export { decodeText } from "./decode-text";
export { delimiters, type Row, splitCells, splitLines, splitRows } from "./delimited";
export { type ExportFile, exportList, exportRows, parseFormat } from "./export-file";
export type { Sheet, SheetColumn } from "./sheet";
export { isWorkbook, readWorkbook, type Workbook } from "./workbook";
export { importLimits, listLimits, type WorkbookLimits } from "./workbook-limits";
export { writeCsv } from "./write-csv";
