export interface WorkbookLimits {
  unpackedBytes: number;
  cells: number;
}

export const listLimits: WorkbookLimits = { unpackedBytes: 20 * 1024 * 1024, cells: 1_000_000 };
export const importLimits: WorkbookLimits = { unpackedBytes: 20 * 1024 * 1024, cells: 1_000_000 };
