import { formatCedis } from "./money";

/** What a user is told of their wallet's debt, wherever their balance is shown. */
export function describeDebt(debtPesewas: number): string {
  return `You owe the shop ${formatCedis(debtPesewas)}. Top-ups and refunds repay it first.`;
}
