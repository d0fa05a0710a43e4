import { formatCedis } from "#values/money";
import { amountColumns, amountLabels, amountNames } from "#values/packages";
import type { Package, Product } from "./catalog";

/** Lists the differences as phrases for the audit log. An empty list means that there is nothing to save. */
export function describeChanges(before: Product, after: Product): string[] {
  const removed = before.packages.filter((item) => !after.packages.some(({ id }) => id === item.id));
  const orderIn = (list: Package[], others: Package[]): string =>
    list.flatMap(({ id }) => (others.some((other) => other.id === id) ? id : [])).join();
  return [
    before.status !== after.status && `marked it as ${after.status}`,
    before.note !== after.note && (after.note ? `set the note to "${after.note}"` : "removed the note"),
    before.imageId !== after.imageId && (after.imageId ? "set a new image" : "removed the image"),
    ...after.packages.flatMap((item) => packageChanges(before.packages, item)),
    ...removed.map(({ offer }) => `removed ${offer}`),
    orderIn(before.packages, after.packages) !== orderIn(after.packages, before.packages) &&
      "reordered the packages",
  ].filter((phrase) => phrase !== false);
}

function packageChanges(earlier: Package[], item: Package): (string | false)[] {
  const old = earlier.find(({ id }) => id === item.id);
  if (!old) return [`added ${item.offer} at ${formatCedis(item.priceCustomerPesewas)}`];
  return [
    old.offer !== item.offer && `renamed ${old.offer} to ${item.offer}`,
    ...amountNames.map((name) => {
      const [from, to] = [old, item].map((terms) => formatCedis(terms[amountColumns[name]]));
      return from !== to && `${item.offer} ${amountLabels[name]} from ${from} to ${to}`;
    }),
    old.isOnSale !== item.isOnSale && `switched ${item.offer} ${item.isOnSale ? "on" : "off"}`,
  ];
}
