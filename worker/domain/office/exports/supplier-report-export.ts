import { auditWrite, commit, type DateRange, type Shop } from "#domain/kernel";
import { type ExportFile, exportRows, type Sheet, type SheetColumn } from "#domain/kernel/spreadsheets";
import { getSupplierReport, type SupplierFigures } from "#domain/office/reports";
import type { User } from "#domain/people/accounts";
import { formatDay, minuteMs } from "#values/dates";
import type { ExportFormat } from "#values/export-formats";
import { ok, type Result } from "#values/result";

type Line = SupplierFigures & { day: string; supplier: string };

/** A line for each supplier on each day, newest first. */
export async function exportSupplierReport(
  shop: Shop,
  admin: User,
  format: ExportFormat,
  range: DateRange,
): Promise<Result<ExportFile>> {
  const report = await getSupplierReport(shop, admin, range);
  if (!report.ok) return report;
  const { period, suppliers, promptMs } = report.value;
  const lines = suppliers
    .flatMap(({ label, days }) => days.map((day): Line => ({ ...day, supplier: label })))
    .sort((a, b) => b.day.localeCompare(a.day));
  const action = `exported the supplier report from ${formatDay(period.from)} to ${formatDay(period.to)}`;
  await commit(shop.db, [auditWrite(shop, admin.id, action)]);
  return ok(exportRows(shop, format, sheetOf(promptMs), [lines]));
}

function sheetOf(promptMs: number): Sheet<Line> {
  return {
    name: "Supplier report",
    columns: [
      { header: "Day", kind: "time", value: (line) => Date.parse(line.day) },
      { header: "Supplier", kind: "text", value: (line) => line.supplier },
      figure("number", "Sent", (line) => line.sent),
      figure("number", "Delivered", (line) => line.delivered),
      figure("number", "Refused or failed", (line) => line.failed),
      figure("number", "Open", (line) => line.open),
      figure("number", "Unknown", (line) => line.unknown),
      figure("cedis", "Spend (GHS)", (line) => line.spentPesewas),
      figure("cedis", "Of which charged (GHS)", (line) => line.chargedPesewas),
      figure("cedis", "Of which cost on record (GHS)", (line) => line.estimatedPesewas),
      figure("number", "Mean seconds to deliver", ({ speed }) => speed && Math.round(speed.meanMs / 1000)),
      figure("number", `Within ${promptMs / minuteMs} minutes (%)`, ({ speed }) => speed?.promptPercent),
      figure("time", "Opening read at", ({ balance }) => balance?.opening.at),
      figure("cedis", "Opening balance (GHS)", ({ balance }) => balance?.opening.pesewas),
      figure("cedis", "Added (GHS)", ({ balance }) => balance?.addedPesewas),
      figure("cedis", "Spent between readings (GHS)", ({ balance }) => balance?.spentPesewas),
      figure("cedis", "Unexplained (GHS)", ({ balance }) => balance?.unexplainedPesewas),
      figure("cedis", "Closing balance (GHS)", ({ balance }) => balance?.closing.pesewas),
      figure("time", "Closing read at", ({ balance }) => balance?.closing.at),
    ],
  };
}

function figure(
  kind: "number" | "cedis" | "time",
  header: string,
  value: (line: Line) => number | null | undefined,
): SheetColumn<Line> {
  return { header, kind, width: Math.max(18, header.length + 2), value: (line) => value(line) ?? null };
}
