import { Composer, InlineKeyboard } from "grammy";
import { getDeliveryOutlook } from "#domain/fulfilment/delivery-times";
import { newNumberWaitOf } from "#domain/fulfilment/number-check";
import { lookUpReference } from "#domain/messaging/chat-orders";
import { buyingFrozen } from "#domain/people/accounts";
import { getOrderPayment } from "#domain/selling/checkout";
import { listOwnOrders } from "#domain/selling/orders";
import { formatDateTime } from "#values/dates";
import { describeDebt } from "#values/debts";
import { formatCedis } from "#values/money";
import { formatPhone, parsePhone } from "#values/phone";
import type { UserContext } from "./context";
import { waitLines } from "./delivery-words";
import { html, lines } from "./html";
import { listCard, listLink, orderCard, orderName, receiptLink, statusLabel } from "./order-words";
import { listProblemButtonData, problemButtonData } from "./problems";
import { topUpButtonData } from "./top-up";

/** Looking things up: `/balance`, `/orders` and `/status`. */
export const account = new Composer<UserContext>();

/** About one phone screen. */
const ordersShown = 5;

account.command("balance", (ctx) =>
  ctx.say(
    lines(
      html`Your balance is <b>${formatCedis(ctx.user.balancePesewas)}</b>.`,
      ctx.user.debtPesewas > 0 && describeDebt(ctx.user.debtPesewas),
      ctx.user.isBuyingFrozen && buyingFrozen.message,
    ),
    new InlineKeyboard().text("Top up", topUpButtonData()),
  ),
);

account.command("orders", (ctx) => showOrders(ctx));
account.callbackQuery(/^orders:(\d{10})?:([\w-]{1,45})$/, (ctx) =>
  showOrders(ctx, ctx.match[1], ctx.match[2]),
);

account.command("status", async (ctx) => {
  if (ctx.match) return showStatus(ctx, ctx.match);
  await ctx.expect({ step: "status_of" });
  return ctx.say(html`Send the order's reference, or the receiver's number.`);
});

account.on("message:text", (ctx, next) => {
  if (ctx.conversation?.step !== "status_of" || ctx.message.text.startsWith("/")) return next();
  return showStatus(ctx, ctx.message.text);
});

async function showStatus(ctx: UserContext, typed: string): Promise<void> {
  const { shop, user, conversation } = ctx;
  const phone = parsePhone(typed);
  const found = phone.ok ? phone : await lookUpReference(shop, user, typed);
  if (!found.ok) {
    await ctx.expect({ step: "status_of" });
    return ctx.say(html`${found.message} Send a reference or a receiver's number, or /cancel.`);
  }
  if (conversation) await ctx.expect(null);
  if (typeof found.value === "string") return showOrders(ctx, found.value);
  const { order, list } = found.value;
  const placed = `Placed ${formatDateTime(order.createdAt)}`;
  const shown = list ?? [order];
  const [outlook, newNumbers] = await Promise.all([getDeliveryOutlook(shop), newNumberWaitOf(shop, shown)]);
  const waits = waitLines(outlook, shown, newNumbers);
  if (!list) {
    const keyboard = receiptLink(shop, order).text("Report a problem", problemButtonData(order.reference));
    return ctx.say(
      lines(orderCard(order, await getOrderPayment(shop, user, order.reference)), placed, ...waits),
      keyboard,
    );
  }
  return ctx.say(
    lines(
      listCard(list),
      placed,
      ...waits,
      "",
      "Its first order has the same reference:",
      orderName(order),
      statusLabel(order),
    ),
    listLink(shop, order).text("Report a problem", listProblemButtonData(order.lot)),
  );
}

async function showOrders(ctx: UserContext, receiver = "", cursor?: string): Promise<void> {
  const page = await listOwnOrders(ctx.shop, ctx.user, { size: ordersShown, search: receiver, cursor });
  if (!page.ok) return ctx.say(page.message);
  const { rows, next, previous } = page.value;
  const forWhom = receiver && ` for ${formatPhone(receiver)}`;
  if (rows.length === 0) return ctx.show(html`You have no orders${forWhom} yet. Send /buy to place one.`);
  const keyboard = new InlineKeyboard();
  if (previous) keyboard.text("‹ Newer", `orders:${receiver}:${previous}`);
  if (next) keyboard.text("Older ›", `orders:${receiver}:${next}`);
  const entries = rows.map((order) =>
    lines(
      "",
      statusLabel(order),
      orderName(order),
      order.customerName,
      html`${formatCedis(order.pricePesewas)} · ${formatDateTime(order.createdAt)} · <code>${order.reference}</code>`,
    ),
  );
  return ctx.show(lines(html`<b>Your orders${forWhom}</b>`, ...entries), keyboard);
}
