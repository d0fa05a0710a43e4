import { decidesTopUps, handlesOrders, isAdmin, type User } from "#domain/people/accounts";

/**
 * The kinds of alert, which an admin turns on or off in the bot or on the web. `isFor` is asked before each
 * message and each tap. An incident's alert is `delivery` if it is about an order and else `attention`,
 * unless its definition names another.
 */
export const alertKinds = {
  top_up: { label: "Top-up requests", isFor: decidesTopUps },
  payout: { label: "Payout requests", isFor: isAdmin },
  momo: { label: "Mobile-money payments to review", isFor: isAdmin },
  order: { label: "Orders that need a person", isFor: handlesOrders },
  delivery: { label: "Orders in trouble at a supplier", isFor: handlesOrders },
  problem: { label: "Problems with orders", isFor: handlesOrders },
  balance: { label: "Low supplier balances", isFor: isAdmin },
  failure: { label: "Messages and other work that failed", isFor: isAdmin },
  attention: { label: "Whatever else needs attention", isFor: isAdmin },
  support: { label: "Support messages", isFor: isAdmin },
};

export type AlertKind = keyof typeof alertKinds;

export function kindsFor(user: User): AlertKind[] {
  return (Object.keys(alertKinds) as AlertKind[]).filter((kind) => alertKinds[kind].isFor(user));
}
