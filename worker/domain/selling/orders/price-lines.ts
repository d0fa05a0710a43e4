import type { User } from "#domain/people/accounts";
import { type Buyer, findOffer, type Product, priceFor } from "#domain/selling/catalog";
import { type SellingPrices, sellingPriceOf } from "#domain/selling/stores";
import { cleanCustomerName } from "#values/customer-name";
import { afa } from "#values/networks";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result } from "#values/result";
import type { Order } from "./order";

/** The person in an AFA order, as `afaLine` builds it: plain data that is safe to send and to store. */
export interface SealedAfa {
  name: string;
  location: string;
  maskedCard: string;
  /** The encrypted card number and birth date. The ciphertext differs each time. */
  sealed: string;
  /** A keyed hash, which is the same for the same details. */
  fingerprint: string;
}

/** One bundle as a buyer asks for it, in any spelling. */
export interface OrderLine {
  network: string;
  offer: string;
  receiver: string;
  registration?: SealedAfa | undefined;
  /** The buyer's own name for the receiver. It is only a note, so a repeat with another name is still a repeat. */
  customer?: string | undefined;
}

export type PricedLine = Pick<
  Order,
  "network" | "offer" | "sizeMb" | "receiver" | "pricePesewas" | "costPesewas"
> &
  Partial<Pick<Order, "payerPhone" | "storeId" | "commissionPesewas" | "customerName" | "resalePesewas">> &
  Pick<OrderLine, "registration">;

export function priceLine(catalog: Product[], buyer: Buyer, line: OrderLine): Result<PricedLine> {
  const found = findOffer(catalog, line);
  if (!found.ok) return found;
  const receiver = parsePhone(line.receiver, "receiver");
  if (!receiver.ok) return receiver;
  const { network } = found.value.product;
  const { registration } = line;
  if (network === afa && !registration)
    return invalid("items", "An AFA registration needs the details of the person to register.");
  const { offer, sizeMb, costPesewas } = found.value.package;
  const pricePesewas = priceFor(buyer, found.value.package);
  const customerName = cleanCustomerName(line.customer);
  const priced = {
    network,
    offer,
    sizeMb,
    receiver: receiver.value,
    pricePesewas,
    costPesewas,
    ...(customerName && { customerName }),
  };
  return ok(network === afa ? { ...priced, registration } : priced);
}

/** As `priceLine`, for an order to store. An agent's also gets her selling price, from which her profit is counted. */
export function pricePurchase(
  catalog: Product[],
  sellingPrices: SellingPrices[],
  buyer: User,
  line: OrderLine,
): Result<PricedLine> {
  const [priced, found] = [priceLine(catalog, buyer, line), findOffer(catalog, line)];
  if (!priced.ok || !found.ok) return priced;
  return ok({ ...priced.value, resalePesewas: sellingPriceOf(sellingPrices, buyer, found.value) });
}

/** Every line priced, or the first one's refusal, with its row number when there are several. */
export function priceLines(
  catalog: Product[],
  sellingPrices: SellingPrices[],
  buyer: User,
  lines: readonly OrderLine[],
): Result<PricedLine[]> {
  const priced: PricedLine[] = [];
  for (const [place, line] of lines.entries()) {
    const result = pricePurchase(catalog, sellingPrices, buyer, line);
    if (!result.ok)
      return lines.length === 1 ? result : { ...result, message: `Row ${place + 1}: ${result.message}` };
    priced.push(result.value);
  }
  return ok(priced);
}
