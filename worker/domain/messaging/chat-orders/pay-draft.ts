import { and, eq, sql } from "drizzle-orm";
import { type Database, read, type Shop } from "#domain/kernel";
import { watcherWrites } from "#domain/kernel/outbox";
import { buyingIsOff, chatBuying } from "#domain/messaging/telegram";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import { catalogQuery } from "#domain/selling/catalog";
import { checkOutOrder, type ExpectedFee } from "#domain/selling/checkout";
import { openingHours } from "#domain/selling/hours";
import { placeOrdersCommand } from "#domain/selling/orders";
import { sellingPricesQuery } from "#domain/selling/stores";
import { plainCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { commitDraft, type Draft, findDraft, noSuchDraft, ownDraft } from "./draft";
import { followInChatWrite } from "./progress";
import { drafts } from "./tables";

/** A tap on a draft's button, and the message that holds it. */
export interface Tap {
  id: string;
  version: number;
  chatId: number;
  messageId: number | null;
}

/** Buys the draft from the wallet, once, if it is the buyer's own, unexpired and still at its price. */
export async function confirmDraft(shop: Shop, buyer: User, tap: Tap): Promise<Result<Draft>> {
  const done = await runCommand(shop, confirmDraftCommand, {
    userId: buyer.id,
    actorId: buyer.id,
    input: tap,
    content: tap.id,
    idempotencyKey: `draft:${tap.id}`,
  });
  return done.ok ? findDraft(shop, buyer, tap.id) : done;
}

export const confirmDraftCommand = defineCommand({
  kind: "confirm_draft",
  reads: (db, { id }: Tap, ownerId) => ({
    ...draftFacts(db, ownerId, id),
    sellingPrices: sellingPricesQuery(db, ownerId),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  }),
  decide(shop, call, facts): Result<Change<{ lot: string }>> {
    const { id, version, chatId, messageId } = call.input;
    const draft = payable(shop, facts, version);
    if (!draft.ok) return draft;
    const input = { lines: draft.value.lines, expectedPesewas: draft.value.totalPesewas };
    const placed = placeOrdersCommand.decide(shop, { ...call, input }, facts);
    if (!placed.ok) return placed;
    const { lot } = placed.value.receipt;
    // Optimistic lock: if the draft changed after the read, this is null, which fails the transaction.
    const state = sql`iif(${isOpenAt(version)}, 'wallet', null)`;
    const writes = [
      ...placed.value.writes,
      shop.db.update(drafts).set({ state, lot, chatId, messageId }).where(eq(drafts.id, id)),
      followInChatWrite(shop, lot, id),
      ...watcherWrites(shop, [lot]),
    ];
    return ok({ ...placed.value, writes });
  },
  readBack: placeOrdersCommand.readBack,
  news: placeOrdersCommand.news,
});

/** Gives the draft a card link in place of its Confirm, so that it cannot be paid for both ways. */
export async function checkOutDraft(shop: Shop, buyer: User, tap: Tap & ExpectedFee): Promise<Result<Draft>> {
  const { db } = shop;
  const { id, version, chatId, messageId } = tap;
  const draft = payable(shop, await read(db, draftFacts(db, buyer.id, id)), version);
  if (!draft.ok) return draft;
  const [line, ...others] = draft.value.lines;
  if (!line || others.length > 0) return refuse("card_not_offered", "A list is paid for from the wallet.");
  const payment = await checkOutOrder(shop, buyer, {
    line,
    expectedTotal: plainCedis(draft.value.totalPesewas),
    expectedFee: tap.expectedFee,
    idempotencyKey: `draft:${id}:${version}`,
  });
  if (!payment.ok) return payment;
  const paymentReference = payment.value.reference;
  const close = db
    .update(drafts)
    .set({ state: "card", paymentReference, chatId, messageId })
    .where(and(eq(drafts.id, id), isOpenAt(version)));
  return commitDraft(shop, buyer, id, [close, followInChatWrite(shop, paymentReference, id)]);
}

function draftFacts(db: Database, userId: string, id: string) {
  return { found: ownDraft(db, userId, id), saved: chatBuying.query(db) };
}

function payable(
  shop: Shop,
  { found: [draft], saved }: { found: Draft[]; saved: { value: object }[] },
  version: number,
): Result<Draft> {
  if (!draft) return noSuchDraft;
  if (draft.state !== "open") return refuse("already_decided", "This order no longer waits for an answer.");
  if (!chatBuying.from(saved).isOn) return buyingIsOff;
  if (draft.version !== version || draft.expiresAt <= shop.now()) {
    return refuse("link_expired", "That button was out of date, so nothing was bought. Please check again.");
  }
  return ok(draft);
}

function isOpenAt(version: number): ReturnType<typeof and> {
  return and(eq(drafts.state, "open"), eq(drafts.version, version));
}
