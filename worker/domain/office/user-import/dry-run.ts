import { noPassword } from "#domain/people/accounts";
import { sumOf } from "#values/money";
import type { ImportPlan } from "./plan-import";
import type { Table } from "./read-table";
import type { ListedUser, RowMessage, UserList } from "./read-users";
import type { UnknownWord } from "./read-words";

/** What an import would do, in a size that does not grow with the file. */
export interface DryRun extends Omit<Table, "rows">, Totals {
  fileName: string;
  unknownWords: UnknownWord[];
  /** Rows that the owner's mapping leaves out. */
  skippedCount: number;
  /** Rows whose number already has an account. */
  existingCount: number;
  sample: Omit<ListedUser, "passwordHash">[];
  problems: Messages;
  notes: Messages;
}

type Messages = { count: number; first: RowMessage[] };

interface Totals {
  userCount: number;
  creditPesewas: number;
  debtPesewas: number;
  debtorCount: number;
  passwordCount: number;
  /** Active users with no password that the shop can check. */
  linkCount: number;
  levels: { level: ListedUser["level"]; count: number }[];
  bannedCount: number;
}

const maxMessages = 100;
const sampleSize = 5;

export function toDryRun(fileName: string, list: UserList, plan: ImportPlan): DryRun {
  const { users, problems, ...about } = list;
  const firstOf = (all: RowMessage[]): Messages => ({ count: all.length, first: all.slice(0, maxMessages) });
  return {
    ...about,
    ...totalsOf(plan.fresh),
    fileName,
    existingCount: users.length - plan.fresh.length - (plan.problems.length - problems.length),
    sample: plan.fresh.slice(0, sampleSize).map(({ passwordHash: _, ...user }) => user),
    problems: firstOf(plan.problems),
    notes: firstOf(plan.notes),
  };
}

export function totalsOf(users: ListedUser[]): Totals {
  const countOf = (holds: (user: ListedUser) => boolean): number => users.filter(holds).length;
  return {
    userCount: users.length,
    creditPesewas: sumOf(users, ({ openingPesewas }) => Math.max(openingPesewas, 0)),
    debtPesewas: sumOf(users, ({ openingPesewas }) => Math.max(-openingPesewas, 0)),
    debtorCount: countOf(({ openingPesewas }) => openingPesewas < 0),
    passwordCount: countOf(({ passwordHash }) => passwordHash !== noPassword),
    linkCount: countOf(({ passwordHash, status }) => passwordHash === noPassword && status === "Active"),
    levels: [...new Set(users.map(({ level }) => level))]
      .sort()
      .map((level) => ({ level, count: countOf((user) => user.level === level) })),
    bannedCount: countOf(({ status }) => status === "Banned"),
  };
}
