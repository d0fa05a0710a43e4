import { z } from "zod";
import { addNumberCheck } from "#domain/fulfilment/number-check";
import { newId, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { previewList, previewRows } from "#domain/selling/order-lists";
import { maxLotSize, placeOrders } from "#domain/selling/orders";
import { dataNetworks } from "#values/networks";
import { invalid, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { jsonField } from "../forms/form.server";
import { isPreviewed } from "../forms/previewed";
import { boughtSentence, type CartView, type CartWarnings } from "./cart-view";
import { withoutPaidRows } from "./paid-rows.server";
import type { CartRow } from "./stored-cart";

const NO_ORDER = "No order was found. Each needs a number and a size, such as 0241234567 5GB.";

const part = z.string().max(500).nullable();
/** A page of an earlier release sends no last part, which is the customer's name. */
const packedRows = z.array(
  z.tuple([z.int().min(0), z.string().max(500), part, part, part, part, part.optional()]),
);

export const cartForm = z.object({
  intent: z.enum(["add", "check", "pay"]),
  key: z.string().default(""),
  rows: jsonField.prefault("[]").pipe(packedRows).transform(unpackRows),
  list: z.string().default(""),
  file: z.union([z.instanceof(File), z.string()]).optional(),
  network: z.enum(["", ...dataNetworks]).default(""),
  total: z.string().default(""),
  from: z.literal("shop").optional(),
  scripts: z.string().optional(),
  /** The page has a new list to show, so it stays even if the whole cart has been bought. */
  stay: z.string().optional(),
  /** Without scripts: the text that `rows` was read from, and the key to pay with if Pay was pressed. */
  previewed: z.string().optional(),
  payKey: z.string().optional(),
});

type CartForm = z.output<typeof cartForm>;
type Paid = { lot: string; message: string };

/** The lot, when every row that was sent has been bought. Otherwise the rows still to pay for, priced. */
export function answerCart(shop: Shop, buyer: User, form: CartForm): Promise<Result<Paid | CartView>> {
  if (form.previewed !== undefined) return answerTypedList(shop, buyer, form);
  return { add: addList, check: checkCart, pay: payCart }[form.intent](shop, buyer, form);
}

/** Without scripts a list is corrected as text. Pay buys its rows only if that text has not changed since. */
async function answerTypedList(shop: Shop, buyer: User, form: CartForm): Promise<Result<Paid | CartView>> {
  const { payKey } = form;
  if (payKey && isPreviewed(form, ["list", "network"]) && !attachedFile(form))
    return payCart(shop, buyer, { ...form, key: payKey });
  const refusal = payKey ? "Nothing was bought, because you changed the list. Check it, then pay." : null;
  const checked = await addList(shop, buyer, { ...form, rows: [] });
  return mapOk(checked, (now) => ("lot" in now ? now : { ...now, refusal }));
}

/** A browser sends an empty part when no file was chosen. */
function attachedFile({ file }: CartForm): File | null {
  return file instanceof File && file.name ? file : null;
}

/** The cart with the pasted text and the attached file added to it. */
async function addList(shop: Shop, buyer: User, form: CartForm): Promise<Result<Paid | CartView>> {
  const lists: [field: string, content: string | Uint8Array][] = [];
  if (form.list.trim()) lists.push(["list", form.list]);
  const file = attachedFile(form);
  if (file) lists.push(["file", new Uint8Array(await file.arrayBuffer())]);
  if (lists.length === 0) return invalid("list", "Paste your orders here, or attach a file.");

  let { rows } = form;
  const leftOut: string[] = [];
  for (const [field, content] of lists) {
    const preview = await previewList(shop, buyer, content, form.network || null);
    if (!preview.ok) return { ...preview, field };
    const read = preview.value.rows.map((row) => ({ ...row, doubt: row.problem ?? undefined }));
    if (read.length === 0) return invalid(field, [NO_ORDER, ...preview.value.leftOut].join(" "));
    if (rows.length + read.length > maxLotSize) return overfull(rows.length, read.length, field);
    rows = [...rows, ...read];
    // A cart may gather several files.
    const source = field === "file" ? `${file?.name.slice(0, 100)}: ` : "";
    leftOut.push(...preview.value.leftOut.map((sentence) => source + sentence));
  }
  return checkCart(shop, buyer, { ...form, rows }, leftOut);
}

function overfull(held: number, added: number, field: string): Refusal {
  const sum = `${plural(held, "row")} and ${added.toLocaleString("en")} more`;
  return refuse(
    "too_large",
    `A cart holds at most ${plural(maxLotSize, "row")}, so ${sum} do not fit.`,
    field,
  );
}

async function checkCart(
  shop: Shop,
  buyer: User,
  form: CartForm,
  leftOut: string[] = [],
): Promise<Result<Paid | CartView>> {
  const { key, rows, bought } = form.key
    ? await withoutPaidRows(shop, buyer, form.key, form.rows)
    : { key: newId(shop.random), rows: form.rows, bought: null };
  if (bought && rows.length === 0 && form.rows.length > 0 && !form.stay)
    return ok({ lot: bought.lot, message: `${boughtSentence(bought)} Follow the deliveries here.` });
  return mapOk(await priceRows(shop, buyer, rows), (preview) => ({
    key,
    askedKey: form.key,
    rows: preview.rows.map((row, place) => ({ ...row, doubt: rows[place]?.doubt })),
    totalPesewas: preview.totalPesewas,
    warnings: preview.warnings,
    isCheckingNumbers: preview.isCheckingNumbers,
    notes: preview.notes,
    leftOut,
    isClosed: preview.closure?.takesOrders === false,
    bought,
    refusal: null,
    typed: form.scripts || form.intent !== "add" ? null : { list: form.list, network: form.network },
  }));
}

export async function getCartWarnings(
  shop: Shop,
  buyer: User,
  rows: CartRow[],
): Promise<Result<CartWarnings>> {
  return mapOk(await priceRows(shop, buyer, rows), (preview) => ({
    rows: preview.rows.map(({ warnings, isNewNumber }) => ({ warnings, isNewNumber })),
    warnings: preview.warnings,
    isCheckingNumbers: preview.isCheckingNumbers,
  }));
}

async function priceRows(shop: Shop, buyer: User, rows: CartRow[]) {
  const asked = rows.map((row) => ({ ...row, problem: row.doubt }));
  return addNumberCheck(shop, buyer, await previewRows(shop, buyer, asked));
}

async function payCart(shop: Shop, buyer: User, form: CartForm): Promise<Result<Paid | CartView>> {
  const placed = form.rows.some((row) => row.doubt)
    ? invalid("rows", "Fix or remove the rows that have a problem first.")
    : await placeOrders(shop, buyer, {
        lines: form.rows.map(({ network, offer, receiver, customer }) => ({
          network: network ?? "",
          offer: offer ?? "",
          receiver: receiver ?? "",
          customer,
        })),
        expectedTotal: form.total,
        idempotencyKey: form.key,
      });
  if (placed.ok) {
    const { orders } = placed.value;
    const message = `Paid for ${plural(orders.length, "bundle")}. Follow the deliveries here.`;
    return ok({ lot: orders[0]?.lot ?? "", message });
  }
  return mapOk(await checkCart(shop, buyer, form), (now) => {
    if ("lot" in now) return now;
    if (now.bought) return { ...now, refusal: "The rows that are left have not been paid for." };
    const refusal = `Nothing was bought. ${now.warnings.includes(placed.message) ? "" : placed.message}`;
    // A key that was spent on something other than orders can never pay.
    return { ...now, refusal, key: placed.code === "key_reused" ? newId(shop.random) : now.key };
  });
}

function unpackRows(rows: z.output<typeof packedRows>): CartRow[] {
  return rows.map(([line, text, network, offer, receiver, doubt, customer]) => ({
    line,
    text,
    network,
    offer,
    receiver,
    doubt: doubt ?? undefined,
    customer: customer ?? undefined,
  }));
}
