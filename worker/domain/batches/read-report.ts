// A supplier's report often lists the bundles that arrived beside those that did not.
import type { Result } from "#values/result";
import { splitLines } from "../core/delimited";
import { scanLine } from "../order-lists/scan-line";
import type { Size } from "../order-lists/tokens";

type Verdict = "failed" | "delivered" | "pending" | "mixed";

/** One number of a report. With no word on its fate, it was pasted because it failed. */
export interface Reported {
  typed: string;
  phone: Result<string>;
  sizes: Size[];
  verdict: Verdict;
}

const success = "(?:delivered|success(?:ful(?:ly)?)?|completed?|done|sent|received)";
const denial = new RegExp(String.raw`(?:\bnot|\bnever|n['’]t|\bun) ?(?:be |been )?${success}\b`, "gi");
/** In "all delivered except…", the numbers are the exceptions. */
const exception = /^\D{0,80}\b(?:except|but|apart from)\b/i;
const signs: [Verdict, RegExp][] = [
  ["failed", /\b(?:not|never|fail\w*|errors?|invalid|rejected|cancell?ed|refunded)\b|n['’]t\b|[❌✖✗✘🚫]/iu],
  ["delivered", new RegExp(String.raw`\b${success}\b|[✅✔✓☑]`, "iu")],
  ["pending", /\b(?:pending|processing|waiting|queued|in progress)\b|[⏳⌛]/iu],
];

/** A line with a verdict and no number is a heading, and speaks for the lines under it. */
export function readReport(text: string): Reported[] {
  let heading: Verdict = "failed";
  return splitLines(text).flatMap((line) => {
    const [numbers, said] = [numbersOn(line), verdictOn(line)];
    if (numbers.length === 0 && said) heading = said === "mixed" ? "failed" : said;
    return numbers.map((number) => ({ ...number, verdict: said ?? heading }));
  });
}

/** A size belongs to the number before it, or to the only number on its line. */
function numbersOn(line: string): Omit<Reported, "verdict">[] {
  const numbers: Omit<Reported, "verdict">[] = [];
  const leading: Size[] = [];
  for (const mention of scanLine(line).mentions) {
    if (mention.kind === "size") (numbers.at(-1)?.sizes ?? leading).push(mention.size);
    else numbers.push({ typed: mention.text, phone: mention.phone, sizes: [] });
  }
  // A bare number in front is more likely a row's number than a size.
  const stated = leading.filter(({ unit }) => unit !== null);
  if (stated.length === 0) return numbers;
  return numbers.map((one) => ({ ...one, sizes: numbers.length === 1 ? stated : [] }));
}

function verdictOn(line: string): Verdict | undefined {
  if (/\byet\b/i.test(line)) return "pending";
  const text = line.replaceAll("_", " ").replace(exception, " failed ").replace(denial, " failed ");
  const said = signs.filter(([, sign]) => sign.test(text));
  return said.length > 1 ? "mixed" : said[0]?.[0];
}
