// Limits on a request's body. They are checked on the raw body, because parsing 2 MB of tiny values takes
// twenty times that in memory, and a schema would then report an error for each value.
import { type Refusal, refuse } from "./result";

/** Room for the largest upload, a 1 MB order list, and its form. */
export const maxBodyBytes = 2 * 1024 * 1024;
/** No call takes a longer list than the largest lot. */
const maxItems = 2000;
/** Allows each row of the largest lot to carry 25 extra fields from the caller's own system. */
const maxValues = 60_000;
/** Telegram's updates are the deepest, at about ten levels. */
const maxDepth = 32;
/** A form has a box to tick for each order of the largest batch, and a few fields more. */
const maxFields = 2500;

/** A product's image as a data URL takes 137,000, and a supplier's report 200,000. */
const maxTextLength = 250_000;

/** Refuses a value that is too long for any field, before a pattern is run over it. */
export function refuseLongText(length: number): Refusal | undefined {
  return length > maxTextLength ? tooLarge("A field", maxTextLength, "characters") : undefined;
}

/** Refuses JSON that holds too much. Whether it is valid JSON is left to the parser. */
export function refuseLargeJson(text: string): Refusal | undefined {
  const open: { isList: boolean; items: number }[] = [];
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') {
      const { end, length } = measureString(text, at);
      const tooLong = refuseLongText(length);
      if (tooLong) return tooLong;
      at = end;
    } else if (mark === "]" || mark === "}") open.pop();
    else if (mark === "[" || mark === "{" || mark === ",") {
      // Each of these marks starts a value.
      if (mark !== ",") open.push({ isList: mark === "[", items: 0 });
      const parent = open.at(-1);
      if (parent?.isList && ++parent.items > maxItems) return tooLarge("A list", maxItems, "items");
      if (open.length > maxDepth) return tooLarge("JSON", maxDepth, "levels");
      if (++values > maxValues) return tooLarge("JSON", maxValues, "values");
    }
  }
  return undefined;
}

/** Refuses a form with too many fields, in either of the ways that a browser sends one. */
export function refuseLargeForm(body: ArrayBuffer, contentType: string): Refusal | undefined {
  const separator = /^\s*multipart\//i.test(contentType) ? /content-disposition/i : "&";
  const fields = new TextDecoder().decode(body).split(separator, maxFields + 1);
  return fields.length > maxFields ? tooLarge("A form", maxFields, "fields") : undefined;
}

/** An escape counts as the one character that it stands for. */
function measureString(text: string, start: number): { end: number; length: number } {
  let [end, length] = [start + 1, 0];
  for (; end < text.length && text[end] !== '"'; length++) {
    if (text[end] !== "\\") end += 1;
    else end += text[end + 1] === "u" ? 6 : 2;
  }
  return { end, length };
}

function tooLarge(what: string, limit: number, noun: string): Refusal {
  return refuse("too_large", `${what} can have at most ${limit.toLocaleString("en")} ${noun}.`);
}
