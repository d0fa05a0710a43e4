import type { ParsedRow } from "#domain/selling/order-lists";
import { groupBy } from "#values/group-by";
import { splitBefore } from "#values/split-before";
import { plural } from "#values/text";
import { type Html, html, inMessages, shorten } from "../html";

/** With the preview after them, these stay within the burst that Telegram allows a chat. */
const maxMessages = 3;
/** Limits on the rows quoted for each reason. The first limit with which the messages fit is used. */
const quotas = [Infinity, 100, 50, 20, 10, 3, 1];

/** Lists the rows that cannot be bought, by reason. Rows that do not fit are given by line number. */
export function problemMessages(rows: ParsedRow[]): Html[] {
  const title = html`<b>${plural(rows.length, "line")} cannot be bought</b>`;
  const groups = [...groupBy(rows, ({ problem }) => problem ?? "")];
  let messages: Html[] = [];
  for (const quota of quotas) {
    messages = inMessages([title, ...groups.flatMap(([reason, same]) => section(reason, same, quota))]);
    if (messages.length <= maxMessages) return messages;
  }
  const rest = html`There are too many to show here. The cart on the website shows each, and lets you keep or fix it.`;
  return [...messages.slice(0, maxMessages - 1), rest];
}

function section(reason: string, rows: ParsedRow[], quota: number): Html[] {
  const unquoted = rows.slice(quota).map(({ line }) => line);
  return [
    html`\n<b>${shorten(reason, 200)}</b>`,
    ...rows.slice(0, quota).map(({ line, text }) => html`Line ${line}: <code>${text}</code>`),
    ...(unquoted.length > 0
      ? [html`…and ${unquoted.length} more, at ${shorten(asRanges(unquoted), 2000)}.`]
      : []),
  ];
}

/** `lines 4–9, 12` */
function asRanges(numbers: readonly number[]): string {
  const runs = splitBefore(numbers, (number, run) => number !== run.at(-1) && number - 1 !== run.at(-1));
  const words = runs.map((run) => (run[0] === run.at(-1) ? run[0] : `${run[0]}–${run.at(-1)}`));
  return `${numbers.length === 1 ? "line" : "lines"} ${words.join(", ")}`;
}
