import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

const maxLinkLength = 300;

/** Reads a web address. One pasted without its scheme, like `wa.me/233240000000`, gets `https://`. */
export function parseLink(typed: string, field: string): Result<string> {
  const text = cleanLine(typed);
  const address = /^[a-z][a-z\d+-]*:/i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A user name before the host can disguise a link as another site's, or an e-mail address as a link.
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    !/\.[a-z][a-z\d-]+$/.test(url.hostname) ||
    url.username ||
    url.password
  ) {
    return invalid(field, "Enter a web link that starts with https://, such as https://wa.me/233240000000.");
  }
  if (url.href.length > maxLinkLength)
    return invalid(field, `A link can have at most ${maxLinkLength} characters.`);
  return ok(url.href);
}
