import { dayOf } from "#values/dates";
import { type ExportFormat, exportFormats } from "#values/export-formats";
import { exportPageSize, maxExportRows, type Page, type PageRequest } from "#values/page";
import { invalid, mapOk, ok, type Result } from "#values/result";
import type { Shop } from "../shop";
import type { RowChunks, Sheet } from "./sheet";
import { writeCsv } from "./write-csv";
import { writeXlsx } from "./write-xlsx";

export interface ExportFile {
  fileName: string;
  contentType: string;
  /** Reads more rows only as it is consumed, and fails if a read does. */
  body: ReadableStream<Uint8Array>;
}

type ListPage<Row> = (request: PageRequest) => Promise<Result<Page<Row>>>;

const writers = {
  csv: { write: writeCsv, contentType: "text/csv; charset=utf-8" },
  xlsx: {
    write: writeXlsx,
    contentType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  },
};

const tooLong = invalid(
  "from",
  `One download can go through ${maxExportRows.toLocaleString("en")} rows, and these dates and filters leave more. Set From and To, and download a period at a time.`,
);

export function parseFormat(typed: string | null): Result<ExportFormat> {
  const format = exportFormats.find((known) => known === (typed ?? "csv").toLowerCase());
  return format ? ok(format) : invalid("format", `The format must be ${exportFormats.join(" or ")}.`);
}

/**
 * Exports every row of a paged list, with that list's own permission check and filters. The first page is
 * read before streaming starts, so that a refusal is a proper response and not a broken download.
 * The file is not a snapshot: each row is as it stood when its page was read.
 */
export async function exportList<Row>(
  shop: Shop,
  format: ExportFormat,
  sheet: Sheet<Row>,
  list: ListPage<Row>,
): Promise<Result<ExportFile>> {
  const first = await list({ size: exportPageSize, isForExport: true });
  if (first.ok && first.value.isTooLong) return tooLong;
  return mapOk(first, (page) => exportRows(shop, format, sheet, pagesFrom(page, list)));
}

export function exportRows<Row>(
  shop: Shop,
  format: ExportFormat,
  sheet: Sheet<Row>,
  rowChunks: RowChunks<Row>,
): ExportFile {
  const { write, contentType } = writers[format];
  return {
    fileName: `${sheet.name.replace(/[^a-z\d]+/gi, "-")}-${dayOf(shop.now())}.${format}`,
    contentType,
    body: streamOf(write(sheet, rowChunks)),
  };
}

async function* pagesFrom<Row>(first: Page<Row>, list: ListPage<Row>): AsyncGenerator<Row[]> {
  yield first.rows;
  for (let cursor = first.next; cursor !== null; ) {
    const page = await list({ size: exportPageSize, isForExport: true, cursor });
    if (!page.ok) throw new Error(`An export was refused part way: ${page.message}`);
    yield page.value.rows;
    cursor = page.value.next;
  }
}

function streamOf(chunks: AsyncGenerator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: async () => void (await chunks.return(undefined)),
    },
    // No buffering: an error discards queued chunks, and the last may say that the file is incomplete.
    { highWaterMark: 0 },
  );
}
