import { readWorkbook } from "#domain/core/workbook";
import { importLimits } from "#domain/core/workbook-limits";
import { succeeded } from "./results";

/** The cells of a workbook's first sheet. */
export async function cellsOf(bytes: Uint8Array): Promise<string[][]> {
  return succeeded(await readWorkbook(bytes, importLimits)).sheets[0].rows.map(({ cells }) => cells);
}
