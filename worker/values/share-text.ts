// What an agent passes on to a customer. The shop's reason for a rejection was written to the agent, and is left out.
import { formatDateTime } from "./dates";
import { formatCedis } from "./money";
import { bundleName } from "./networks";
import { describeOutcome, describeProgress, type OrderState, outcomeOf } from "./outcomes";

interface SharedOrder extends OrderState {
  network: string;
  offer: string;
  receiver: string;
  reference: string;
}

interface SharedProduct {
  network: string;
  status: string;
  packages: readonly { offer: string; pricePesewas: number }[];
}

export function orderText(order: SharedOrder & { createdAt: number }): string {
  return [
    `${bundleName(order)} for ${order.receiver}`,
    `Status: ${describeOutcome(order)}`,
    `Reference: ${order.reference}`,
    `Ordered: ${formatDateTime(order.createdAt)}`,
  ].join("\n");
}

export function lotText(orders: readonly SharedOrder[]): string {
  const delivered = orders.filter((order) => outcomeOf(order) === "delivered").length;
  return [
    describeProgress(delivered, orders.length),
    "",
    ...orders.map((order) => `${order.receiver} ${bundleName(order)}: ${describeOutcome(order)}`),
  ].join("\n");
}

/** Only what can be bought now. */
export function priceListText(title: string, products: readonly SharedProduct[]): string {
  const sections = products
    .filter(({ status, packages }) => status === "available" && packages.length > 0)
    .map(({ network, packages }) =>
      [network, ...packages.map((item) => `${item.offer}: ${formatCedis(item.pricePesewas)}`)].join("\n"),
    );
  return [title, ...sections].join("\n\n");
}

/** An agent's selling prices, for her customers. It ends with her link, if a guest can buy there. */
export function sellingListText(
  own: {
    store: { name: string; url: string; status: string } | null;
    products: readonly SharedProduct[];
  },
  canBePaid: boolean,
): string {
  const { store, products } = own;
  const list = priceListText(store ? `${store.name}: prices` : "Data bundle prices", products);
  return canBePaid && store?.status === "open" ? `${list}\n\nBuy at ${store.url}` : list;
}
