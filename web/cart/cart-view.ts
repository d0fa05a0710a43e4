import type { CartRow } from "./stored-cart";

export type ViewRow = CartRow & { pricePesewas: number | null; problem: string | null; warnings: string[] };

/** The cart as the shop has just priced it. */
export type CartView = {
  key: string;
  /** The key that came with the request, which tells the device whether its own rows were seen. */
  askedKey: string;
  rows: ViewRow[];
  /** Of the rows without a problem. */
  totalPesewas: number;
  warnings: string[];
  notes: string[];
  /** The shop takes no orders just now. The warnings say until when. */
  isClosed: boolean;
  /** Why a payment was not made. */
  refusal: string | null;
  /** What was pasted, sent back only to a page without scripts, which corrects its list as text. */
  typed: { list: string; network: string } | null;
};

export function toCartRows(rows: readonly CartRow[]): CartRow[] {
  return rows.map(({ line, text, network, offer, receiver, doubt }) => ({
    line,
    text,
    network,
    offer,
    receiver,
    doubt,
  }));
}

/** The rows as a form's `rows` field. Without their field names they are half the size to send. */
export function packRows(rows: readonly CartRow[]): string {
  return JSON.stringify(
    rows.map((row) => [row.line, row.text, row.network, row.offer, row.receiver, row.doubt ?? null]),
  );
}
