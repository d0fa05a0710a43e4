import type { Level } from "#values/levels";
import { afa } from "#values/networks";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result } from "#values/result";
import { type Product, priceFor } from "../catalog/catalog";
import { findOffer } from "../catalog/find-offer";
import type { Order } from "./order";

/** One bundle as a buyer asks for it, in any spelling. */
export interface OrderLine {
  network: string;
  offer: string;
  receiver: string;
}

export type PricedLine = Pick<
  Order,
  "network" | "offer" | "sizeMb" | "receiver" | "pricePesewas" | "costPesewas"
>;

export function priceLine(catalog: Product[], level: Level, line: OrderLine): Result<PricedLine> {
  const found = findOffer(catalog, line);
  if (!found.ok) return found;
  const receiver = parsePhone(line.receiver, "receiver");
  if (!receiver.ok) return receiver;
  const { network } = found.value.product;
  if (network === afa)
    return invalid("items", "An AFA registration needs the details of the person to register.");
  const { offer, sizeMb, costPesewas } = found.value.package;
  const pricePesewas = priceFor(level, found.value.package);
  return ok({ network, offer, sizeMb, receiver: receiver.value, pricePesewas, costPesewas });
}

/** Every line priced, or the first one's refusal, with its row number when there are several. */
export function priceLines(
  catalog: Product[],
  level: Level,
  lines: readonly OrderLine[],
): Result<PricedLine[]> {
  const priced: PricedLine[] = [];
  for (const [place, line] of lines.entries()) {
    const result = priceLine(catalog, level, line);
    if (!result.ok)
      return lines.length === 1 ? result : { ...result, message: `Row ${place + 1}: ${result.message}` };
    priced.push(result.value);
  }
  return ok(priced);
}
