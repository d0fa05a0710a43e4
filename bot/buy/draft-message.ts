import { InlineKeyboard } from "grammy";
import { type DeliveryOutlook, getDeliveryOutlook } from "#domain/fulfilment/delivery-times";
import { checkNumbers, type NumberReport } from "#domain/fulfilment/number-check";
import { commit } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import {
  cancelDraft,
  type Draft,
  draftOrder,
  hasGrown,
  lateNumbersChatJob,
  noteDraftMessage,
  type RequestedLine,
} from "#domain/messaging/chat-orders";
import { getShopInfo, type ShopInfo } from "#domain/people/shop-settings";
import { takesCards } from "#domain/selling/checkout";
import { cardFee } from "#values/card-fee";
import { formatTime } from "#values/dates";
import { describeDebt } from "#values/debts";
import { groupBy } from "#values/group-by";
import { formatCedis, plainCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import type { Refusal, Result } from "#values/result";
import { plural } from "#values/text";
import type { UserContext } from "../context";
import { deliveryLines } from "../delivery-words";
import { type Html, html, lines, shorten } from "../html";
import { outgoing, sendNow } from "../send";
import { topUpButtonData } from "../top-up";
import { newNumberWarnings } from "./new-numbers";

/** With these, the longest list, its remarks and a note still fit Telegram's 4,096 characters. */
const maxWarningsShown = 6;
const maxRowsShown = { alone: 40, withRemarks: 25 };
const maxRemarksLength = 600;
const maxNameShown = 14;

/** Ends any waiting question, drafts these lines and asks the buyer to confirm them. */
export async function draftAndAsk(
  ctx: UserContext,
  asked: readonly RequestedLine[],
  remarks: string[] = [],
): Promise<void> {
  // First, so that a draft is shown as soon as it is stored, before a later part of a paste can withdraw it.
  const prospects = await getProspects(ctx, asked);
  const [draft] = await Promise.all([draftFor(ctx, asked, remarks), ctx.conversation && ctx.expect(null)]);
  if (draft) await askToConfirm(ctx, draft, prospects);
}

/** What says how soon an order will arrive, and on what terms it can be paid for. */
export type Prospects = [NumberReport, DeliveryOutlook, ShopInfo];

type Buyer = Pick<UserContext, "shop" | "user">;

export function getProspects({ shop, user }: Buyer, asked: readonly RequestedLine[]): Promise<Prospects> {
  return Promise.all([checkNumbers(shop, user, asked), getDeliveryOutlook(shop), getShopInfo(shop)]);
}

/**
 * Drafts what the buyer's message asks for. Undefined if the message has meanwhile turned out to be part of a
 * longer one, which gets its own answer. That is checked after the draft is stored, so a later part can
 * cancel it.
 */
export async function draftFor(
  { shop, user, paste }: UserContext,
  asked: readonly RequestedLine[],
  remarks: string[],
): Promise<Result<Draft> | undefined> {
  const sourceMessageId = paste?.messageIds[0] ?? null;
  const draft = await draftOrder(shop, user, asked, { remarks, sourceMessageId });
  if (!draft.ok || !paste || !(await hasGrown(shop, paste))) return draft;
  await cancelDraft(shop, user, draft.value.id);
  return undefined;
}

/** Shows an open draft with its buttons. `why` explains why the buyer is asked again. */
export async function askToConfirm(
  ctx: UserContext,
  draft: Result<Draft>,
  prospects: Prospects,
  why = "",
): Promise<void> {
  if (!draft.ok) return sayRefusal(ctx, draft);
  await showWithButtons(ctx, draft.value, ...draftMessage(ctx, draft.value, prospects, why));
  const [{ isChecking }, { id, version }] = [prospects[0], draft.value];
  if (isChecking) await commit(ctx.shop.db, jobWrites(ctx.shop, lateNumbersChatJob, [{ id, version, why }]));
}

export function draftMessage(
  { shop, user }: Buyer,
  draft: Draft,
  [numbers, outlook, { cardFeeBasisPoints, minTopUpPesewas }]: Prospects,
  why: string,
): [Html, InlineKeyboard] {
  const { id, version, totalPesewas, note, remarks } = draft;
  const room = remarks.length > 0 ? maxRowsShown.withRemarks : maxRowsShown.alone;
  // A name makes its row up to a third longer.
  const rowsShown = draft.lines.some(({ customer }) => customer) ? Math.floor(room * 0.75) : room;
  const warnings = [...newNumberWarnings(draft, numbers, rowsShown), ...draft.warnings];
  const delivery = deliveryLines(
    outlook,
    draft.lines.map((row, index) => ({ ...row, ...numbers.lines[index] })),
  );
  // They take the room of as many warnings.
  const warningsShown = maxWarningsShown - delivery.length;
  const { balancePesewas, debtPesewas } = user;
  const shortPesewas = totalPesewas - balancePesewas;
  const isList = draft.lines.length > 1;
  const text = lines(
    why && html`<i>${why}</i>\n`,
    isList ? html`<b>Check these ${describeDraft(draft)}</b>` : html`<b>Check this order</b>`,
    isList ? listOf(draft, numbers, rowsShown) : describeDraft(draft),
    html`Price: <b>${formatCedis(totalPesewas)}</b>`,
    // The time is included so that the message visibly changes after Check again.
    shortPesewas > 0
      ? `Your balance at ${formatTime(shop.now())} is ${formatCedis(balancePesewas)}, which is ${formatCedis(shortPesewas)} short.`
      : `Balance after: ${formatCedis(balancePesewas - totalPesewas)}`,
    debtPesewas > 0 && describeDebt(debtPesewas),
    ...delivery,
    remarksOf(remarks),
    note !== "" && html`\n${shorten(note, 500)}`,
    ...warnings.slice(0, warningsShown).map((warning) => `\n⚠️ ${shorten(warning, 140)}`),
    warnings.length > warningsShown && `\n⚠️ …and ${warnings.length - warningsShown} more warnings.`,
  );
  const keyboard = new InlineKeyboard();
  if (shortPesewas <= 0)
    keyboard.text(`Confirm ${formatCedis(totalPesewas)}`, `buy:confirm:${id}:${version}`);
  else {
    if (takesCards(shop) && !isList) {
      const feePesewas = cardFee(totalPesewas, cardFeeBasisPoints);
      const total = formatCedis(totalPesewas + feePesewas);
      keyboard
        .text(`Pay ${total} by card or mobile money`, `buy:card:${id}:${version}:${plainCedis(feePesewas)}`)
        .row();
    }
    keyboard.text("Top up", topUpButtonData(Math.max(shortPesewas + debtPesewas, minTopUpPesewas)));
    keyboard.text("Check again", `buy:check:${id}`);
  }
  return [text, keyboard.text("Cancel", `buy:cancel:${id}`)];
}

/** As `ctx.show`, for the message whose buttons act on this draft. */
export async function showWithButtons(
  ctx: UserContext,
  draft: Draft,
  text: Html,
  keyboard: InlineKeyboard,
): Promise<void> {
  const { shop, chatId, callbackQuery } = ctx;
  const messageId = await sendNow(shop, outgoing(chatId, text, keyboard, callbackQuery?.message?.message_id));
  if (messageId && messageId !== draft.messageId) await noteDraftMessage(shop, draft, { chatId, messageId });
}

export function remarksOf(remarks: string[]): Html | false {
  const text = remarks.map((remark) => `ℹ️ ${remark}`).join("\n");
  return text !== "" && html`\n${shorten(text, maxRemarksLength)}`;
}

export function cancelledText(draft: Draft): Html {
  return lines(describeDraft(draft), "", "Cancelled. Nothing was bought.");
}

/** Sends a new message, so that the one whose button was tapped stays as it is. */
export function sayRefusal(ctx: UserContext, { code, message }: Refusal): Promise<void> {
  const website = new InlineKeyboard().url("Buy on the website", `${ctx.shop.url}/home`);
  return ctx.say(message, code === "forbidden" ? website : undefined);
}

export function describeDraft({ lines: [first, ...others] }: Draft): Html {
  if (!first || others.length > 0) return html`${plural(others.length + 1, "bundle")}`;
  return lines(
    html`Receiver: <b>${formatPhone(first.receiver)}</b>`,
    first.customer && `Customer: ${first.customer}`,
    `Bundle: ${first.network} ${first.offer}`,
  );
}

/** The first rows, numbered as in the buyer's list. A longer list ends with a count of each bundle. */
function listOf({ lines: rows }: Draft, numbers: NumberReport, shown: number): Html {
  const markOf = (index: number): string => (numbers.lines[index]?.isNewNumber ? " · new" : "");
  const bundleOf = ({ network, offer }: (typeof rows)[number]): string => `${network} ${shorten(offer, 14)}`;
  const nameOf = ({ customer }: (typeof rows)[number]): string =>
    customer ? ` · ${shorten(customer, maxNameShown)}` : "";
  const counts = [...groupBy(rows, bundleOf)].map(([bundle, same]) => `${same.length} × ${bundle}`);
  return lines(
    ...rows
      .slice(0, shown)
      .map(
        (row, index) =>
          `${row.line ?? index + 1}. ${formatPhone(row.receiver)} · ${bundleOf(row)}${markOf(index)}${nameOf(row)}`,
      ),
    rows.length > shown && `…and ${rows.length - shown} more. In all: ${shorten(counts.join(", "), 500)}`,
    "",
  );
}
