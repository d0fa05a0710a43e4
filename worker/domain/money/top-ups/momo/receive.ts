import { createHash } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import {
  among,
  badSignature,
  commit,
  defineEvent,
  eventWrites,
  read,
  type Shop,
  type WebhookCall,
} from "#domain/kernel";
import { only } from "#values/assert";
import { dayMs } from "#values/dates";
import { ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { codesIn } from "../codes";
import { paymentKeyOf } from "../payment-key";
import { topUpCodes } from "../tables";
import { advanceChain, lastLinks } from "./balance-chain";
import { notifyPayers } from "./code-status";
import { isPlausibleFee } from "./extend-chain";
import { matchDue } from "./match";
import { type MessageOutcome, messagesWhere, type StoredMessage } from "./message";
import { type MomoMessage, momoPort } from "./port";
import { isHeld, type Trust } from "./reasons";
import { openReversalIncidents } from "./reversals/incident";
import { reversalWrites } from "./reversals/record";
import { momoSettings } from "./settings";
import { momoCodes, momoMessages } from "./tables";
import { updateMomoIncidents } from "./watch";

// Mobile-money top-ups. The owner's phone forwards every SMS ("message") that it gets, and a message about a
// payment can credit a wallet with no admin involved. Anyone can fake an SMS, so each goes through three
// steps:
//
// 1. It is stored, untrusted (this file).
// 2. It becomes trusted if its balance follows from the last trusted balance (`advanceChain`).
// 3. A trusted payment is matched to a user by top-up code or transaction id, and credited (`decideMatch`).
//
// Whatever is doubtful at any step goes on the review list for an admin.

/** A new message that may be a payment was stored. The payload is its fingerprint. */
export const momoReceived = defineEvent<string>();

/** `recorded` is a reversal, or a trusted message that is not a payment in. */
export type MessageStatus = MessageOutcome | "held" | "review" | "recorded" | "ignored";
export type Received = { message: MomoMessage; outcome: MessageStatus | "duplicate" };

export async function receiveMomoWebhook(shop: Shop, call: WebhookCall): Promise<Result<Received>> {
  const message = momoPort.of(shop)?.readWebhook(call) ?? badSignature;
  return message.ok ? ok(await receiveMessage(shop, message.value)) : message;
}

/** Stores a message, advances the chain and matches payments. A repeat finishes what the first call left. */
async function receiveMessage(shop: Shop, message: MomoMessage): Promise<Received> {
  const { db } = shop;
  const { account, from, kind, reference, transactionId, changePesewas } = message;
  const now = shop.now();
  const fingerprint = fingerprintOf(message);
  const stored = messagesWhere(db, eq(momoMessages.fingerprint, fingerprint));
  const { earlier, links } = await read(db, { earlier: stored, links: lastLinks(db, account ?? "MTN", 1) });

  const trust = initialTrust(message, links.length > 0);
  const codes = codesIn(reference ?? "");
  const row = {
    ...message,
    fingerprint,
    sender: from,
    paymentKey: paymentKeyOf(transactionId),
    codes,
    trust,
    reason: trust === "ignored" ? null : trust,
    isDue: kind === "received",
    sentAt: Math.min(message.sentAt ?? now, now),
    createdAt: now,
  };
  const mayBePayment = kind === "received" || (kind === "other" && changePesewas === null);
  const linkToCodes = sql`insert into ${momoCodes} (code, message_id)
    select ${topUpCodes.code}, ${momoMessages.id} from ${topUpCodes}, ${momoMessages}
    where ${among(topUpCodes.code, codes)} and fingerprint = ${fingerprint} on conflict do nothing`;
  const alert = mayBePayment && earlier.length === 0 ? eventWrites(shop, momoReceived, fingerprint) : [];
  await commit(db, [
    db.insert(momoMessages).values(row).onConflictDoNothing(),
    ...(mayBePayment ? [linkToCodes] : []),
    ...reversalWrites(row),
    momoSettings.change(db, { lastHeardAt: now }),
    ...alert,
  ]);
  if (account) await advanceChain(shop, account);
  await matchDue(shop);
  await updateMomoIncidents(shop);
  const after = only(await stored, "the message");
  if (after.reversalId !== null) await openReversalIncidents(shop, after.reversalId);
  if (after.outcome === null) await notifyPayers(shop, after);
  return { message, outcome: earlier.length > 0 ? "duplicate" : statusOf(after) };
}

/** A "withheld" message has no id or date, so the same words on another day count as another message. */
function fingerprintOf({ account, from, text, kind, sentAt }: MomoMessage): string {
  const day = kind === "withheld" && sentAt !== null ? [Math.floor(sentAt / dayMs)] : [];
  return createHash("sha256")
    .update(JSON.stringify([account ?? from, cleanLine(text), ...day]))
    .digest("hex");
}

export function statusOf({ outcome, trust, reason, reversalId }: StoredMessage): MessageStatus {
  if (outcome) return outcome;
  if (isHeld(trust)) return "held";
  if (reason) return "review";
  return trust === "trusted" || reversalId !== null ? "recorded" : "ignored";
}

/** No message starts out trusted. One that can be checked is held until the chain reaches it. */
function initialTrust(message: MomoMessage, hasChain: boolean): Exclude<Trust, "trusted"> {
  const { account, kind, amountPesewas, balancePesewas, feePesewas } = message;
  if (kind !== "received") return account && hasChain && balancePesewas !== null ? "gap" : "ignored";
  if (!account) return "wrong_sender";
  if (!amountPesewas) return "unreadable";
  if (!hasChain) return "no_chain";
  if (balancePesewas === null) return "no_balance";
  return isPlausibleFee(amountPesewas, feePesewas) ? "gap" : "unreadable";
}
