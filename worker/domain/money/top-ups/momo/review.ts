import { and, eq, sql } from "drizzle-orm";
import {
  auditWrite,
  auditWriteIfChanged,
  commit,
  read,
  type Shop,
  type Write,
  withRetries,
} from "#domain/kernel";
import { runCommand } from "#domain/money/wallet";
import { adminsOnly, findUser, isAdmin, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { spentPayments, topUps } from "../tables";
import { type TopUp, topUpByReference } from "../top-up";
import { lastLinks, trustWrite } from "./balance-chain";
import { notifyPayers } from "./code-status";
import { creditPaymentCommand } from "./credit";
import { linkAfter } from "./extend-chain";
import { bindWrites } from "./match";
import { approvalsWhere, matchFactReads, matchInputOf } from "./match-facts";
import { earlierCredit } from "./match-rules";
import {
  alreadySettled,
  hasNoOutcome,
  isPayment,
  mayUnbind,
  messagesWhere,
  noSuchMessage,
  outcomeWrite,
  type StoredMessage,
} from "./message";
import { isHeld } from "./reasons";
import { beingReversed, forbidsCredit } from "./reversals/reversal";
import { catchUp } from "./sweep";
import { momoLinks, momoMessages, momoOutcomes } from "./tables";

const notAPayment = refuse("wrong_status", "This message is not of money received.");

/** An admin vouches for a message. It becomes trusted, which may release the messages held behind it. */
export function confirmMessage(shop: Shop, admin: User, id: number): Promise<Result<null>> {
  return reviewMessage(shop, admin, id, async (message) => {
    if (message.trust === "trusted") return ok(null);
    if (message.reason === null) return alreadySettled;
    await commit(shop.db, await confirmationWrites(shop, admin, message));
    return ok(null);
  });
}

/** Confirms a payment and credits it to the user with this name or number, whatever the ceilings. */
export function creditMessage(
  shop: Shop,
  admin: User,
  id: number,
  typedUser: string,
): Promise<Result<TopUp>> {
  return reviewMessage(shop, admin, id, async (message) => {
    const { db } = shop;
    if (!isPayment(message)) return notAPayment;
    if (message.outcome || message.trust === "ignored") return alreadySettled;
    const user = await findUser(shop, admin, typedUser);
    if (!user.ok) return user;
    const input = matchInputOf(message, shop.now());
    const facts = await read(db, matchFactReads(db, input));
    const earlier = earlierCredit(message, facts);
    if (earlier) {
      const reference = (earlier.action === "bind" ? earlier.approval : facts.spentOn[0])?.reference;
      return refuse("already_decided", `This payment was already credited, as top-up ${reference}.`);
    }
    if (facts.reversals.some(forbidsCredit)) return beingReversed;
    if (message.trust !== "trusted") {
      // Clears `isDue`, or automatic matching could credit someone other than the admin's choice.
      const keep = db
        .update(momoMessages)
        .set({ isDue: false, reason: "unmatched" })
        .where(eq(momoMessages.id, id));
      await commit(db, [...(await confirmationWrites(shop, admin, message)), keep]);
    }
    const request = { userId: user.value.id, actorId: admin.id, input };
    return mapOk(await runCommand(shop, creditPaymentCommand, request), (done) =>
      only(done.topUps, "the top-up"),
    );
  });
}

/** Confirms that a payment is the one behind a top-up that was approved by hand. */
export function bindMessage(shop: Shop, admin: User, id: number, reference: string): Promise<Result<null>> {
  return reviewMessage(shop, admin, id, async (message) => {
    const { db } = shop;
    if (!isPayment(message)) return notAPayment;
    if (message.outcome) return alreadySettled;
    const { spentOn, named } = await read(db, {
      spentOn: matchFactReads(db, matchInputOf(message, shop.now())).spentOn,
      named: approvalsWhere(
        db,
        and(eq(topUps.reference, reference), eq(topUps.amountPesewas, message.amountPesewas)),
      ),
    });
    const [approval] = named;
    if (!approval || approval.messageId !== null || spentOn.some((other) => other.reference !== reference)) {
      return refuse("wrong_status", "That is not an approved top-up that is waiting for this payment.");
    }
    await commit(db, [
      ...(message.trust === "trusted" ? [] : await confirmationWrites(shop, admin, message)),
      ...bindWrites(
        shop,
        { ...message, trust: "trusted" },
        { spentOn },
        { approval, differs: false },
        admin.id,
      ),
      auditWrite(
        shop,
        admin.id,
        `matched mobile-money message ${id} to top-up ${reference}`,
        approval.userId,
      ),
    ]);
    return ok(null);
  });
}

/**
 * Undoes a message's match to a top-up that was approved by hand. No money moves. Its payer can claim it
 * again, but only an admin can then credit it.
 */
export function unbindMessage(shop: Shop, admin: User, id: number, reference: string): Promise<Result<null>> {
  return reviewMessage(shop, admin, id, async (message) => {
    const { db } = shop;
    const [topUp] = await topUpByReference(db, reference);
    if (!topUp || message.outcome !== "bound" || message.topUpReference !== reference) {
      // A repeated request succeeds without doing anything.
      const isUndone = message.manualReason === "unbound" && message.outcome === null;
      return isUndone ? ok(null) : refuse("wrong_status", "This message is not matched to that top-up.");
    }
    if (!mayUnbind(message, topUp.paymentKey)) {
      const why = `Top-up ${reference} was approved with this very transaction ID. If that was a mistake, correct the wallets under Topups.`;
      return refuse("wrong_status", why);
    }
    const isThatMatch = and(eq(momoOutcomes.messageId, id), eq(momoOutcomes.topUpReference, reference));
    const action = `undid the match of mobile-money message ${id} to top-up ${reference}`;
    await commit(db, [
      db.delete(momoOutcomes).where(isThatMatch),
      auditWriteIfChanged(shop, admin.id, action, topUp.userId),
      db
        .delete(spentPayments)
        .where(
          and(sql`${spentPayments.key} = ${message.paymentKey}`, eq(spentPayments.topUpReference, reference)),
        ),
      db
        .update(momoMessages)
        .set({
          manualReason: "unbound",
          reason: "unbound",
          ...(message.trust === "ignored" && { trust: "gap" }),
        })
        .where(and(eq(momoMessages.id, id), hasNoOutcome)),
    ]);
    return ok(null);
  });
}

/** Takes a message off the review list for good: it can no longer be claimed, credited or trusted. */
export function dismissMessage(shop: Shop, admin: User, id: number): Promise<Result<null>> {
  return reviewMessage(shop, admin, id, async ({ outcome, trust, reason, codes }) => {
    const { db } = shop;
    if (reason === null) return outcome === "dismissed" ? ok(null) : alreadySettled;
    await commit(db, [
      ...(outcome ? [] : [outcomeWrite(shop, { messageId: id, outcome: "dismissed", actorId: admin.id })]),
      db
        .update(momoMessages)
        .set({ reason: null, ...(isHeld(trust) && { trust: "ignored" }) })
        .where(eq(momoMessages.id, id)),
      auditWrite(shop, admin.id, `dismissed mobile-money message ${id}`),
    ]);
    await notifyPayers(shop, { codes });
    return ok(null);
  });
}

async function reviewMessage<T>(
  shop: Shop,
  admin: User,
  id: number,
  act: (message: StoredMessage) => Promise<Result<T>>,
): Promise<Result<T>> {
  if (!isAdmin(admin)) return adminsOnly;
  const result = await withRetries(shop, async () => {
    const [message] = await messagesWhere(shop.db, eq(momoMessages.id, id));
    return message ? act(message) : noSuchMessage;
  });
  if (result.ok) await catchUp(shop);
  return result;
}

/** Trusts a message, and moves the chain to its balance unless the chain has forked or has a later link. */
async function confirmationWrites(shop: Shop, admin: User, message: StoredMessage): Promise<Write[]> {
  const { db } = shop;
  const { id, account, trust, sentAt } = message;
  const writes = [
    trustWrite(db, eq(momoMessages.id, id)),
    auditWrite(shop, admin.id, `confirmed mobile-money message ${id}`),
  ];
  if (!account || !(isHeld(trust) || trust === "no_balance")) return writes;
  const [head] = await lastLinks(db, account, 1);
  if (!head || head.kind === "fork") return writes;
  if (sentAt < head.at || (sentAt === head.at && id < (head.messageId ?? 0))) return writes;
  return [db.insert(momoLinks).values(linkAfter(head, "confirmed", message)), ...writes];
}
