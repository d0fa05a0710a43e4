import { type ExportFile, parseFormat } from "#domain/kernel/spreadsheets";
import type { ExportFormat } from "#values/export-formats";
import { type Result, refusalStatus } from "#values/result";

const PRIVATE = { "Cache-Control": "private, no-store" };

/** Answers with the file in the address's `format`, or with why there is none. */
export async function download(
  url: URL,
  make: (format: ExportFormat) => Promise<Result<ExportFile>>,
): Promise<Response> {
  const format = parseFormat(url.searchParams.get("format"));
  const file = format.ok ? await make(format.value) : format;
  if (!file.ok) return plainText(file);
  const { body, contentType, fileName } = file.value;
  const disposition = `attachment; filename="${fileName}"`;
  return new Response(body, {
    headers: { ...PRIVATE, "Content-Type": contentType, "Content-Disposition": disposition },
  });
}

export function plainText(text: Result<string>): Response {
  return new Response(text.ok ? text.value : text.message, {
    status: text.ok ? 200 : refusalStatus[text.code],
    headers: { ...PRIVATE, "Content-Type": "text/plain; charset=utf-8" },
  });
}
