import { commit, hashToken, insertRows, newToken, type Shop, type Write } from "#domain/kernel";
import { ledgerWrites, type Transfer } from "#domain/money/wallet";
import { noPassword, users, welcomeDays } from "#domain/people/accounts";
import { auditLog } from "#tables/kernel/audit";
import { passwordResets } from "#tables/people/accounts";
import { assert } from "#values/assert";
import { dayMs } from "#values/dates";
import { levelLabels } from "#values/levels";
import { describeOpening, type ImportPlan, importedId, openingCause } from "./plan-import";
import type { ListedUser } from "./read-users";

export type Invitation = Pick<ListedUser, "phone" | "username" | "firstName" | "lastName"> & {
  url: string;
  expiresAt: number;
};

/** An opening balance or debt takes up to five statements. */
export const usersAtOnce = 50;

/** Imports the users a chunk at a time, and yields the links of those who have no password. */
export async function* importUsers(
  shop: Shop,
  plan: ImportPlan,
  onProgress: (done: number, total: number) => void = () => {},
): AsyncGenerator<Invitation[]> {
  assert(plan.problems.length === 0, "a list with a bad row is not imported");
  const fresh = new Set(plan.fresh);
  const all = [...plan.fresh, ...plan.waiting];
  const expiresAt = shop.now() + welcomeDays * dayMs;
  for (let at = 0; at < all.length; at += usersAtOnce) {
    const some = all.slice(at, at + usersAtOnce);
    const invited = some
      .filter((user) => !fresh.has(user) || (user.status === "Active" && user.passwordHash === noPassword))
      .map((user) => ({ user, token: newToken(shop.random) }));
    await commit(shop.db, [
      ...newAccountWrites(
        shop,
        some.filter((user) => fresh.has(user)),
        null,
      ),
      ...insertRows(
        passwordResets,
        invited.map(({ user, token }) => ({ id: hashToken(token), userId: importedId(user), expiresAt })),
      ),
    ]);
    onProgress(at + some.length, all.length);
    yield invited.map(({ user, token }) => ({
      ...user,
      url: `${shop.url}/reset-password/${token}`,
      expiresAt,
    }));
  }
}

/** An account and its money commit together, so no wallet object can have work for it yet, and a repeat fails whole. */
export function newAccountWrites(shop: Shop, listed: ListedUser[], actorId: string | null): Write[] {
  const createdAt = shop.now();
  const accounts = listed.map((user) => ({ ...user, id: importedId(user), createdAt }));
  return [
    ...insertRows(users, accounts),
    ...accounts
      .filter(({ openingPesewas }) => openingPesewas !== 0)
      .flatMap(({ id, openingPesewas }) =>
        ledgerWrites(shop, id, [{ ...openingTransfer(id, openingPesewas), actorId }]),
      ),
    ...insertRows(
      auditLog,
      accounts.map(({ id, level, openingPesewas }) => ({
        actorId,
        userId: id,
        action: `imported the account as ${levelLabels[level]} with ${describeOpening(openingPesewas)}`,
        createdAt,
      })),
    ),
  ];
}

function openingTransfer(userId: string, pesewas: number): Transfer {
  const cause = openingCause + userId;
  return pesewas > 0
    ? { kind: "credit", cause, amountPesewas: pesewas, memo: "Opening balance" }
    : { kind: "debit_debt", cause, amountPesewas: -pesewas, memo: "Opening debt" };
}
