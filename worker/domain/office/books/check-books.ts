import { type SQL, sql } from "drizzle-orm";
import { type Database, read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import { ok, type Result } from "#values/result";
import { type BookRule, figuresOf } from "./rule";
import { bookRules } from "./rules";
import { type Slice, whole } from "./slices";

export interface Books {
  balanced: boolean;
  problems: string[];
}

/** One mistake can show in thousands of rows. The first few are enough to find it. */
const maxProblemsPerRule = 20;

export async function checkBooks(shop: Shop, admin: User): Promise<Result<Books>> {
  return isAdmin(admin) ? ok(await recountBooks(shop)) : adminsOnly;
}

/** Recounts everything from the ledger in one transaction, so that concurrent sales cannot skew the result. */
export async function recountBooks({ db }: Pick<Shop, "db">): Promise<Books> {
  const problems = await findProblems(db, bookRules, whole);
  return { balanced: problems.length === 0, problems };
}

/** Describes each place where a rule fails in that slice of the books, which is read in one transaction. */
export async function findProblems(
  db: Database,
  rules: readonly BookRule[],
  slice: Slice,
): Promise<string[]> {
  const differences = (query: SQL) =>
    db
      .select({ subject: sql<string>`subject`, found: sql<number>`found`, expected: sql<number>`expected` })
      .from(sql`(${query})`)
      .where(sql`found != expected`)
      .limit(maxProblemsPerRule);
  const found = await read(
    db,
    Object.fromEntries(rules.map((rule, index) => [index, differences(figuresOf(rule, slice))])),
  );
  return rules.flatMap(({ describe, unit }, index) =>
    (found[index] ?? []).map(({ subject, found, expected }) => {
      const show = unit === "pesewas" ? formatCedis : String;
      return `${describe(subject)} is ${show(found)}, but should be ${show(expected)}.`;
    }),
  );
}
