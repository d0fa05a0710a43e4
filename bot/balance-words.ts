import type { User } from "#domain/people/accounts";
import { describeDebt } from "#values/debts";
import { formatCedis } from "#values/money";

/** Ends a message about money. A debt is named too, since it explains why a credit left the wallet empty. */
export function balanceText({
  balancePesewas,
  debtPesewas,
}: Pick<User, "balancePesewas" | "debtPesewas">): string {
  const balance = `Balance: ${formatCedis(balancePesewas)}`;
  return debtPesewas > 0 ? `${balance}\n${describeDebt(debtPesewas)}` : balance;
}
