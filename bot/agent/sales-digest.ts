import { InlineKeyboard } from "grammy";
import type { Shop } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import { digestGapMs, finishDigest, nextDigest, storeSalesChatJob } from "#domain/messaging/sales-digests";
import type { Figures, StoreSale } from "#domain/selling/sales";
import { formatCedis, sumOf } from "#values/money";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";
import { outgoing } from "../send";

/** About one phone screen. */
const salesShown = 10;

/**
 * A sale that is rejected before its message is left out. One that is rejected later gets no second message:
 * the guest corrects it or is refunded, and the agent has nothing to do.
 */
export const tellStoreSales = handle(storeSalesChatJob, async (shop, agentId) => {
  const digest = await nextDigest(shop, agentId);
  if (digest.sales.length === 0) return done;
  const { chatId, today } = digest;
  const sales = digest.sales.filter(({ counts }) => counts);
  const message =
    chatId && sales.length > 0 ? outgoing(chatId, digestText(sales, today), salesLink(shop)) : null;
  await finishDigest(shop, digest, message);
  // While this job waits, a new sale joins it and starts no other.
  return { end: "again", afterMs: digestGapMs };
});

export function salesLink({ url }: Shop): InlineKeyboard {
  return new InlineKeyboard().url("See your sales", `${url}/home/store/sales`);
}

export function describeFigures({ count, takingsPesewas, profitPesewas }: Figures, profit: string): string {
  if (count === 0) return "no sales yet";
  return `${plural(count, "sale")} for ${formatCedis(takingsPesewas)}, ${profit} ${formatCedis(profitPesewas)}`;
}

function digestText(sales: StoreSale[], today: Figures): Html {
  const commission = formatCedis(sumOf(sales, (sale) => sale.commissionPesewas));
  return lines(
    html`<b>${sales.length === 1 ? "New sale" : plural(sales.length, "new sale")} in your store</b>`,
    ...sales.slice(0, salesShown).map(describeSale),
    sales.length > salesShown && `…and ${sales.length - salesShown} more.`,
    html`You earn <b>${commission}</b> on delivery.`,
    "",
    `Today: ${describeFigures(today, "commission")}.`,
    "To stop these messages, see /store.",
  );
}

function describeSale(sale: StoreSale): string {
  return `${shorten(bundleName(sale), 60)} for ${formatPhone(sale.receiver)} · ${formatCedis(sale.pricePesewas)}`;
}
