// A signed-in user's prompts. A purchase shares its idempotency key with the wallet and the card, so
// whichever of the three pays first buys, and later money is only credited.
import { cleanReference, read, type Shop } from "#domain/kernel";
import { isRepeat, keyReused, requestKeyOf, spentKeys } from "#domain/kernel/idempotency";
import { banned, buyingFrozen, type User } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { catalogQuery, findOffer, toCatalog } from "#domain/selling/catalog";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import { sellingPricesQuery } from "#domain/selling/stores";
import { mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { type TopUpWanted, type Wanted, wantOrder, wantTopUp } from "../goods";
import { spentKeyOf } from "../own-payments";
import { noSuchPayment, type ShownPayment, toShown } from "../payment";
import type { OrderCheckout } from "../start-checkout";
import { type PayerChoice, parsePayer } from "./payer";
import { pollPrompts } from "./poll-prompts";
import { leadingPromptOf, type Prompt, type ShownPrompt, showPrompt } from "./prompt";
import { promptsBeside, promptsOf } from "./queries";
import { type RetryRequest, retryPrompt } from "./retry-prompt";
import { sendPrompt } from "./send-prompt";
import { submitPromptCode } from "./submit-code";

export interface OwnPrompt {
  /** The purchase's payment that was charged, or else its latest. */
  payment: ShownPayment;
  /** Null once money has arrived. */
  prompt: ShownPrompt | null;
}

/** The user's own number pays unless another is chosen. */
interface PromptRequest extends PayerChoice {
  idempotencyKey?: string | undefined;
  address?: string | undefined;
}

export async function promptForOrder(
  shop: Shop,
  buyer: User,
  request: OrderCheckout & PromptRequest,
): Promise<Result<OwnPrompt>> {
  const wanted = wantOrder(shop, buyer, request);
  return wanted.ok ? startPurchase(shop, buyer, request, wanted.value) : wanted;
}

export async function promptForTopUp(
  shop: Shop,
  user: User,
  request: TopUpWanted & PromptRequest,
): Promise<Result<OwnPrompt>> {
  const wanted = wantTopUp(request);
  return wanted.ok ? startPurchase(shop, user, request, wanted.value) : wanted;
}

/** `reference` is that of any of the purchase's prompts. The gateway is asked first, if a check is due. */
export async function checkOwnPrompt(shop: Shop, user: User, reference: string): Promise<Result<OwnPrompt>> {
  const prompts = await findOwnPrompts(shop, user, reference);
  if (!prompts.ok) return prompts;
  const hasChanged = await pollPrompts(shop, prompts.value);
  return hasChanged ? getOwnPrompt(shop, user, reference) : ok(toOwnPrompt(shop, prompts.value));
}

export async function promptOwnAgain(
  shop: Shop,
  user: User,
  reference: string,
  request: RetryRequest,
): Promise<Result<OwnPrompt>> {
  const prompts = await findOwnPrompts(shop, user, reference);
  if (!prompts.ok) return prompts;
  const unavailable = await refuseIfUnavailable(shop, user, leadingPromptOf(prompts.value));
  const sent = await retryPrompt(shop, prompts.value, request, unavailable);
  return sent.ok ? getOwnPrompt(shop, user, reference) : sent;
}

export async function submitOwnCode(
  shop: Shop,
  user: User,
  reference: string,
  code: string,
): Promise<Result<OwnPrompt>> {
  const prompts = await findOwnPrompts(shop, user, reference);
  if (!prompts.ok) return prompts;
  const submitted = await submitPromptCode(shop, prompts.value, code);
  return submitted.ok ? getOwnPrompt(shop, user, reference) : submitted;
}

async function startPurchase(
  shop: Shop,
  user: User,
  request: PromptRequest,
  { content, price }: Wanted,
): Promise<Result<OwnPrompt>> {
  const { db } = shop;
  const { idempotencyKey, address } = request;
  if (user.status === "Banned") return banned;
  const payer = parsePayer(request, { phone: user.phone });
  if (!payer.ok) return payer;
  const keyed = requestKeyOf(shop, { actorId: user.id, idempotencyKey, content });
  if (!keyed.ok) return keyed;
  const { key: purchaseKey, fingerprint } = keyed.value;
  const found = await read(db, {
    prompts: promptsOf(db, user.id, purchaseKey),
    spent: spentKeys(db, [keyed.value]),
    sellingPrices: sellingPricesQuery(db, user.id),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
    info: shopInfo.query(db),
  });
  const answer = async (prompts: Prompt[]): Promise<Result<OwnPrompt>> => {
    const leading = leadingPromptOf(prompts);
    if (!isRepeat(keyed.value, leading)) return keyReused;
    // Someone who goes back and changes the number means to pay for the same thing from that one.
    const { payerPhone, payerNetwork } = payer.value;
    return prompts.some((one) => one.payerPhone === payerPhone && one.payerNetwork === payerNetwork)
      ? ok(toOwnPrompt(shop, prompts))
      : promptOwnAgain(shop, user, leading.reference, {
          ...payer.value,
          address,
          after: leading.promptNumber,
        });
  };
  if (found.prompts.length > 0) return answer(found.prompts);
  if (found.spent.length > 0) return keyReused;
  const goods = price(
    shopInfo.from(found.info),
    toCatalog(found.catalog),
    openingHours.from(found.hours),
    found.sellingPrices,
  );
  if (!goods.ok) return goods;
  const first = { ...goods.value, ...payer.value, userId: user.id, purchaseKey, fingerprint, address };
  const sent = await sendPrompt(shop, { ...first, promptNumber: 1 });
  return sent.ok ? answer(await promptsOf(db, user.id, purchaseKey)) : sent;
}

async function refuseIfUnavailable(
  shop: Shop,
  user: User,
  { reference, line }: Prompt,
): Promise<Refusal | undefined> {
  const { db } = shop;
  if (user.status === "Banned") return banned;
  if (!line) return undefined;
  if (user.isBuyingFrozen) return buyingFrozen;
  const { spent, catalog, hours } = await read(db, {
    spent: spentKeyOf(db, reference),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  });
  if (spent.length > 0) return refuse("key_reused", "You have already paid for this in another way.");
  const onSale = findOffer(toCatalog(catalog), line);
  return onSale.ok ? refuseIfClosed(openingHours.from(hours), shop.now()) : onSale;
}

async function getOwnPrompt(shop: Shop, user: User, reference: string): Promise<Result<OwnPrompt>> {
  return mapOk(await findOwnPrompts(shop, user, reference), (prompts) => toOwnPrompt(shop, prompts));
}

async function findOwnPrompts({ db }: Shop, user: User, reference: string): Promise<Result<Prompt[]>> {
  const prompts = await promptsBeside(db, cleanReference(reference));
  return prompts[0]?.userId === user.id ? ok(prompts) : noSuchPayment;
}

function toOwnPrompt(shop: Shop, prompts: readonly Prompt[]): OwnPrompt {
  return { payment: toShown(leadingPromptOf(prompts)), prompt: showPrompt(prompts, shop.now()) };
}
