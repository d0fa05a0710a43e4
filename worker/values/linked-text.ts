// It loads a large table of domains, so only the server may import more than its type.
import { find } from "linkifyjs";
import { parseLink } from "./links";

/** Text in pieces, each plain or a link. */
export type LinkedText = (string | { text: string; href: string })[];

/** `5GB.MTN` and `now.Today` are valid host names, so one without a scheme must look more like an address. */
const looksLikeLink = /^(https?:\/\/|www\.|[^/]+\/.)|\.(com|net|org|gh)$/i;
/** Closing quotes, emoji and WhatsApp's marks for bold and struck text, which people type right after a link. */
const trailingMarks =
  /[*~“”‘’….,!?\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Variation_Selector}]+$/u;

/** Finds the web links in what someone wrote. The pieces add up to the text. */
export function splitLinks(text: string): LinkedText {
  const pieces: LinkedText = [];
  let shownUpTo = 0;
  for (const { value, start } of find(text, "url")) {
    const typed = value.replace(trailingMarks, "");
    const link = parseLink(typed, "link");
    if (!link.ok || !looksLikeLink.test(typed)) continue;
    pieces.push(text.slice(shownUpTo, start), { text: typed, href: link.value });
    shownUpTo = start + typed.length;
  }
  return [...pieces, text.slice(shownUpTo)].filter((piece) => piece !== "");
}
