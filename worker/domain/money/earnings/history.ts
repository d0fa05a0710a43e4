import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { type Database, type Keyset, keyset, onPage, type Read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { holdEnd, isInDoubt } from "./hold";
import { type CommissionState, commissions, earningsEntries } from "./tables";

/** A commission that is `cancelled` was still pending, and counts for nothing. One `taken_back` has a second line. */
export const saleStatuses = [
  "awaiting_delivery",
  "on_hold",
  "under_review",
  "available",
  "cancelled",
  "taken_back",
] as const;
export type SaleStatus = (typeof saleStatuses)[number];

export interface EarningsLine {
  id: number;
  kind: Entry["kind"];
  /** What happened, in the agent's words. */
  title: string;
  /** What was sold, or where a payout went. May be empty. */
  detail: string;
  reference: string;
  /** Negative when it left her earnings. */
  changePesewas: number;
  /** Where a sale's commission stands. Null on other lines. */
  status: SaleStatus | null;
  /** The end of the hold, while the status is `on_hold`. */
  availableAt: number | null;
  createdAt: number;
}

type Entry = typeof earningsEntries.$inferSelect & {
  state: CommissionState | null;
  holdEnd: number | null;
  isInDoubt: boolean;
};

const titles: Partial<Record<Entry["kind"], string>> = {
  commission: "Store sale",
  commission_reversal: "Commission taken back",
  earnings_move: "Moved to wallet",
  payout_request: "Payout",
  payout_return: "Payout returned",
};

/** Sales, take-backs, moves and payouts, newest first: the viewer's own, or anyone's for an admin. */
export async function listEarnings(
  shop: Shop,
  viewer: User,
  query: PageRequest & { userId?: string | undefined },
): Promise<Result<Page<EarningsLine>>> {
  const { userId = viewer.id } = query;
  if (userId !== viewer.id && !isAdmin(viewer)) return adminsOnly;
  const page = keyset(earningsEntries, query);
  if (!page.ok) return page;
  return ok(toHistory(page.value, await historyQuery(shop.db, userId, page.value), shop.now()));
}

export function historyQuery(db: Database, userId: string, page: Keyset): Read<Entry[]> {
  const entries = db
    .select({
      ...getTableColumns(earningsEntries),
      state: commissions.state,
      holdEnd: holdEnd.as("hold_end"),
      isInDoubt: sql`${isInDoubt}`.mapWith(Boolean).as("is_in_doubt"),
    })
    .from(earningsEntries)
    .leftJoin(
      commissions,
      and(eq(earningsEntries.kind, "commission"), eq(commissions.orderReference, earningsEntries.cause)),
    );
  return onPage(entries, and(page.where, eq(earningsEntries.userId, userId)), page);
}

export function toHistory(page: Keyset, entries: Entry[], now: number): Page<EarningsLine> {
  return page.toPage(
    entries.map((entry) => {
      const { id, kind, memo, cause, changePesewas, createdAt } = entry;
      const status = statusOf(entry, now);
      return {
        id,
        kind,
        title: titles[kind] ?? kind,
        detail: memo,
        reference: cause,
        changePesewas,
        status,
        availableAt: status === "on_hold" ? entry.holdEnd : null,
        createdAt,
      };
    }),
  );
}

function statusOf({ state, holdEnd, isInDoubt }: Entry, now: number): SaleStatus | null {
  if (state === null) return null;
  if (state === "undelivered") return "awaiting_delivery";
  if (state === "released") return "available";
  if (state === "cancelled") return state;
  if (state !== "held") return "taken_back";
  if (isInDoubt) return "under_review";
  return holdEnd !== null && holdEnd > now ? "on_hold" : "available";
}
