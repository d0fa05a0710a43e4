import { mbPerGb } from "./sizes";

/** The same as the largest lot, which is known to fit in one D1 transaction. */
export const maxBatchSize = 2000;

export const layoutNames = ["plain", "portal", "chat"] as const;
export type LayoutName = (typeof layoutNames)[number];

/** All that a supplier is told of an order. */
export interface Bundle {
  receiver: string;
  sizeMb: number;
}

export type LayoutColumn = { header: string; width?: number } & (
  | { kind: "phone" | "text"; value(bundle: Bundle): string | null }
  | { kind: "number"; value(bundle: Bundle): number }
);

export const gbOf = ({ sizeMb }: Bundle): number => sizeMb / mbPerGb;
/** Portals count 1024 MB to the GB, although price lists count 1000. */
export const portalMbOf = (bundle: Bundle): number => Math.round(gbOf(bundle) * 1024);

const phoneAndSize: LayoutColumn[] = [
  { header: "Phone", kind: "phone", value: (bundle) => bundle.receiver },
  { header: "Size", kind: "number", value: gbOf },
];

export const layouts: Record<LayoutName, { label: string; columns: LayoutColumn[] }> = {
  plain: { label: "Plain", columns: phoneAndSize },
  portal: {
    label: "Portal upload",
    columns: [
      { header: "Beneficiary Msisdn", kind: "phone", width: 20, value: (bundle) => bundle.receiver },
      { header: "Beneficiary Name", kind: "text", width: 18, value: () => null },
      { header: "Voice(Minutes)", kind: "number", width: 16, value: () => 0 },
      { header: "Data (MB) (1024MB = 1GB)", kind: "number", width: 26, value: portalMbOf },
      { header: "Sms(Unit)", kind: "number", value: () => 0 },
    ],
  },
  chat: { label: "Chat", columns: phoneAndSize },
};

/** Bare lines for a chat, or else a header and tabs, which paste into a spreadsheet as cells. */
export function layoutText(name: LayoutName, bundles: readonly Bundle[]): string {
  const { columns } = layouts[name];
  const rows = bundles.map((bundle) => columns.map((column) => column.value(bundle) ?? ""));
  if (name === "chat") return rows.map((cells) => cells.join(" ")).join("\n");
  return [columns.map(({ header }) => header), ...rows].map((cells) => cells.join("\t")).join("\n");
}
