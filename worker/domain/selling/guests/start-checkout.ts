import { eq } from "drizzle-orm";
import { hashToken, type RowsOf, read, type Shop } from "#domain/kernel";
import { fingerprintOf, keyReused, parseKey } from "#domain/kernel/idempotency";
import { guestAccountWrites } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { anyCustomer, toCatalog } from "#domain/selling/catalog";
import {
  agreeFee,
  type ExpectedFee,
  type Payer,
  type PayerChoice,
  type Prompt,
  parsePayer,
  sendPrompt,
  takesCards,
} from "#domain/selling/checkout";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import {
  checkoutContent,
  describeOrder,
  type PricedLine,
  priceChanged,
  priceLine,
} from "#domain/selling/orders";
import { priceSale, type StorefrontRows, storefrontReads } from "#domain/selling/stores";
import { guestAccountId } from "#values/guests";
import { parseCedis } from "#values/money";
import { dataNetworks, findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { allOk, mapOk, ok, type Result } from "#values/result";
import { normalizeSlug } from "#values/store-links";
import { checkoutReads, newGuestToken } from "./guest-checkout";
import { guestsNotOffered } from "./guest-shop";
import { guestCheckouts } from "./tables";

/** The receiver pays unless another number is chosen. */
export interface GuestPurchase extends PayerChoice, ExpectedFee {
  network: string;
  offer: string;
  receiver: string;
  /** A store's slug. Without one, it is the shop's own page. */
  store?: string | null | undefined;
  /** The price that the guest saw, in cedis and without the fee. */
  expectedTotal?: string | number | undefined;
  idempotencyKey?: string | undefined;
  /** The caller's IP address, if the door knows it. */
  address?: string | undefined;
}

export interface StartedCheckout {
  token: string;
  /** The first prompt's. */
  reference: string;
  /** What the payer is asked for: the price and the fee. */
  totalPesewas: number;
  feePesewas: number;
}

/** A shorter key, such as "1" or a time, can be guessed. */
const strongKeyLength = 20;

/**
 * Fixes the price and the store's commission, and prompts the payer's phone. It succeeds once the prompt is
 * stored, whatever the gateway then says: the token shows how the prompt stands, and allows another try.
 */
export async function startGuestCheckout(
  shop: Shop,
  purchase: GuestPurchase,
): Promise<Result<StartedCheckout>> {
  const { db } = shop;
  if (!takesCards(shop)) return guestsNotOffered;
  const request = parseRequest(shop, purchase);
  if (!request.ok) return request;
  const { id, fingerprint, slug, payer } = request.value;
  const earlier = checkoutReads(db, eq(guestCheckouts.id, id));
  const rows = await read(db, {
    ...earlier,
    ...storefrontReads(db, slug),
    hours: openingHours.query(db),
    info: shopInfo.query(db),
  });
  if (rows.checkout.length > 0) return replay(shop, rows, fingerprint);

  const priced = priceGuestLine(rows, purchase);
  if (!priced.ok) return priced;
  const closed = refuseIfClosed(openingHours.from(rows.hours), shop.now());
  if (closed) return closed;
  const line = priced.value;
  const { network, offer, receiver, storeId, pricePesewas } = line;
  if ((request.value.expectedPesewas ?? pricePesewas) !== pricePesewas) return priceChanged(pricePesewas);
  const fee = agreeFee(shopInfo.from(rows.info), pricePesewas, purchase);
  if (!fee.ok) return fee;

  const token = newGuestToken(shop);
  const checkoutWrite = db.insert(guestCheckouts).values({
    ...{ id, storeId, network, offer, receiver },
    tokenHash: hashToken(token),
    sealedToken: shop.vault.seal(token),
    createdAt: shop.now(),
  });
  const goods = {
    purpose: "order",
    description: describeOrder(line),
    line,
    pricePesewas,
    feePesewas: fee.value,
  } as const;
  const sent = await sendPrompt(
    shop,
    {
      ...goods,
      ...payer,
      userId: guestAccountId,
      purchaseKey: id,
      fingerprint,
      promptNumber: 1,
      address: purchase.address,
    },
    [...guestAccountWrites(shop), checkoutWrite],
  );
  if (!sent.ok) return sent;
  if (!sent.value.isNew) return replay(shop, await read(db, earlier), fingerprint);
  return ok({ token, reference: sent.value.reference, ...amountsOf(goods) });
}

interface ParsedRequest {
  id: string;
  fingerprint: string;
  slug: string | null;
  payer: Payer;
  expectedPesewas: number | null;
}

function parseRequest(shop: Shop, purchase: GuestPurchase): Result<ParsedRequest> {
  const { network, offer, receiver, expectedTotal, address } = purchase;
  // Any other network is refused by name when it is priced, which says more than a doubt about the payer's.
  const bundleNetwork = dataNetworks.find((one) => one === findNetwork(network)) ?? "MTN";
  const parsed = allOk({
    receiver: parsePhone(receiver, "receiver"),
    payer: parsePayer(purchase, { phone: receiver, network: bundleNetwork }),
    expectedPesewas: expectedTotal === undefined ? ok(null) : parseCedis(expectedTotal, "totalAmount"),
    key: parseKey(shop, purchase.idempotencyKey),
  });
  return mapOk(parsed, ({ payer, expectedPesewas, key }) => {
    const slug = purchase.store?.trim() ? normalizeSlug(purchase.store) : null;
    // A repeat is given the token, so one whose key could be guessed must come from the same address.
    const caller = key.length < strongKeyLength ? address : undefined;
    // The expected total is left out, so that a form sent again after a change of price finds its order.
    const content = [checkoutContent({ network, offer, receiver }, null), slug, payer.payerNetwork, caller];
    const id = fingerprintOf(shop, ["guest", payer.payerPhone, key]);
    return { id, fingerprint: fingerprintOf(shop, content), slug, payer, expectedPesewas };
  });
}

/** The bundle at this storefront's price, with the store and its commission. */
function priceGuestLine(
  rows: StorefrontRows,
  { network, offer, receiver }: Pick<GuestPurchase, "network" | "offer" | "receiver">,
): Result<PricedLine> {
  const sale = priceSale(rows, { network, offer });
  if (!sale.ok) return sale;
  const line = priceLine(toCatalog(rows.catalog), anyCustomer, { network, offer, receiver });
  return mapOk(line, (bundle) => ({ ...bundle, ...sale.value }));
}

function replay(
  shop: Shop,
  { checkout: [checkout], prompts: [first] }: RowsOf<ReturnType<typeof checkoutReads>>,
  fingerprint: string,
): Result<StartedCheckout> {
  if (!checkout || first?.fingerprint !== fingerprint) return keyReused;
  const token = shop.vault.open(checkout.sealedToken);
  return ok({ token, reference: first.reference, ...amountsOf(first) });
}

function amountsOf({
  pricePesewas,
  feePesewas,
}: Pick<Prompt, "pricePesewas" | "feePesewas">): Pick<StartedCheckout, "totalPesewas" | "feePesewas"> {
  return { totalPesewas: pricePesewas + feePesewas, feePesewas };
}
