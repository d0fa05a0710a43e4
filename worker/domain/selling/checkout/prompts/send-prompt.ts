import { and, isNull, not, sql } from "drizzle-orm";
import { commit, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { fingerprintOf } from "#domain/kernel/idempotency";
import { minuteMs } from "#values/dates";
import { isGuests } from "#values/guests";
import { ok, type Refusal, type Result } from "#values/result";
import { paymentPort } from "../gateway";
import type { Goods } from "../goods";
import { newPaymentReference, noGateway, placeholderEmail } from "../payment";
import { payments } from "../tables";
import { type Cap, capsOf, capsQuery, fullUntil, refuseOverCap } from "./caps";
import type { Payer } from "./payer";
import { chargedPromptOf, type Prompt, promptLifeMs } from "./prompt";
import { isPurchaseCharged, promptsOf } from "./queries";
import { recordAnswer } from "./record-answer";

export interface NewPrompt
  extends Goods,
    Payer,
    Pick<Prompt, "userId" | "purchaseKey" | "fingerprint" | "promptNumber"> {
  /** The caller's IP address, if the door knows it. */
  address?: string | undefined;
}

/**
 * Stores a prompt with `writes`, and only then calls the gateway, since a call whose reply is lost may still
 * be paid. It sends nothing if the purchase is paid or already has a prompt of this number, and returns
 * whether it sent one. What the gateway answered is on the stored prompt.
 */
export async function sendPrompt(
  shop: Shop,
  request: NewPrompt,
  writes: readonly Write[] = [],
): Promise<Result<{ isNew: boolean; reference: string }>> {
  const gateway = paymentPort.of(shop);
  if (!gateway) return noGateway;
  const { db } = shop;
  const { userId, purchaseKey, promptNumber, payerPhone } = request;
  const reference = newPaymentReference(shop);
  const caps = capsFor(shop, request);
  const stored = await withRetries(shop, async (): Promise<Result<string>> => {
    const now = shop.now();
    const { prompts, full } = await read(db, {
      prompts: promptsOf(db, userId, purchaseKey),
      full: capsQuery(db, caps, now),
    });
    const first = prompts.find((prompt) => prompt.promptNumber === promptNumber) ?? chargedPromptOf(prompts);
    if (first) return ok(first.reference);
    const overCap = refuseOverCap(caps, full, now);
    if (overCap) return overCap;
    await commit(db, [...writes, promptWrite(shop, request, reference, caps)]);
    return ok(reference);
  });
  if (!stored.ok) return stored;
  if (stored.value !== reference) return ok({ isNew: false, reference: stored.value });

  const answer = await gateway.prompt({
    reference,
    // The gateway keeps a customer for each address, and its fraud checks should not see all guests as one.
    email: placeholderEmail(isGuests(request) ? payerPhone : userId),
    amountPesewas: request.pricePesewas + request.feePesewas,
    phone: payerPhone,
    network: request.payerNetwork,
    description: request.description,
  });
  await recordAnswer(shop, reference, answer);
  return ok({ isNew: true, reference });
}

/** For a caller with costly work to do first. `sendPrompt` checks again. */
export async function refuseIfCapped(shop: Shop, request: NewPrompt): Promise<Refusal | undefined> {
  const [caps, now] = [capsFor(shop, request), shop.now()];
  const { full } = await read(shop.db, { full: capsQuery(shop.db, caps, now) });
  return refuseOverCap(caps, full, now);
}

function capsFor(shop: Shop, request: NewPrompt): Cap[] {
  return capsOf({ ...request, addressHash: addressHashOf(shop, request) });
}

function addressHashOf({ vault }: Shop, { address }: NewPrompt): string | null {
  return address ? vault.fingerprint(address) : null;
}

/**
 * It fails its transaction if the facts changed since they were read. A double tap breaks `payments_once`,
 * and a cap that has filled or a purchase that has been paid makes the reference null, which is not allowed.
 */
function promptWrite(shop: Shop, request: NewPrompt, reference: string, caps: readonly Cap[]): Write {
  const { address: _address, ...fields } = request;
  const { userId, purchaseKey, promptNumber, line, payerPhone } = request;
  const now = shop.now();
  const isAllowed = and(
    not(isPurchaseCharged(userId, sql`${purchaseKey}`)),
    ...caps.map((cap) => isNull(fullUntil(shop.db, cap, now))),
  );
  return shop.db.insert(payments).values({
    ...fields,
    // A guest's order is known by the number that paid for it, which may differ from one prompt to the next.
    line: line && isGuests(request) ? { ...line, payerPhone } : line,
    reference: sql`iif(${isAllowed}, ${reference}, null)`,
    key: fingerprintOf(shop, ["prompt", purchaseKey, promptNumber]),
    authorizationUrl: "",
    accessCode: "",
    status: "open",
    keyId: paymentPort.keyOf(shop)?.id,
    addressHash: addressHashOf(shop, request),
    promptStep: "sending",
    promptExpiresAt: now + promptLifeMs,
    codeTries: 0,
    nextCheckAt: now + minuteMs,
    createdAt: now,
  });
}
