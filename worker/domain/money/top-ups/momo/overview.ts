import { and, eq, sql } from "drizzle-orm";
import { keyset, read, type Shop, webhookUrlOf } from "#domain/kernel";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { only } from "#values/assert";
import { dayOf } from "#values/dates";
import type { Page } from "#values/page";
import { ok, type Result } from "#values/result";
import { lastLinks } from "./balance-chain";
import type { ChainLink } from "./extend-chain";
import { approvalWindowMs } from "./match-facts";
import { isPayment, mayUnbind, messageColumns, type StoredMessage } from "./message";
import { type MessageQuery, matchesQuery } from "./message-query";
import { type MomoAccount, momoPort } from "./port";
import { reviewReasons } from "./reasons";
import { type MessageStatus, statusOf } from "./receive";
import { type ReversalDetails, withDetails } from "./reversals/details";
import { isOpenReversal, reversalsWhere } from "./reversals/reversal";
import { momoSettings } from "./settings";
import { momoDays, momoMessages, momoOutcomes } from "./tables";

export interface ListedMessage extends StoredMessage {
  status: MessageStatus;
  why: string | null;
  mayCredit: boolean;
  /** The user it belongs to or seems to, and how that is known. A phone number is only a hint. */
  user: { username: string; phone: string; by: "top-up" | "code" | "claim" | "phone number" } | null;
  mayUnbind: boolean;
  /** Top-ups approved by hand for this amount that have no message yet: the likely user's first, then the newest. */
  approvals: { reference: string; username: string; approvedAt: number; isOwn: boolean }[];
}

export interface MomoOverview {
  messages: Page<ListedMessage>;
  /** The newest reversals that are waiting for an admin. */
  reversals: ReversalDetails[];
  chains: { account: MomoAccount; head: ChainLink | null }[];
  settings: ReturnType<typeof momoSettings.from>;
  creditedTodayPesewas: number;
  webhookUrl: string;
  isConnected: boolean;
}

const byTopUp = sql`(select user_id from top_ups where reference = momo_outcomes.top_up_reference)`;
const byCode = sql`(select user_id from top_up_codes where code in (select value from json_each(momo_messages.codes)))`;
const byClaim = sql`(select user_id from top_ups where payment_key = momo_messages.payment_key and +status = 'pending' order by id)`;
const byPhone = sql`(select id from ${users} where phone = momo_messages.payer_phone)`;
const approvals = sql`(
  select json_group_array(json_object('reference', t.reference, 'username', u.username, 'approvedAt', o.created_at))
  from top_up_outcomes o cross join top_ups t on t.reference = o.top_up_reference join ${users} u on u.id = t.user_id
  where o.created_at between momo_messages.created_at - ${approvalWindowMs} and momo_messages.created_at + ${approvalWindowMs}
    and o.status = 'approved' and t.amount_pesewas = momo_messages.amount_pesewas
    and not exists (select 1 from momo_outcomes b where b.top_up_reference = t.reference))`;

/** As many as a phone's dialog can offer. */
const maxApprovals = 5;
/** Each takes four queries. Settling one shows the next. */
const maxReversals = 10;

/** The review list, or with `all` every message, together with the state of the chains and the phone. */
export async function getMomoOverview(
  shop: Shop,
  admin: User,
  query: MessageQuery,
): Promise<Result<MomoOverview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const page = keyset(momoMessages, query);
  if (!page.ok) return page;
  const { db } = shop;
  const { rows, mtn, telecel, saved, today, open } = await read(db, {
    rows: db
      .select({
        ...messageColumns,
        username: users.username,
        phone: users.phone,
        by: sql<NonNullable<ListedMessage["user"]>["by"]>`case ${users.id}
          when ${byTopUp} then 'top-up' when ${byCode} then 'code' when ${byClaim} then 'claim' else 'phone number' end`,
        topUpKey: sql<
          string | null
        >`(select payment_key from top_ups where reference = momo_outcomes.top_up_reference)`,
        approvals: sql<string>`iif(momo_messages.reason is null or momo_outcomes.outcome is not null, '[]', ${approvals})`,
      })
      .from(momoMessages)
      .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
      .leftJoin(users, eq(users.id, sql`coalesce(${byTopUp}, ${byCode}, ${byClaim}, ${byPhone})`))
      .where(and(matchesQuery(query), page.value.where))
      .orderBy(...page.value.orderBy)
      .limit(page.value.limit),
    open: reversalsWhere(db, isOpenReversal, maxReversals),
    mtn: lastLinks(db, "MTN", 1),
    telecel: lastLinks(db, "Telecel", 1),
    saved: momoSettings.query(db),
    today: db
      .select()
      .from(momoDays)
      .where(eq(momoDays.day, dayOf(shop.now()))),
  });
  const listed = rows.map(({ username, phone, by, topUpKey, approvals, ...message }): ListedMessage => {
    const mayCredit = isPayment(message) && message.outcome === null && message.reason !== null;
    return {
      ...message,
      status: statusOf(message),
      why: message.reason && reviewReasons[message.reason],
      mayCredit,
      user: username && phone ? { username, phone, by } : null,
      mayUnbind: mayUnbind(message, topUpKey),
      approvals: mayCredit ? ownFirst(JSON.parse(approvals), username) : [],
    };
  });
  return ok({
    messages: page.value.toPage(listed),
    reversals: await withDetails(db, open),
    chains: [
      { account: "MTN", head: mtn[0] ?? null },
      { account: "Telecel", head: telecel[0] ?? null },
    ],
    settings: momoSettings.from(saved),
    creditedTodayPesewas: today[0]?.creditedPesewas ?? 0,
    webhookUrl: webhookUrlOf(only(momoPort.services(shop), "the forwarder"), shop.url),
    isConnected: momoPort.of(shop) !== undefined,
  });
}

type Offered = ListedMessage["approvals"];

function ownFirst(found: Omit<Offered[number], "isOwn">[], payer: string | null): Offered {
  return found
    .map((approval) => ({ ...approval, isOwn: approval.username === payer }))
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.approvedAt - a.approvedAt)
    .slice(0, maxApprovals);
}
