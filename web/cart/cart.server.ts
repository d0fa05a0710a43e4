import { z } from "zod";
import type { User } from "#domain/accounts/user";
import { newId } from "#domain/core/random";
import type { Shop } from "#domain/core/shop";
import { type ListPreview, previewList, previewRows } from "#domain/order-lists/preview";
import { placeOrders } from "#domain/orders/place-orders";
import { parseJson } from "#values/json";
import { dataNetworks } from "#values/networks";
import { invalid, mapOk, ok, type Result } from "#values/result";
import type { CartView } from "./cart-view";
import type { CartRow } from "./stored-cart";

const part = z.string().max(500).nullable();
const packedRows = z.array(z.tuple([z.int().min(0), z.string().max(500), part, part, part, part]));

export const cartForm = z.object({
  intent: z.enum(["add", "check", "pay"]),
  key: z.string().default(""),
  rows: z.string().default("[]").transform(parseJson).pipe(packedRows).transform(unpackRows),
  list: z.string().default(""),
  // A browser sends an empty part when no file was chosen.
  file: z.union([z.instanceof(File), z.string()]).optional(),
  network: z.enum(["", ...dataNetworks]).default(""),
  total: z.string().default(""),
  from: z.literal("shop").optional(),
  scripts: z.string().optional(),
});

type CartForm = z.output<typeof cartForm>;
type Priced = Pick<CartView, "rows" | "totalPesewas" | "warnings" | "notes"> & Pick<ListPreview, "closure">;

/** The cart with the pasted text and the attached file added to it. */
export async function addList(shop: Shop, buyer: User, form: CartForm): Promise<Result<CartView>> {
  const lists: [field: string, content: string | Uint8Array][] = [];
  if (form.list.trim()) lists.push(["list", form.list]);
  if (form.file instanceof File && form.file.name)
    lists.push(["file", new Uint8Array(await form.file.arrayBuffer())]);

  const previews: Priced[] = [];
  for (const [field, content] of lists) {
    const preview = await previewList(shop, buyer, content, form.network || null);
    if (!preview.ok) return { ...preview, field };
    if (preview.value.rows.length === 0)
      return invalid(field, "No order was found. Each needs a number and a size, such as 0241234567 5GB.");
    const rows = preview.value.rows.map((row) => ({ ...row, doubt: row.problem ?? undefined }));
    previews.push({ ...preview.value, rows });
  }
  const [first, second] = previews;
  if (!first) return invalid("list", "Paste your orders here, or attach a file.");
  if (!second && form.rows.length === 0) return ok(toView(shop, form, first));
  return checkCart(shop, buyer, { ...form, rows: [...form.rows, ...previews.flatMap(({ rows }) => rows)] });
}

export async function checkCart(shop: Shop, buyer: User, form: CartForm): Promise<Result<CartView>> {
  const rows = form.rows.map((row) => ({ ...row, problem: row.doubt }));
  return mapOk(await previewRows(shop, buyer, rows), (preview) =>
    toView(shop, form, {
      ...preview,
      rows: preview.rows.map((row, place) => ({ ...row, doubt: rows[place]?.doubt })),
    }),
  );
}

/** The lot that was placed, or else the cart as it stands now, with the reason. */
export async function payCart(
  shop: Shop,
  buyer: User,
  form: CartForm,
): Promise<Result<{ lot: string } | CartView>> {
  const placed = form.rows.some((row) => row.doubt)
    ? invalid("rows", "Fix or remove the rows that have a problem first.")
    : await placeOrders(shop, buyer, {
        lines: form.rows.map(({ network, offer, receiver }) => ({
          network: network ?? "",
          offer: offer ?? "",
          receiver: receiver ?? "",
        })),
        expectedTotal: form.total,
        idempotencyKey: form.key,
      });
  if (placed.ok) return ok({ lot: placed.value.orders[0]?.lot ?? "" });
  return mapOk(await checkCart(shop, buyer, form), (view) =>
    placed.code === "key_reused"
      ? { ...view, key: newId(shop.random), refusal: ALREADY_PAID }
      : {
          ...view,
          refusal: `Nothing was bought. ${view.warnings.includes(placed.message) ? "" : placed.message}`,
        },
  );
}

const ALREADY_PAID =
  "An earlier form of this cart was already paid for. Check your transactions before you pay again.";

function toView(
  shop: Shop,
  form: CartForm,
  { rows, totalPesewas, warnings, notes, closure }: Priced,
): CartView {
  return {
    key: form.key || newId(shop.random),
    askedKey: form.key,
    rows,
    totalPesewas,
    warnings,
    notes,
    isClosed: closure?.takesOrders === false,
    refusal: null,
    typed: form.scripts || form.intent !== "add" ? null : { list: form.list, network: form.network },
  };
}

function unpackRows(rows: z.output<typeof packedRows>): CartRow[] {
  return rows.map(([line, text, network, offer, receiver, doubt]) => ({
    line,
    text,
    network,
    offer,
    receiver,
    doubt: doubt ?? undefined,
  }));
}
