import type { Shop } from "#domain/kernel";
import { type ExportFile, exportRows, type Sheet, type SheetColumn } from "#domain/kernel/spreadsheets";
import type { User } from "#domain/people/accounts";
import { getFullCatalog, type Package } from "#domain/selling/catalog";
import type { ExportFormat } from "#values/export-formats";
import { amountColumns, amountLabels, amountNames } from "#values/packages";
import { mapOk, type Result } from "#values/result";

type Row = Package & { network: string };

const sheet: Sheet<Row> = {
  name: "Price list",
  columns: [
    { header: "Network", kind: "text", width: 18, value: ({ network }) => network },
    { header: "Offer", kind: "text", width: 18, value: ({ offer }) => offer },
    ...amountNames.map(
      (name): SheetColumn<Row> => ({
        header: amountLabels[name],
        kind: "cedis",
        width: 18,
        // A cost of zero is one that the owner has not given.
        value: (row) => row[amountColumns[name]] || null,
      }),
    ),
  ],
};

/** Every package, as a sheet to edit and send back. */
export async function exportPriceList(
  shop: Shop,
  admin: User,
  format: ExportFormat,
): Promise<Result<ExportFile>> {
  return mapOk(await getFullCatalog(shop, admin), (catalog) => {
    const rows = catalog.flatMap(({ network, packages }) => packages.map((item) => ({ ...item, network })));
    return exportRows(shop, format, sheet, [rows]);
  });
}
