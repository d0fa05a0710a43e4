// An outside service's reply is stored as `HTTP 400: <body>`, perhaps cut short, and last in any text
// that quotes it. It is put into words when it is shown, so that older rows read as well as new ones.
import { parseJson } from "./json";
import { cleanLine } from "./text";

const storedReply = /\bHTTP (\d{3})(?::(.*))?$/s;
/** The fields in which services explain themselves, the likeliest first. */
const messageFields = ["message", "failure_reason", "reason", "error", "description", "detail"];
/** Two lines on a phone and a little more. The rest is in the raw text. */
const maxQuoteLength = 200;

/** The text, with the raw reply that may end it put into words: `DataMart: “Out of stock.”` */
export function wordReply(text: string): string {
  const match = storedReply.exec(text);
  if (!match) return text;
  const lead = text.slice(0, match.index);
  const quote = quoteReply(text);
  if (!quote) return lead + describeStatus(Number(match[1]));
  return /(:|said) $/.test(lead) ? lead + quote : `${lead}It said: ${quote}`;
}

/** The raw reply that ends the text, if one does. */
export function rawReply(text: string): string | undefined {
  return storedReply.exec(text)?.[0];
}

/** The service's own message in quotation marks, if the raw reply has one. */
export function quoteReply(text: string): string | undefined {
  const message = messageIn(storedReply.exec(text)?.[2]?.trim() ?? "");
  if (!message) return undefined;
  const letters = [...message];
  if (letters.length > maxQuoteLength) return `“${letters.slice(0, maxQuoteLength).join("")}…”`;
  return `“${message}${/[.!?…]$/.test(message) ? "" : "."}”`;
}

function messageIn(body: string): string | undefined {
  // A web page comes from a proxy, and says no more than its status does.
  if (body.startsWith("<")) return undefined;
  const found = /^[{["]/.test(body) ? stringsIn(body) : [body];
  // A code such as `0000` or `ORDER_FAILED` is not a message, and nor is more JSON.
  return found.map(cleanLine).find((text) => /\p{Ll}/u.test(text) && !/^[{[]|^\w+_\w+$/.test(text));
}

/** A pattern finds the fields, because JSON that was cut short does not parse. */
function stringsIn(json: string): string[] {
  const starts = json.startsWith('"') ? ["^"] : messageFields.map((field) => `"${field}" ?: ?\\[? ?`);
  return starts.flatMap((start) => {
    const string = new RegExp(String.raw`${start}"((?:[^"\\]|\\[^u]|\\u[\da-fA-F]{4})*)("?)`, "g");
    return [...json.matchAll(string)].flatMap(([, escaped, closing]) => {
      const text = parseJson(`"${escaped}"`);
      return typeof text === "string" ? `${text}${closing ? "" : "…"}` : [];
    });
  });
}

function describeStatus(status: number): string {
  if (status < 300) return "Its reply had no message.";
  if (status === 401 || status === 403) return `It refused the shop's key (error ${status}).`;
  if (status === 429) return "It asked the shop to slow down (error 429).";
  return status >= 500
    ? `Its server had a fault (error ${status}).`
    : `It answered with error ${status}, and no message.`;
}
