/** "unknown" is for words that name no outcome listed here, and "unclear" for a guess or a contradiction. */
export type Verdict = "failed" | "delivered" | "pending" | "unclear" | "unknown";

const success =
  anyOf(`deliver(ed)? success\\w* completed? done sent received? processed credited served go went
  gone ok(ay)? fine good fixed sorted resolved redelivered eligible valid [✅✔✓☑👍]`);
const failure = anyOf(`fail\\w* errors? bounced? rejected declined cancell?ed refunded reversed barred blocked
  invalid ineligible wrong un(successful|delivered|sent) [❌✖✗✘🚫]`);
const pending = anyOf("pending processing waiting queued? progress hold yet [⏳⌛]");
const hedge = anyOf("[?] if may(be)? might think some earlier previously now resent retried");
const exception = /^(?:(?:except|but|apart)\b ?)+/;
const not = anyOf("no not never none nil nothing zero without cannot \\w+n't (did|was|could)nt");
/** Punctuation, greetings and other words that say nothing of an outcome. */
const filler =
  anyOf(`[^\\p{L}\\p{So}\\s√?]+ [🙏👇👉] good.(morning|afternoon|evening) hello hi boss please pls kindly
  sorry thanks check refund resend all and are is was were be been for from the these this those following below
  them it verify ones? numbers? orders? list report update phone size status`);
const deniedSuccess = new RegExp(`(${not.source}|failed to)( +${success.source}){1,3}`, "gu");
const deniedFailure = new RegExp(
  `${not.source} +${failure.source}|${failure.source} +${not.source} *$`,
  "gu",
);

/**
 * The outcome that a clause names, if it says anything. The clause is in lower case, with spaces around its marks.
 * `previous` is the verdict before it, to which it may make an exception.
 */
export function verdictOf(clause: string, previous?: Verdict): Verdict | undefined {
  if (exception.test(clause)) {
    const stated =
      verdictOf(clause.replace(exception, "")) ?? (previous === "delivered" ? "failed" : "unknown");
    return stated === "unknown" ? "unclear" : stated;
  }
  const text = clause.replace(filler, "").replace(deniedSuccess, "failed").replace(deniedFailure, "ok");
  if (text.trim() === "") return undefined;
  if (text.match(pending)) return "pending";
  if (text.match(hedge)) return "unclear";
  return combine(text.match(failure) ? "failed" : "unknown", text.match(success) ? "delivered" : "unknown");
}

/** What two remarks on the same numbers come to. A name or a reason beside an outcome does not change it. */
export function combine(first: Verdict | undefined, second: Verdict): Verdict {
  if (!first || first === "unknown") return second;
  return second === first || second === "unknown" ? first : "unclear";
}

function anyOf(words: string): RegExp {
  return new RegExp(`(?<!\\S)(${words.replace(/\s+/g, "|")})(?!\\S)`, "gu");
}
