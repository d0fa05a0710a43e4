import { formatCedis } from "./money";
import { plural } from "./text";

/** What a refund of several orders comes to. A person confirms it before any money moves. */
export interface RefundQuote {
  count: number;
  /** What the wallets get. It is null for staff, who may not see prices. */
  totalPesewas: number | null;
}

/** Such as "3 orders, GH₵ 42.00". */
export function describeRefundQuote({ count, totalPesewas }: RefundQuote): string {
  const orders = plural(count, "order");
  return totalPesewas === null ? orders : `${orders}, ${formatCedis(totalPesewas)}`;
}
