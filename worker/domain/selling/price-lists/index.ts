// Changing many prices at once, from a pasted list or a spreadsheet.

export { exportPriceList } from "./export-prices";
export { textOfFile } from "./file-text";
export type { PriceChange } from "./plan";
export { type PriceListPreview, previewPriceList, savePriceList } from "./save-list";
