import type { LookUpAnswer } from "#domain/fulfilment/suppliers";
import { hourMs, minuteMs } from "#values/dates";
import type { Reply } from "../http";
import { rateFactsOf } from "./rate-facts";
import { dataOf, type Fields, itemsOf, orderFacts, progressOf, wordsOf } from "./replies";

interface History {
  /** One page of the account's orders, newest first. */
  readPage(offset: number): Promise<Reply>;
  describe(reply: Reply): string;
  now(): number;
}

/**
 * One reading of the history from its newest order, which any look-up may consult or carry further. It is plain
 * data, because a Worker's request cannot wait on a promise that another request made.
 */
interface Scan {
  startedAt: number;
  lastReadAt: number;
  /** New orders push the others down, so a later page can repeat a row but never skips one. */
  nextOffset: number;
  rows: Map<unknown, Fields>;
  /** `rows` has every order that was made between this time and `startedAt`. */
  coversFrom: number;
  /** It answers once for each order, since whoever asks again may have sent that order again. */
  answered: Set<string>;
}

/** One look-up's limits, so that it ends about as soon as any other call to a supplier. */
const mostPages = 20;
const longestSearchMs = 10_000;
/** A scan is shared for this long after its latest page, and never for more than a minute. */
const sharedForMs = 10_000;
/** How far Bundle Portal's clock may be behind ours. */
const clockSkewMs = 2 * minuteMs;

/** Bundle Portal cannot be asked about one order, so this gives a look-up that pages through its history. */
export function historySearch(
  history: History,
): (orderId: string, createdAt: number) => Promise<LookUpAnswer> {
  const { readPage, describe, now } = history;
  let shared: Scan | undefined;

  return async (orderId, createdAt) => {
    const startedAt = now();
    if (!shared || shared.answered.has(orderId) || !isUsable(shared, createdAt, startedAt)) {
      shared = {
        startedAt,
        lastReadAt: startedAt,
        nextOffset: 0,
        rows: new Map(),
        coversFrom: Infinity,
        answered: new Set(),
      };
    }
    const scan = shared;
    for (let pages = 0; ; pages++) {
      const row = scan.rows.get(orderId);
      if (row || scan.coversFrom < createdAt - clockSkewMs) {
        scan.answered.add(orderId);
        return { ...answerOf(row), callsMade: pages };
      }
      if (pages === mostPages || now() - startedAt > longestSearchMs) {
        const reply = `It is not among the newest ${scan.nextOffset} orders of its history. Search its dashboard.`;
        return { outcome: "out_of_reach", reply, callsMade: pages };
      }
      const offset = scan.nextOffset;
      const reply = await readPage(offset);
      const rows = rowsIn(reply);
      if (!rows)
        return { outcome: "unknown", reply: describe(reply), ...rateFactsOf(reply), callsMade: pages + 1 };
      addPage(scan, offset, rows, now());
    }
  };
}

/** A scan that began before an order was sent cannot have it. */
function isUsable({ startedAt, lastReadAt }: Scan, createdAt: number, now: number): boolean {
  return startedAt > createdAt && now - lastReadAt < sharedForMs && now - startedAt < minuteMs;
}

function answerOf(row: Fields | undefined): LookUpAnswer {
  if (!row) return { outcome: "not_found", reply: "Its history was read back to the time of sending." };
  const progress = progressOf(row.status);
  const reply = `Its history shows the order as “${wordsOf(row.status).slice(0, 40)}”.`;
  return { outcome: progress ?? "unknown", reply, ...orderFacts(progress, row.reference, row.amount) };
}

/** Undefined for a page that cannot be read, which must not pass for one that lacks the order. */
function rowsIn(reply: Reply): Fields[] | undefined {
  const { transactions } = dataOf(reply);
  if (!Array.isArray(transactions)) return undefined;
  const rows = itemsOf(transactions);
  return rows.length === 0 || rows.some((row) => "order_id" in row) ? rows : undefined;
}

/** Pages are shorter than asked for, so only an empty one is the end. */
function addPage(scan: Scan, offset: number, rows: Fields[], now: number): void {
  for (const row of rows) scan.rows.set(row.order_id, row);
  scan.nextOffset = Math.max(scan.nextOffset, offset + rows.length);
  scan.lastReadAt = now;
  const [first, last] = [latestTimeOf(rows[0]), latestTimeOf(rows.at(-1))];
  if (rows.length === 0) scan.coversFrom = -Infinity;
  // False too for a time that cannot be read.
  else if (last <= first) scan.coversFrom = Math.min(scan.coversFrom, last);
}

/** A time that names no zone may be up to twelve hours later than it reads. */
function latestTimeOf(row: Fields | undefined): number {
  const text = String(row?.created_at).replace(" ", "T");
  if (!/^\d{4}-\d\d-\d\dT/.test(text)) return Number.NaN;
  return /(Z|[+-]\d\d:?\d\d)$/.test(text) ? Date.parse(text) : Date.parse(`${text}Z`) + 12 * hourMs;
}
