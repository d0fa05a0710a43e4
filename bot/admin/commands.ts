import { Composer, InlineKeyboard } from "grammy";
import { getAllowance } from "#domain/money/top-ups";
import { countWaitingWork, getToday } from "#domain/office/dashboard";
import { chooseAlerts } from "#domain/office/inbox";
import { decidesTopUps } from "#domain/people/accounts";
import { formatDay } from "#values/dates";
import { formatCedis, sumOf } from "#values/money";
import type { UserContext } from "../context";
import { html, lines } from "../html";

export const adminCommands = new Composer<UserContext>();

adminCommands.command("today", async (ctx) => {
  const [today, work, allowance] = await Promise.all([
    getToday(ctx.shop, ctx.user),
    countWaitingWork(ctx.shop, ctx.user),
    getAllowance(ctx.shop, ctx.user),
  ]);
  if (!today.ok) return ctx.say(today.message);
  if (!work.ok) return ctx.say(work.message);
  const [{ day, buckets, takings }, waiting] = [today.value, work.value];
  const breakdown = buckets
    .map(({ bucket, count }) => `${count} ${bucket === "rejected" ? "rejected or cancelled" : bucket}`)
    .join(", ");
  const bounded = (count: number): string => (count > 99 ? "99+" : String(count));
  await ctx.say(
    lines(
      html`<b>Today, ${formatDay(day)}</b>`,
      `Orders: ${sumOf(buckets, ({ count }) => count)}${breakdown && ` (${breakdown})`}`,
      takings !== null && `Sales: ${formatCedis(takings.salesPesewas)}`,
      takings !== null && `Profit: ${formatCedis(takings.profitPesewas)}`,
      "",
      html`<b>Waiting now</b>`,
      `Orders: ${waiting.pendingOrders} pending, ${waiting.processingOrders} processing`,
      decidesTopUps(ctx.user) && `Top-ups: ${bounded(waiting.pendingTopUps)}`,
      waiting.waitingPayouts > 0 && `Payouts: ${bounded(waiting.waitingPayouts)}`,
      `Needs attention: ${bounded(waiting.incidents)}`,
      allowance !== null &&
        allowance.limitPesewas > 0 &&
        `\nYou can approve ${formatCedis(allowance.leftPesewas)} more today.`,
    ),
  );
});

adminCommands.command("alerts", (ctx) => showChoices(ctx, {}));

// A button says which way it turns, so that a double tap does not turn it back.
adminCommands.callbackQuery(/^alerts:(on|off):(\w+)$/, (ctx) =>
  showChoices(ctx, { [ctx.match[2] ?? ""]: ctx.match[1] === "on" }),
);

async function showChoices(ctx: UserContext, changes: Record<string, boolean>): Promise<void> {
  const choices = await chooseAlerts(ctx.shop, ctx.user, changes);
  if (!choices.ok) return ctx.say(choices.message);
  const buttons = choices.value.map(({ kind, label, isOn }) => [
    InlineKeyboard.text(`${isOn ? "On" : "Off"}: ${label}`, `alerts:${isOn ? "off" : "on"}:${kind}`),
  ]);
  await ctx.show(html`<b>Your alerts</b>\nTap one to turn it on or off.`, InlineKeyboard.from(buttons));
}
