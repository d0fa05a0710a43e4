import type { Order } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import type { Channel } from "./tables";

/** What some sales come to. */
export interface Figures {
  count: number;
  /** What the agent's customers paid. */
  takingsPesewas: number;
  profitPesewas: number;
}

export type ByChannel = Record<Channel | "total", Figures>;

/** A payment that Paystack sent back undoes a sale, unless the buyer's wallet covered the loss. */
export function countsAsSale(order: Pick<Order, "status" | "isRefunded" | "reversedPesewas">): boolean {
  return order.status !== "rejected" && !order.isRefunded && order.reversedPesewas === 0;
}

export function byChannel(rows: readonly (Figures & { channel: Channel })[]): ByChannel {
  const sumIn = (channel: Channel): Figures => sumFigures(rows.filter((row) => row.channel === channel));
  return { store: sumIn("store"), wallet: sumIn("wallet"), total: sumFigures(rows) };
}

export function sumFigures(rows: readonly Figures[]): Figures {
  return {
    count: sumOf(rows, (row) => row.count),
    takingsPesewas: sumOf(rows, (row) => row.takingsPesewas),
    profitPesewas: sumOf(rows, (row) => row.profitPesewas),
  };
}
