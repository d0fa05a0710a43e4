import { commit, hashToken, insertRows, newToken, type Shop, type Write } from "#domain/kernel";
import { ledgerWrites } from "#domain/money/wallet";
import { users } from "#domain/people/accounts";
import { auditLog } from "#tables/kernel/audit";
import { passwordResets } from "#tables/people/accounts";
import { assert } from "#values/assert";
import { dayMs } from "#values/dates";
import { levelLabels } from "#values/levels";
import { formatCedis } from "#values/money";
import { type ImportPlan, importedId, noPassword, openingCause } from "./plan-import";
import type { ListedUser } from "./read-users";

export type Invitation = Pick<ListedUser, "phone" | "username" | "firstName" | "lastName"> & {
  url: string;
  expiresAt: number;
};

/** Long enough to reach a few thousand people by hand. */
export const invitationDays = 14;
/** An opening balance takes three statements. */
const usersAtOnce = 50;

/**
 * Imports the users a chunk at a time, and yields each chunk's set-password links. An account and its balance
 * commit together, so no wallet object can have work for it yet, and a repeated chunk fails as a whole.
 */
export async function* importUsers(
  shop: Shop,
  plan: ImportPlan,
  onProgress: (done: number, total: number) => void = () => {},
): AsyncGenerator<Invitation[]> {
  assert(plan.problems.length === 0, "a list with a bad row is not imported");
  const fresh = new Set(plan.fresh);
  const all = [...plan.fresh, ...plan.waiting];
  const expiresAt = shop.now() + invitationDays * dayMs;
  for (let at = 0; at < all.length; at += usersAtOnce) {
    const some = all.slice(at, at + usersAtOnce);
    const invited = some
      .filter(({ status }) => status === "Active")
      .map((user) => ({ user, token: newToken(shop.random) }));
    await commit(shop.db, [
      ...newAccountWrites(
        shop,
        some.filter((user) => fresh.has(user)),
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

function newAccountWrites(shop: Shop, listed: ListedUser[]): Write[] {
  const createdAt = shop.now();
  const accounts = listed.map((user) => ({
    ...user,
    id: importedId(user),
    passwordHash: noPassword,
    createdAt,
  }));
  return [
    ...insertRows(users, accounts),
    ...accounts
      .filter(({ openingPesewas }) => openingPesewas > 0)
      .flatMap(({ id, openingPesewas: amountPesewas }) =>
        ledgerWrites(shop, id, [
          { kind: "credit", cause: openingCause + id, amountPesewas, memo: "Opening balance", actorId: null },
        ]),
      ),
    ...insertRows(
      auditLog,
      accounts.map(({ id, level, openingPesewas }) => ({
        userId: id,
        action: `imported the account as ${levelLabels[level]} with ${formatCedis(openingPesewas)}`,
        createdAt,
      })),
    ),
  ];
}
