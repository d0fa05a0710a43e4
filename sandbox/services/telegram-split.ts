const LIMIT = 4096;

/** Where each of Telegram's apps ends a part, given the text that is left. Read from the apps' source code. */
const CUTS = {
  /** At the limit, even inside a word. This is from the app's source as of 2020. */
  Android: () => LIMIT,
  /** After the last line break or full stop. */
  iPhone: (text: string) =>
    Math.max(...["\n", "."].map((mark) => text.lastIndexOf(mark, LIMIT - 1))) + 1 || LIMIT,
  /** At the last empty line in the second half, or else the last line break or space there. */
  Desktop: (text: string) =>
    ["\n\n", "\n", " "].map((mark) => text.lastIndexOf(mark, LIMIT)).find((at) => at > LIMIT / 2) ?? LIMIT,
};

export type TelegramApp = keyof typeof CUTS;
export const TELEGRAM_APPS = Object.keys(CUTS) as TelegramApp[];

/** The messages that a text is sent as. Telegram trims each. */
export function splitMessage(text: string, app: TelegramApp): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > LIMIT) {
    const at = CUTS[app](rest);
    // An emoji takes two places, and half of one cannot be sent.
    const end = /[\ud800-\udbff]/.test(rest.charAt(at - 1)) ? at - 1 : at;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest].map((part) => part.trim()).filter(Boolean);
}
