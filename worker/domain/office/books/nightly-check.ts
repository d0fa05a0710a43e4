import { sql } from "drizzle-orm";
import { commit, type Database, defineSetting, type Read, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { defineJob, done, handle, isWaitingJob, selectedJobWrites } from "#domain/kernel/outbox";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { jobs } from "#tables/kernel/outbox";
import { dayOf, formatDate } from "#values/dates";
import { ok, type Result } from "#values/result";
import { findProblems } from "./check-books";
import { bookRules } from "./rules";
import { slice } from "./slices";

export interface CheckState {
  /** The day on which the nightly check last began. */
  night: string;
  /** Where the check that is under way has got to, and what it has found. */
  progress: { rule: number; after: string; problems: string[] };
  last: { at: number; problems: string[] } | null;
}

const start: CheckState["progress"] = { rule: 0, after: "", problems: [] };
export const checkState = defineSetting<CheckState>("books_check", {
  night: "",
  progress: start,
  last: null,
});

/** The quietest hours. The window is wide enough for the check to start even after an outage. */
const night = { fromHour: 2, untilHour: 5 };
/** D1 runs one query at a time, so a purchase may have to wait for one slice. */
const rowsInSlice = 2000;
/** Few enough that the other jobs of the lane soon have their turn. */
const slicesInRun = 5;
const maxProblems = 50;

export async function sweepBooks(shop: Shop): Promise<void> {
  const hour = new Date(shop.now()).getUTCHours();
  if (hour < night.fromHour || hour >= night.untilHour) return;
  const today = dayOf(shop.now());
  if ((await checkState.load(shop.db)).night === today) return;
  await commit(shop.db, [...checkWrites(shop), checkState.change(shop.db, { night: today })]);
}

/** Starts the same check as the night's, unless one is under way. */
export async function startBooksCheck(shop: Shop, admin: User): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await commit(shop.db, checkWrites(shop));
  return ok(null);
}

/** The payload is the day on which it began. */
const checkBooksJob = defineJob("check_books", { lane: "shop" });
const isRunning = isWaitingJob(checkBooksJob);

export function runningChecks(db: Database): Read<{ id: number }[]> {
  return db.select({ id: jobs.id }).from(jobs).where(isRunning).limit(1);
}

function checkWrites(shop: Shop): Write[] {
  const today = sql`select ${dayOf(shop.now())} as subject where not exists (select 1 from ${jobs} where ${isRunning})`;
  return selectedJobWrites(shop, checkBooksJob, today);
}

export const runBooksCheck = handle(checkBooksJob, async (shop) =>
  (await advanceCheck(shop, rowsInSlice)) ? done : { end: "again", afterMs: 0 },
);

/** Checks the next few slices, and returns true if the check is finished. Running it twice is harmless. */
export async function advanceCheck(shop: Shop, rows: number): Promise<boolean> {
  const { db } = shop;
  const state = await checkState.load(db);
  let { progress } = state;
  for (let count = 0; count < slicesInRun; count++) {
    const rule = bookRules[progress.rule];
    if (!rule) {
      await commit(db, conclusionWrites(shop, state.last, progress.problems));
      return true;
    }
    const end = sql`(select (${rule.slicing(progress.after, rows)}) as last)`;
    const ends = await db.select({ last: sql<string | null>`last` }).from(end);
    const last = ends[0]?.last ?? null;
    const found = await findProblems(db, [rule], slice(progress.after, last));
    progress = {
      rule: last === null ? progress.rule + 1 : progress.rule,
      after: last ?? "",
      problems: [...progress.problems, ...found].slice(0, maxProblems),
    };
  }
  await commit(db, [checkState.change(db, { progress })]);
  return false;
}

/** The incident is named for its day, so a lasting difference alerts admins once a day and is listed once. */
function conclusionWrites(shop: Shop, earlier: CheckState["last"], problems: string[]): Write[] {
  const subjectAt = (at: number): string => `Check of ${formatDate(at)}`;
  const at = shop.now();
  const subject = subjectAt(at);
  const open = earlier?.problems.length ? [subjectAt(earlier.at)] : [];
  const hasProblems = problems.length > 0;
  const outdated = open.filter((other) => !hasProblems || other !== subject);
  return [
    checkState.change(shop.db, { progress: start, last: { at, problems } }),
    ...closeIncidentWrites(shop, ["books_differ"], outdated),
    ...(hasProblems
      ? incidentWrites(shop, [{ kind: "books_differ", subject, detail: problems.slice(0, 3).join(" ") }])
      : []),
  ];
}
