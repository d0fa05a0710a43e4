import { maxMessageLength } from "#domain/messaging/chat-orders";

/** Text in Telegram's HTML. Only `html` makes it, so a user's text cannot get in unescaped. */
class Markup {
  constructor(readonly text: string) {}
}

export type Html = Markup;
type Part = Html | string | number | false | null | undefined;

/** A template tag that escapes each value. A value that is false or missing is left out. */
export function html(fixed: TemplateStringsArray, ...values: Part[]): Html {
  return new Markup(fixed.reduce((text, piece, index) => text + toText(values[index - 1]) + piece));
}

/** Joins the parts as lines, leaving out those that are false or missing. An empty string is an empty line. */
export function lines(...parts: Part[]): Html {
  return new Markup(parts.filter(isShown).map(toText).join("\n"));
}

/** Joins the rows as lines, in as few messages as will hold them. */
export function inMessages(rows: Html[]): Html[] {
  const messages: Html[] = [];
  for (const row of rows) {
    const last = messages.at(-1);
    if (last && last.text.length + row.text.length < maxMessageLength)
      messages.splice(-1, 1, lines(last, row));
    else messages.push(row);
  }
  return messages;
}

/** Truncates text before it is escaped, and never inside a character. A message holds 4,096 in all. */
export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/\p{Cs}$/u, "")}…`;
}

function isShown(part: Part): part is Html | string | number {
  return part !== false && part !== null && part !== undefined;
}

function toText(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (!isShown(part)) return "";
  return String(part).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
