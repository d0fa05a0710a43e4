// What the web and the bot say about suppliers' charges.
import { formatCedis } from "./money";

/** So many fit in one message with their warnings. More are settled on the web, where all can be seen. */
export const maxChargesInChat = 18;

export const costEffects = {
  update: "Orders placed from now on take these costs. No price or past order changes.",
  dismiss: "No cost changes. You hear of each again when its charge changes.",
  backup: "A cost follows the bundle's usual supplier, and never a backup. Profit uses each real charge.",
};

export function pricesPath(supplier: string): string {
  return `/admin/suppliers/${encodeURIComponent(supplier)}`;
}

export function describeCostChange(change: {
  bundle: string;
  fromPesewas: number;
  toPesewas: number;
}): string {
  const from = change.fromPesewas > 0 ? formatCedis(change.fromPesewas) : "no cost";
  return `${change.bundle}: from ${from} to ${formatCedis(change.toPesewas)}`;
}
