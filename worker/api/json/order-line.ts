import { z } from "@hono/zod-openapi";
import type { Shop } from "#domain/kernel";
import type { OrderCheckout } from "#domain/selling/checkout";
import { afaLine, type OrderLine } from "#domain/selling/orders";
import { maxCustomerNameLength } from "#values/customer-name";
import { afa, findNetwork, networks } from "#values/networks";
import { invalid, mapOk, ok, type Result } from "#values/result";
import { cedis, optional } from "../input";

export const afaItems = z.object({
  name: z.string(),
  phone: z.string(),
  card: z.string().describe("The Ghana Card number, such as `GHA-000000000-0`."),
  dob: z.string().describe("`1990-03-25` or `25/03/1990`."),
  location: z.string(),
});

export const isNewNumberJson = z
  .boolean()
  .nullable()
  .describe(
    "True if the number is new to MTN's bundle list, so that delivery can take days, and false if it is on the list. Null when that is not known, and on other networks.",
  );

export const isCheckingNumbersJson = z
  .boolean()
  .describe(
    "True if MTN's list has been asked about a number and has not answered yet. Preview again in a second for the answer, or buy without it.",
  );

/** Anything but text is ignored, since a program may send a `customer` that means something else to it. */
export const customerField = z
  .preprocess((value) => (typeof value === "string" ? value : undefined), z.string().optional())
  .describe(
    `Your own name for the receiver, kept on the order and found by a search. It is cut to ${maxCustomerNameLength} characters.`,
  );

/** Every detail is optional here so that the domain can name a missing one, which a failed union cannot. */
const typedItems = afaItems.partial();
const people = optional(
  z.union([typedItems, z.array(typedItems)], "give name, phone, card, dob and location, each as text"),
);

/** What a request says about the thing to buy. */
const orderLineFields = {
  network: z.string().describe(networks.join(", ")),
  offer: z.string().describe("Such as `2GB`."),
  receiver: optional(z.string()).describe("Required, except that an AFA order may give only `items.phone`."),
  items: people.describe(
    "For AFA: the person to register, with all five details, as an object or an array of one.",
  ),
  newOrder: people.describe("Another name for `items`."),
};

/** The body of a call that buys one thing, from the wallet or by card. */
export const purchaseBody = z.object({
  ...orderLineFields,
  customer: customerField,
  totalAmount: optional(cedis).describe(
    "The price expected, without any card fee. If it is not the price, nothing is bought.",
  ),
  reference: optional(z.union([z.string(), z.number()])).describe(
    "Serves as the key when there is no header.",
  ),
});

export function toPurchase(
  shop: Shop,
  { totalAmount, reference, customer, ...typed }: z.output<typeof purchaseBody>,
  headerKey: string | undefined,
): Result<OrderCheckout> {
  const idempotencyKey = headerKey ?? (reference?.toString() || undefined);
  return mapOk(toOrderLine(shop, typed), (line) => ({
    line: { ...line, customer },
    expectedTotal: totalAmount,
    idempotencyKey,
  }));
}

function toOrderLine(
  shop: Shop,
  { network, offer, receiver, items, newOrder }: z.output<z.ZodObject<typeof orderLineFields>>,
): Result<OrderLine> {
  if (findNetwork(network) !== afa) {
    if (receiver === undefined) return invalid("receiver", "receiver: this is required");
    return ok({ network, offer, receiver });
  }
  const [details, ...others] = [items ?? newOrder ?? []].flat();
  if (!details || others.length > 0) {
    return invalid("items", "items: an AFA order needs one person's name, phone, card, dob and location");
  }
  return afaLine(shop, { offer, receiver, details });
}
