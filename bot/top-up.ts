import { Composer, InlineKeyboard } from "grammy";
import { done, handle } from "#domain/kernel/outbox";
import { getTopUpNotification, reversalChatJob, topUpChatJob } from "#domain/messaging/chat-orders";
import { linkedChat } from "#domain/messaging/telegram";
import {
  approvalWarning,
  claimTopUp,
  getCodeStatus,
  getReversalNews,
  getTopUpTerms,
  reserveUnpaidCode,
  type TopUp,
  type TopUpTerms,
  tooManyPending,
} from "#domain/money/top-ups";
import { formatCedis, parseTopUpAmount, plainCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import { commonTopUpPesewas } from "#values/top-up-amounts";
import { balanceText } from "./balance-words";
import type { UserContext } from "./context";
import { type Html, html, lines } from "./html";
import { outgoing, send } from "./send";
import { howToPay, paidButtons, whereToPay } from "./top-up-steps";

type Claim = { code: string; amount: string; transactionId?: string; paidTo?: string | undefined };

export const toppingUp = new Composer<UserContext>();

/** The data for a button that starts a top-up. Without an amount, the bot asks for one. */
export function topUpButtonData(pesewas?: number): string {
  return `topup:start:${pesewas ? plainCedis(pesewas) : ""}`;
}

toppingUp.command("topup", (ctx) => start(ctx, ctx.match));
toppingUp.callbackQuery(/^topup:start:([\d.]*)$/, (ctx) => start(ctx, ctx.match[1] ?? ""));
toppingUp.callbackQuery(/^topup:paid:(\w+):([\d.]+)(?::(\w+))?$/, (ctx) =>
  submit(ctx, { code: ctx.match[1] ?? "", amount: ctx.match[2] ?? "", paidTo: ctx.match[3] }),
);

toppingUp.on("message:text", (ctx, next) => {
  const { conversation } = ctx;
  const text = ctx.message.text.trim();
  if (text.startsWith("/")) return next();
  // No amount has as many digits as a phone number, so such a message is left to be read as an order.
  if (conversation?.step === "top_up_amount" && text.replace(/\D/g, "").length < 9) return start(ctx, text);
  const transactionId = transactionIdIn(text);
  if (conversation?.step !== "top_up_paid" || !transactionId) return next();
  return submit(ctx, { code: conversation.code, amount: conversation.amount, transactionId });
});

/** Finds a transaction id alone, after its label, or at the start of Telecel's SMS, but no phone number. */
function transactionIdIn(text: string): string | undefined {
  // Text with a bundle size is an order, which may quote its customer's payment. The exception is a network's
  // SMS, which may advertise data but also states a balance.
  if (/\d ?(?:[gm]b|gig)/i.test(text) && !/\bbalance\b/i.test(text)) return undefined;
  const [, id] =
    /(?:^(?=\d+(?:$| confirmed))|\b(?:transaction|txn) ?id\W{0,3})(\d{8,20})\b/i.exec(text) ?? [];
  return id && !parsePhone(id).ok ? id : undefined;
}

/** Tells a linked user how their top-up was decided, whichever door it came through. */
export const tellTopUpDecided = handle(topUpChatJob, async (shop, { reference, others }) => {
  const notification = await getTopUpNotification(shop, reference);
  if (!notification?.chatId) return done;
  const text = lines(
    topUpText(notification.topUp, others),
    notification.repaidPesewas > 0 && `${formatCedis(notification.repaidPesewas)} of it repaid your debt.`,
    balanceText(notification),
  );
  return send(shop, outgoing(notification.chatId, text));
});

/** Tells a linked user that a top-up was taken back. */
export const tellTopUpReversed = handle(reversalChatJob, async (shop, reference) => {
  const news = await getReversalNews(shop, reference, formatCedis);
  const chat = news && (await linkedChat(shop, { id: news.userId }));
  return chat && !chat.isBlocked ? send(shop, outgoing(chat.chatId, html`↩️ ${news.text}`)) : done;
});

async function start(ctx: UserContext, typed: string): Promise<void> {
  const terms = await getTopUpTerms(ctx.shop);
  const pesewas = parseTopUpAmount(typed, terms.minPesewas);
  if (!pesewas.ok) return askAmount(ctx, terms, typed !== "" && pesewas.message);
  const code = await reserveUnpaidCode(ctx.shop, ctx.user);
  const notice = await getCodeStatus(ctx.shop, ctx.user, code);
  const amount = plainCedis(pesewas.value);
  const warning = approvalWarning(terms, pesewas.value);
  await ctx.expect({ step: "top_up_paid", code, amount });
  return ctx.say(
    lines(
      html`<b>Send ${formatCedis(pesewas.value)} by mobile money</b>`,
      ...whereToPay(terms.payees),
      html`Reference code: <code>${code}</code>`,
      ...howToPay(terms.payees, ctx.user.phone, { amount, code }),
      "",
      "Once you have paid, tap the button, or send the transaction ID from your mobile-money message.",
      warning && `\n🕓 ${warning}`,
      notice?.state === "unpaid" && notice.isAtCap && `\n⚠️ ${tooManyPending.message}`,
    ),
    paidButtons(terms.payees, `topup:paid:${code}:${amount}`),
  );
}

async function askAmount(ctx: UserContext, terms: TopUpTerms, problem: string | false): Promise<void> {
  await ctx.expect({ step: "top_up_amount" });
  const buttons = commonTopUpPesewas(terms.minPesewas).map((pesewas) =>
    InlineKeyboard.text(formatCedis(pesewas), topUpButtonData(pesewas)),
  );
  return ctx.say(
    lines(
      problem,
      html`<b>How much?</b> Tap or type an amount of at least ${formatCedis(terms.minPesewas)}.`,
      approvalWarning(terms),
    ),
    InlineKeyboard.from([buttons]).toFlowed(2),
  );
}

async function submit(ctx: UserContext, { code, ...request }: Claim): Promise<void> {
  const underCode = await claimTopUp(ctx.shop, ctx.user, { ...request, code });
  // A credited code returns its own top-up whatever the id, and the id may belong to another payment.
  const credited = underCode.ok && underCode.value.status === "approved" ? underCode.value : null;
  const topUp = credited && request.transactionId ? await claimTopUp(ctx.shop, ctx.user, request) : underCode;
  if (!topUp.ok) return ctx.say(topUp.message);

  // An id may still be sent or corrected, also when paying took longer than the conversation lasts.
  const { reference, status, transactionId } = topUp.value;
  await ctx.expect({ step: "top_up_paid", code: reference, amount: request.amount });
  const aboutId = transactionId
    ? html`Transaction ID: <code>${transactionId}</code>. If that is wrong, send the right one.`
    : "Send its transaction ID now, and it may be added sooner.";
  const isSecond = credited !== null && credited.reference !== reference && status === "pending";
  return ctx.show(
    lines(
      isSecond && html`Top-up <code>${credited.reference}</code> is finished, so this ID is a new request.`,
      topUpText(topUp.value),
      status === "pending" && aboutId,
    ),
  );
}

function topUpText(
  { reference, amountPesewas, askedPesewas, status, reason }: Omit<TopUp, "username" | "userPhone">,
  others = 0,
): Html {
  const topUp = html`Your top-up <code>${reference}</code> of <b>${formatCedis(amountPesewas)}</b>`;
  if (status === "pending") return html`🕓 ${topUp} is waiting to be checked. You will get a message here.`;
  if (status === "approved") {
    const asked = askedPesewas !== null && ` You had asked for ${formatCedis(askedPesewas)}.`;
    return html`✅ ${topUp} was approved and added to your wallet.${asked}`;
  }
  const why = reason ? `Reason: ${reason}` : "See /support if you paid.";
  return html`❌ ${topUp} ${others > 0 ? `and ${others} more were` : "was"} declined. ${why}`;
}
