/** Telegram's answer to a call that it will not take. */
export class TelegramRefusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 429,
    description: string,
    readonly parameters?: { retry_after: number },
  ) {
    super(description);
  }
}

/** A refusal that only a fault in the caller can earn, unlike a blocked bot or an edit that changes nothing. */
export class Violation extends TelegramRefusal {
  constructor(description: string) {
    super(400, `Bad Request: ${description}`);
  }
}

export interface Button {
  text: string;
  callback_data?: string;
  url?: string;
  copy_text?: { text: string };
}

export interface Content {
  /** As a person reads it. */
  text: string;
  /** Only Telegram's own tags, in pairs, and with every other angle bracket escaped. */
  html: string;
  rows: Button[][];
}

export interface TextCall {
  text?: string;
  parse_mode?: string;
  reply_markup?: { inline_keyboard?: Button[][] };
}

const TAGS = new Set("a b blockquote code del em i ins pre s strike strong tg-spoiler u".split(" "));
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

export function demand(isMet: unknown, description: string): asserts isMet {
  if (!isMet) throw new Violation(description);
}

export function readContent({ text = "", parse_mode, reply_markup }: TextCall): Content {
  demand(!/\p{Cs}/u.test(text), "strings must be encoded in UTF-8");
  const content = parse_mode === "HTML" ? parseHtml(text) : { text, html: escapeHtml(text) };
  demand(content.text.trim(), "message text is empty");
  demand(content.text.length <= 4096, "message is too long");
  const rows = reply_markup?.inline_keyboard ?? [];
  demand(rows.flat().length <= 100 && rows.every((row) => row.length <= 8), "reply markup is too long");
  rows.flat().forEach(checkButton);
  return { ...content, rows };
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function checkButton({ text, callback_data: data, url, copy_text }: Button): void {
  demand(text, `can't parse inline keyboard button: Field "text" must be of type String`);
  demand(data || url || copy_text, "text buttons are unallowed in the inline keyboard");
  demand(new TextEncoder().encode(data).length <= 64, "BUTTON_DATA_INVALID");
  demand(!url || /^(https?|tg):\/\/\S+$/.test(url), `inline keyboard button URL '${url}' is invalid`);
}

function parseHtml(source: string): Pick<Content, "text" | "html"> {
  const open: string[] = [];
  const parsed = { text: "", html: "" };
  for (const { 0: piece, index } of source.matchAll(/<[^>]*>?|[^<]+/g)) {
    if (!piece.startsWith("<")) {
      const text = decode(piece);
      parsed.text += text;
      parsed.html += escapeHtml(text);
      continue;
    }
    const [, slash, name = ""] = piece.toLowerCase().match(/^<(\/?)([^\s>]*)/) ?? [];
    const at = `at byte offset ${new TextEncoder().encode(source.slice(0, index)).length}`;
    demand(piece.endsWith(">"), `can't parse entities: Unclosed start tag ${at}`);
    if (slash) demand(open.pop() === name, `can't parse entities: Unmatched end tag ${at}`);
    else {
      demand(TAGS.has(name), `can't parse entities: Unsupported start tag "${name}" ${at}`);
      open.push(name);
    }
    const href = piece.match(/^<a href="((?:https?|mailto|tel):[^"]*)"/)?.[1];
    parsed.html += href ? `<a href="${escapeHtml(decode(href))}">` : `<${slash}${name}>`;
  }
  demand(!open[0], `can't parse entities: Can't find end tag corresponding to start tag "${open[0]}"`);
  return parsed;
}

/** Like Telegram, it leaves alone the named entities that it does not know. */
function decode(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot)|#(\d{1,6}|x[\da-f]{1,5}));/gi, (whole, name, number) =>
    name ? (ENTITIES[name] ?? whole) : String.fromCodePoint(Number(`0${number}`)),
  );
}
