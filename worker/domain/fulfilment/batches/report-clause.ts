import type { Size } from "#domain/selling/order-lists";
import type { Result } from "#values/result";

/** "unknown" is for words that name no outcome listed here, and "unclear" for a guess or a contradiction. */
export type Verdict = "failed" | "delivered" | "pending" | "unclear" | "unknown";

/** One phone number in a report. It has no verdict if the report gives outcomes only for other numbers. */
export type ReportedNumber = {
  typed: string;
  phone: Result<string>;
  sizes: Size[];
  verdict?: Verdict | undefined;
};

export interface Clause {
  numbers: ReportedNumber[];
  verdict: Verdict | undefined;
  /** The verdict that the clause gives to the lines under it, if it is a heading. */
  heading: Verdict | undefined;
  /** The most numbers that the heading can cover, as in "Failed (2)". */
  count: number;
  /** True if the clause could equally be about the lines above it. */
  isLoose: boolean;
}

const success =
  anyOf(`deliver(ed)? success\\w* completed? done sent received? processed credited served go went
  gone ok(ay)? fine good fixed sorted resolved redelivered eligible valid [✅✔✓☑👍]`);
const failure = anyOf(`fail\\w* errors? bounced? rejected declined cancell?ed refunded reversed barred blocked
  invalid ineligible wrong un(successful|delivered|sent) [❌✖✗✘🚫]`);
const pending = anyOf("pending processing waiting queued? progress hold yet [⏳⌛]");
const hedge = anyOf("[?] if may(be)? might think some earlier previously now resent retried except but");
const not = anyOf("no not never none nil nothing zero without cannot \\w+n't (did|was|could)nt");
/** Punctuation, greetings and other words that say nothing of an outcome. */
const filler =
  anyOf(`[^\\p{L}\\p{So}\\s√?+]+ [🙏👇👉] good.(morning|afternoon|evening) hello hi boss please pls kindly
  sorry thanks check refund resend all and are is was were be been for from the these this those following below
  them it verify ones? numbers? orders? list report update phone size status`);
const negatedSuccess = new RegExp(`(${not.source}|failed to)( +${success.source}){1,3}`, "gu");
const negatedFailure = new RegExp(
  `${not.source} +${failure.source}|${failure.source} +${not.source} *$`,
  "gu",
);

/**
 * Reads one clause. `words` is in lower case, with spaces around each punctuation mark and "N" for each phone
 * number. The clause's numbers are removed from the front of `unread`.
 */
export function readClause(words: string, unread: ReportedNumber[]): Clause {
  const [lead = "", ...gaps] = words.split("N");
  const tail = gaps.at(-1) ?? "";
  const [before, after] = [verdictOfLead(lead), tail ? verdictOf(tail) : undefined];
  const count = Number(lead.match(/\d+/g)?.at(-1) ?? Infinity);
  const isAgainstHeading = lead.endsWith(": ") && before && after && before !== after;
  const isMixed = isAgainstHeading || gaps.length > count || gaps.slice(0, -1).some(verdictOf);
  // A bullet or a table cell is not a heading, and a new sentence may be one. Each ends the heading above it.
  const isHeading = !isMixed && !/^[^\p{L}:]*N|\|/u.test(words);
  return {
    numbers: unread.splice(0, gaps.length),
    verdict: isMixed ? "unclear" : after ? verdictOf(`${lead}${tail}`) : before,
    heading: /\. \p{L}/u.test(tail) ? "unknown" : before && (isHeading ? before : "unknown"),
    count,
    isLoose: !/[N\d]|:$|\b(?:one|below|following|rest|others)\b/.test(words),
  };
}

/**
 * The verdict of the words before a clause's first number: that of the last sentence that has one. Numbers
 * that follow "all went except" have failed.
 */
function verdictOfLead(lead: string): Verdict | undefined {
  const [rule = "", exception] = lead.split(/\b(?:except|but|apart)\b(.*)/);
  if (exception === undefined) return lead.split(/[,;.]/).map(verdictOf).findLast(Boolean);
  return verdictOf(exception) ?? (verdictOf(rule) === "delivered" ? "failed" : "unclear");
}

function verdictOf(words: string): Verdict | undefined {
  const text = words.replace(filler, "").replace(negatedSuccess, "failed").replace(negatedFailure, "ok");
  if (text.trim() === "") return undefined;
  if (text.match(pending)) return "pending";
  if (text.match(hedge)) return "unclear";
  if (text.match(failure)) return text.match(success) ? "unclear" : "failed";
  return text.match(success) ? "delivered" : "unknown";
}

function anyOf(words: string): RegExp {
  return new RegExp(`(?<!\\S)(${words.replace(/\s+/g, "|")})(?!\\S)`, "gu");
}
