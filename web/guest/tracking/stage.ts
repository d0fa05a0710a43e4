import type { GuestRefund } from "#domain/selling/checkout";
import type { GuestOrder } from "#domain/selling/guests";
import type { Tracked } from "./tracked";

/** Where a purchase stands, as its buyer sees it. */
export type Stage =
  | "approving"
  | "needsCode"
  /** Paystack cannot be asked whether it was paid. */
  | "unconfirmed"
  | "unpaid"
  /** Money arrived that bought nothing, and no refund of it has started. */
  | "noOrder"
  | "sending"
  | "delivered"
  /** Paid and not delivered, with nothing to offer until the shop has found out more. */
  | "checking"
  /** It was rejected or bought nothing, and the shop then found that a bundle had arrived. */
  | "arrivedAnyway"
  | "choosing"
  | "refunding"
  | "refunded";

const promptStages = {
  waiting: "approving",
  needs_code: "needsCode",
  unknown: "unconfirmed",
  failed: "unpaid",
  expired: "unpaid",
} as const;
const refundStages = { offered: "choosing", pending: "refunding", paid: "refunded" } as const;

export function stageOf(purchase: GuestOrder): Stage {
  const { prompt, order, isPaid } = purchase;
  const refund = ownRefund(purchase);
  if (refund?.state) return refundStages[refund.state];
  if (refund?.isKept) return "arrivedAnyway";
  if (prompt) return promptStages[prompt.state];
  if (!order) return isPaid ? "noOrder" : "unpaid";
  if (order.status === "rejected") return "checking";
  return order.status === "completed" ? "delivered" : "sending";
}

/** The refund of the purchase itself. Any other is of a payment that was made twice. */
export function ownRefund({ order, refunds }: GuestOrder): GuestRefund | undefined {
  return refunds.find(({ isForOrder }) => isForOrder || !order);
}

export function extraRefunds(purchase: GuestOrder): GuestRefund[] {
  return purchase.refunds.filter((refund) => refund !== ownRefund(purchase));
}

/** How long a page waits before it first asks for news, or 0 when there will be none. */
export function firstWaitSeconds(purchase: GuestOrder): number {
  const stage = stageOf(purchase);
  if (["approving", "needsCode", "unconfirmed", "sending"].includes(stage)) return 3;
  const isOver = ["delivered", "arrivedAnyway", "refunded"].includes(stage);
  const isOwed =
    purchase.problem?.status === "open" || purchase.refunds.some(({ state }) => state === "pending");
  return isOver && !isOwed ? 0 : 15;
}

/** Whether the tracking page now draws the form of this intent. */
export function hasForm({ purchase, canSendLink }: Tracked, intent: string | undefined): boolean {
  const stage = stageOf(purchase);
  const drawn: Record<string, boolean | undefined> = {
    code: stage === "needsCode",
    retry: stage === "unpaid" && purchase.prompt?.canRetry,
    correct: ownRefund(purchase)?.canCorrect,
    refund: stage === "choosing",
    "send-link": canSendLink,
  };
  return drawn[intent ?? ""] === true;
}
