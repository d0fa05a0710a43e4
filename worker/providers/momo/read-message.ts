// A text is read in three steps: what the payer typed is set aside, the labelled fields are taken
// from the network's own words, and the story that is left gives one amount and what happened.
//
// Two limits. A text with no balance or id of its own, or whose payer's name copies a balance and a reference
// label, reads like an honest text of another layout; a receipt's amount is still the network's, and a false
// balance is held as a gap. And a text that names no amount is not recognised as a reversal.
import type { MomoMessage } from "#domain/money/top-ups";
import { sumOf } from "#values/money";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";
import * as phrases from "./phrases";

type Facts = Omit<MomoMessage, "from" | "text" | "sentAt" | "account">;

const { balance, charge, id, phrase, sum, typedLabel } = phrases;
const currentBalance = phrase`(?<!available )${balance}`;
const balanceSentence = phrase`(?:[.,;][a-z ]{0,40})?${balance}`;
const anyField = phrase`${balance}|${id}|${charge}`;
const balanceBetweenLabels = phrase`${balance}.*${typedLabel}.*balance`;

export function readMessage(raw: string): Facts {
  const whole = cleanLine(raw);
  const [greeting = "", leadingId] = phrases.greeting.exec(whole) ?? [];
  const [head, tail] = splitAtLabel(whole.slice(greeting.length));
  const isReceipt = phrases.receipts.some((opening) => opening.test(head));
  const nameless = head.replace(isReceipt ? phrases.receiptName : phrases.refunderName, "");
  const { reference, rest } = setTypedAside(nameless, tail, Boolean(leadingId));
  const own = `${nameless} ${rest}`;

  const story = own.split(anyField).find((words = "") => sum.test(words)) ?? "";
  const [amountPesewas = null] = valuesOf(story, sum).map(pesewasOf);
  const [kind, sign] = eventOf(story, isReceipt, reference ?? "");
  // The owner types the reference of a payment out, so a fee may be looked for after its first sentence.
  const feePesewas = feeOf(kind === "sent" && !charge.test(own) ? tail.replace(/^[^.]*/, "") : own);
  const payer = phrases.payer.exec(head)?.[1] ?? "";
  const phone = parsePhone(/\d{10,12}/.exec(payer)?.[0] ?? "");
  return {
    kind,
    amountPesewas,
    feePesewas,
    changePesewas: sign === null ? null : sign * (amountPesewas ?? 0) - feePesewas,
    balancePesewas: sole(valuesOf(own, currentBalance.test(own) ? currentBalance : balance).map(pesewasOf)),
    transactionId: leadingId ?? sole(valuesOf(own, id)),
    reference,
    payerName: payer.replace(/\(?\d{10,12}\)?-?/g, "").trim() || null,
    payerPhone: phone.ok ? phone.value : null,
  };
}

/**
 * The payer's words can imitate anything, so nothing in them shows where they end. They run from their
 * label to the last mention of a field that the network has not yet stated, or else to the text's end.
 */
function setTypedAside(
  head: string,
  tail: string,
  isTelecel: boolean,
): { reference: string | null; rest: string } {
  const lastPlace = (field: RegExp): number => [...tail.matchAll(every(field))].at(-1)?.index ?? tail.length;
  // Telecel can quote the payer on both sides of the balance. Of two balances, either may then be typed.
  const seeksBalance = !balance.test(head) && !(isTelecel && balanceBetweenLabels.test(tail));
  const seeksId = !isTelecel && !id.test(head);
  const end = Math.min(
    seeksBalance ? lastPlace(balanceSentence) : tail.length,
    seeksId ? lastPlace(id) : tail.length,
  );
  const [rest, closing] = splitAtLabel(tail.slice(end));
  // Advertising follows a reference that ends the text, and a date follows Telecel's early one.
  const [last] = (end === tail.length ? tail : isTelecel ? closing : "").split(/\. (?=(?:\S+ ){3})/);
  const typed = (last || tail.slice(0, end)).trim().replace(/^-?\.?$| ?\.$| on [\d-]{10} at [\d:]+$/, "");
  return { reference: typed.slice(0, 200) || null, rest };
}

/** The kind, and which way the money went. Null leaves that to the balance, as for any new wording. */
function eventOf(story: string, isReceipt: boolean, message: string): [Facts["kind"], -1 | 0 | 1 | null] {
  const says = (words: RegExp): boolean => words.test(story.replace(phrases.payer, " ").toLowerCase());
  const isOut = phrases.paymentsOut.some((opening) => opening.test(story));
  const hasPayer = story.includes(" from ");
  if (says(/withheld|revers(?:ed|al)/)) {
    if (isOut || (!hasPayer && says(/revers.* to your/))) return ["other", null];
    return [says(/withheld|pending/) && !says(/been reversed/) ? "withheld" : "reversed", null];
  }
  // MTN names interest only in the message of a text that has no payer.
  if (says(/interest\b|refund|returned|cashback/) || (!hasPayer && /^interest/i.test(message)))
    return ["other", isReceipt || says(/(?:credited|refunded).* to your/) ? 1 : null];
  if (story === "" || says(/failed|declined/) || (isReceipt && says(/airtime|bundle/))) return ["other", 0];
  if (isReceipt) return [says(/loan/) ? "other" : "received", 1];
  return isOut ? ["sent", -1] : ["other", null];
}

/** Each kind of charge counts where it first stands, since advertising may name another. */
function feeOf(text: string): number {
  const charges = [...text.toLowerCase().matchAll(every(charge))].reverse();
  return sumOf([...new Map(charges.map(([, kind, figure = ""]) => [kind, figure])).values()], pesewasOf);
}

function splitAtLabel(text: string): [before: string, after: string] {
  const label = typedLabel.exec(text);
  return label ? [text.slice(0, label.index), text.slice(label.index + label[0].length)] : [text, ""];
}

/** Of two different values, one was typed by somebody, so neither is taken. */
function sole<Value>(values: Value[]): NonNullable<Value> | null {
  return new Set(values).size === 1 ? (values[0] ?? null) : null;
}

const every = (pattern: RegExp): RegExp => new RegExp(pattern, "giu");
const valuesOf = (text: string, field: RegExp): string[] =>
  [...text.matchAll(every(field))].map((match) => match.at(-1) ?? "");
const pesewasOf = (figure: string): number => Math.round(Number(figure.replaceAll(",", "")) * 100);
