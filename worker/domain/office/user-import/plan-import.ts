import { createHash } from "node:crypto";
import { and, eq, inArray, or, sql } from "drizzle-orm";
import { among, type Database } from "#domain/kernel";
import { noPassword, type User, users } from "#domain/people/accounts";
import { transfers } from "#tables/money/wallet";
import { formatCedis } from "#values/money";
import { type ListedUser, type RowMessage, type UserList, uniqueFields } from "./read-users";

export interface ImportPlan {
  fresh: ListedUser[];
  /** Imported by an earlier run, and still with no password. */
  waiting: ListedUser[];
  /** Rows that change nothing although the owner might expect them to. */
  notes: RowMessage[];
  /** Nothing is imported while any problem remains. */
  problems: RowMessage[];
}

const rowsAtOnce = 400;

/** The id is derived from the listed number, so a second run finds the user even if they have changed it. */
export function importedId({ phone }: Pick<ListedUser, "phone">): string {
  return createHash("sha256").update(`imported ${phone}`).digest("hex").slice(0, 24);
}

/** Prefix of an opening balance's ledger cause. Causes are unique, so the balance is never credited twice. */
export const openingCause = "opening-";

/** What importing the list would do to the shop as it stands. It writes nothing. */
export async function planImport(db: Database, list: UserList): Promise<ImportPlan> {
  const plan: ImportPlan = { fresh: [], waiting: [], notes: [], problems: [...list.problems] };
  for (let at = 0; at < list.users.length; at += rowsAtOnce) {
    const some = list.users.slice(at, at + rowsAtOnce);
    const known = await matchingAccounts(db, some);
    for (const user of some) addToPlan(plan, user, known);
  }
  plan.problems.sort((a, b) => a.line - b.line);
  return plan;
}

type Account = Pick<User, "phone" | "email" | "username" | "level" | "status"> & {
  id: string;
  hasPassword: number;
  openingPesewas: number | null;
};

function matchingAccounts(db: Database, listed: ListedUser[]): Promise<Account[]> {
  const { id, phone, email, username, level, status } = users;
  const hasPassword = sql<number>`${users.passwordHash} != ${noPassword}`;
  const valuesOf = (field: (typeof uniqueFields)[number]): string[] => listed.map((user) => user[field]);
  const matches = uniqueFields.map((field) => among(users[field], valuesOf(field)));
  const openingPesewas = sql<
    number | null
  >`iif(${transfers.kind} = 'credit', 1, -1) * ${transfers.amountPesewas}`;
  const isOpening = and(
    inArray(transfers.kind, ["credit", "debit_debt"]),
    eq(transfers.cause, sql`${openingCause} || ${id}`),
  );
  return db
    .select({ id, phone, email, username, level, status, hasPassword, openingPesewas })
    .from(users)
    .leftJoin(transfers, isOpening)
    .where(or(among(id, listed.map(importedId)), ...matches));
}

function addToPlan(plan: ImportPlan, user: ListedUser, known: Account[]): void {
  const { line } = user;
  const id = importedId(user);
  const earlier = known.find((account) => account.id === id);
  if (earlier) {
    // The link goes to the listed number, which an admin may since have found to be someone else's.
    const isStillTheirs = earlier.phone === user.phone && earlier.level !== "Admin";
    if (!earlier.hasPassword && earlier.status === "Active" && isStillTheirs) plan.waiting.push(user);
    if ((earlier.openingPesewas ?? 0) === user.openingPesewas) return;
    const [before, now] = [earlier.openingPesewas ?? 0, user.openingPesewas].map(describeOpening);
    plan.notes.push({
      line,
      text: `${user.phone} was imported with ${before}, and the file now says ${now}. The wallet is not changed.`,
    });
    return;
  }
  const taken = uniqueFields.find((field) => known.some((account) => account[field] === user[field]));
  if (taken === "phone") {
    // Anyone can register any number, so the account may not be this person's.
    const missed = user.openingPesewas > 0 ? "credited" : "recorded";
    const money =
      user.openingPesewas === 0 ? "" : `, and ${describeOpening(user.openingPesewas)} is not ${missed}`;
    plan.notes.push({ line, text: `${user.phone} already has an account. It is left as it is${money}.` });
  } else if (taken)
    plan.problems.push({ line, text: `The ${taken} ${user[taken]} belongs to another account.` });
  else plan.fresh.push(user);
}

export function describeOpening(pesewas: number): string {
  return pesewas < 0 ? `a debt of ${formatCedis(-pesewas)}` : formatCedis(pesewas);
}
