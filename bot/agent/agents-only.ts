import { handlesOrders, type User } from "#domain/people/accounts";

/** The answer to an agent's command from someone who is not one. */
export function agentsOnly(user: User): string {
  const advice = handlesOrders(user)
    ? "For the shop's own figures, send /today."
    : "To become one, ask the shop with /support. For what you have bought, send /orders.";
  return `This is for agents, who sell bundles in a store of their own. ${advice}`;
}
