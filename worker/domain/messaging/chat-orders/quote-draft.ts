import type { Shop } from "#domain/kernel";
import { buyingIsOff, isChatBuyingOn } from "#domain/messaging/telegram";
import { refuseBuyer, type User } from "#domain/people/accounts";
import { refusalOf } from "#domain/selling/hours";
import { previewRows } from "#domain/selling/order-lists";
import { type OrderLine, quoteOrder } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import { formatPhone } from "#values/phone";
import { invalid, mapOk, ok, type Result } from "#values/result";
import type { drafts } from "./tables";

/** A bundle as a buyer asked for it, with its line number if it came in a list. */
export type RequestedLine = OrderLine & { line?: number };

type Quoted = Pick<typeof drafts.$inferSelect, "lines" | "totalPesewas" | "warnings" | "note">;

/** After this long, a tap on Confirm is more likely an accident while scrolling back than a wish to buy. */
export const draftLifeMs = 10 * minuteMs;

/** Prices the lines for a draft, and sets when that price expires. */
export async function quoteDraft(
  shop: Shop,
  buyer: User,
  lines: readonly RequestedLine[],
): Promise<Result<Quoted & { expiresAt: number }>> {
  const barred = refuseBuyer(buyer);
  if (barred) return barred;
  const [first, second] = lines;
  if (!first) return invalid("rows", "There is nothing to buy.");
  const [isOn, quoted] = await Promise.all([
    isChatBuyingOn(shop),
    second ? quoteList(shop, buyer, lines) : quoteOne(shop, buyer, first),
  ]);
  return isOn ? mapOk(quoted, (terms) => ({ ...terms, expiresAt: shop.now() + draftLifeMs })) : buyingIsOff;
}

async function quoteOne(shop: Shop, buyer: User, line: OrderLine): Promise<Result<Quoted>> {
  return mapOk(await quoteOrder(shop, buyer, line), (quote) => {
    const { network, offer, receiver, pricePesewas, warnings, note } = quote;
    return {
      lines: [{ network, offer, receiver, customer: line.customer }],
      totalPesewas: pricePesewas,
      warnings,
      note,
    };
  });
}

async function quoteList(shop: Shop, buyer: User, lines: readonly RequestedLine[]): Promise<Result<Quoted>> {
  const numbered = lines.map((asked, index) => ({ line: index + 1, ...asked, text: "" }));
  const preview = await previewRows(shop, buyer, numbered);
  if (!preview.ok) return preview;
  const { rows, totalPesewas, warnings, notes, closure } = preview.value;
  const closed = refusalOf(closure);
  if (closed) return closed;
  const unsellable = rows.find(({ problem }) => problem);
  if (unsellable) return invalid("rows", `Line ${unsellable.line}: ${unsellable.problem}`);
  const priced = rows.filter((row) => row.problem === null);
  // Each warning names its phone number, because a message shows only the first lines of a long list.
  const ofRows = priced.flatMap(({ line, receiver, warnings: own }) =>
    own.map((warning) => `Line ${line}, ${formatPhone(receiver)}: ${warning}`),
  );
  return ok({
    lines: priced.map(({ line, network, offer, receiver, customer }) => ({
      line,
      network,
      offer,
      receiver,
      customer,
    })),
    totalPesewas,
    warnings: [...warnings, ...ofRows],
    note: notes.join("\n"),
  });
}
