import { placeOrders } from "#domain/selling/orders";
import { oneGb, openShop } from "./open-shop";
import { succeeded } from "./results";

/** A shop in which an agent has paid for `size` 1GB bundles at once, to 0240000000 and upwards. */
export async function openLot(size: number) {
  const opened = await openShop();
  const buyer = await opened.person("Agent", { cedis: size * 5 + 20 });
  const lines = Array.from({ length: size }, (_, place) => ({
    ...oneGb,
    receiver: `024${String(place).padStart(7, "0")}`,
  }));
  const { orders } = succeeded(await placeOrders(opened.shop, buyer, { lines }));
  return { ...opened, buyer, orders, lot: orders[0].lot, references: orders.map((order) => order.reference) };
}
