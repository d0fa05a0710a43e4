// The payer types the reference, and can make it look like any other part of the message. So each
// fact is taken only from where the network puts it: the amount from the opening words, the
// balance from before the reference, and MTN's id and fees from after it.
import type { MomoMessage } from "#domain/momo/port";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";

type Facts = Omit<MomoMessage, "from" | "text" | "sentAt" | "account">;

/** A figure that runs on in more digits is not read at all, since its start alone is another amount. */
const figure = String.raw`(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.(\d{1,2}))?(?![.,]*\p{N})`;
const cedis = `(?:GH[SC₵¢]) ?${figure}`;
const pattern = (source: string, flags = "i"): RegExp => new RegExp(source, `${flags}u`);

const opening = /^(?:(\d{10,20}) )?confirmed[.,]? ?|^(?:dear customer|y'?ello)[.,!]? ?/i;
const moneyIn = [
  `^(?:payment|cash ?in|money transfer(?: deposit)?|deposit) received (?:for|of) ${cedis}`,
  `^you have received (?:an? (?:payment|deposit|amount) of )?${cedis}`,
  `^(?:on [\\d/-]{8,10} at [\\d:]{5,8},? )?(?:an? )?(?:deposit|payment) of ${cedis} (?:was |has been )?(?:received from|made to your account)`,
].map((source) => pattern(source));
const moneyOut =
  /^(?:payment|cash ?out|transfer)(?: made| sent)? (?:for|of)|^your (?:\w+ ){0,2}(?:re)?payment|^GH. ?[\d,.]+ (?:sent|paid|transferred|withdrawn)|^you(?: have)? (?:successfully )?(?:sent|paid|repaid|bought|purchased|withdrawn|transferred)|^(?:airtime|bundle|loan) (?:re)?(?:purchase|payment)/i;
/** Money that comes in and is nobody's payment. The payer's own words are not looked at for this. */
const windfall = /\b(?:interest|refund(?:ed)?|revers(?:al|ed)|cashback|loan)\b/i;
const airtime = /\b(?:airtime|bundle)\b/i;

const referenceLabel = /\b(?:reference|ref|message) ?:/i;
const idLabel = /(?<!external )\btrans(?:action)? ?id ?:? ?([A-Z]{0,3}\d[\dA-Z.]{4,28}[\dA-Z])/gi;
const statedBalance = pattern(`(?<!available |loan )balance(?: is| of)? ?:? ?${cedis}`, "gi");
const availableBalance = pattern(`available balance(?: is)? ?:? ?${cedis}`, "gi");
const charges = [
  "fee(?: charged| was| is)?|you were charged",
  "(?:tax|e-?levy)(?: charged?)?(?: was| is)?",
].map((label) => pattern(`\\b(?:${label}) ?:? ?(?:GH[SC₵¢] ?)?${figure}`, "gi"));

export function readMessage(raw: string): Facts {
  const whole = cleanLine(raw);
  const [, leadingId] = opening.exec(whole) ?? [];
  const text = whole.replace(opening, "");
  const parts = leadingId ? telecelParts(text, leadingId) : mtnParts(text);
  const { reference, transactionId, balancePesewas } = parts;
  // What happened is said before the balance and the id. Advertising may follow them, with any words in it.
  const [head = ""] = parts.head.split(/balance|\btrans(?:action)? ?id\b/i);
  const feePesewas = charges.reduce(
    (sum, label) => sum + (pesewasOf([...parts.fees.matchAll(label)].at(-1)) ?? 0),
    0,
  );
  const stated = pesewasOf(pattern(cedis).exec(head));
  const facts = { amountPesewas: stated, feePesewas, balancePesewas, transactionId, reference };
  const nobody = { payerName: null, payerPhone: null };

  const received = moneyIn.map((opener) => pesewasOf(opener.exec(text))).find((amount) => amount !== null);
  const isGift = airtime.test(head.split(/ from /i)[0] ?? "");
  if (received && !windfall.test(head) && !isGift) {
    return {
      ...facts,
      ...payerOf(text),
      kind: "received",
      amountPesewas: received,
      changePesewas: received - feePesewas,
    };
  }
  if (
    stated &&
    !received &&
    moneyOut.test(text) &&
    !/\b(?:failed|declined|reversed|refunded)\b/i.test(head)
  ) {
    return { ...facts, ...nobody, kind: "sent", changePesewas: -stated - feePesewas };
  }
  const isEnquiry = stated === null && balancePesewas !== null;
  const changePesewas = isEnquiry || isGift ? 0 : windfall.test(head) ? stated : null;
  return { ...facts, ...nobody, kind: "other", changePesewas };
}

type Parts = Pick<Facts, "reference" | "transactionId" | "balancePesewas"> & {
  /** The network's own words before any of the payer's. */
  head: string;
  fees: string;
};

function mtnParts(text: string): Parts {
  const label = referenceLabel.exec(text);
  const head = text.slice(0, label?.index);
  const id = [...text.matchAll(idLabel)].at(-1);
  const isIdLast = label && id && id.index > label.index;
  const typed = label && text.slice(label.index + label[0].length, isIdLast ? id.index : undefined);
  const afterId = isIdLast ? text.slice(id.index) : "";
  return {
    head,
    fees: `${head} ${afterId}`,
    reference: tidyReference(typed?.replace(/ financial $/i, "")),
    transactionId: id?.[1] ?? null,
    balancePesewas: soleBalance(head) ?? soleBalance(afterId),
  };
}

/** Here the payer's words can come before the balance as well as after it. */
function telecelParts(text: string, transactionId: string): Parts {
  const closing = /\b(?<!transaction )ref(?:erence)? ?:(.*)/i.exec(text);
  const early = /transaction reference ?:(?! ?transfer from)(.*?) on \d{4}-/i.exec(text);
  const withoutAdvert = closing?.[1]?.split(/\. (?=(?:\S+ ){3})/)[0];
  return {
    head: text.slice(0, referenceLabel.exec(text)?.index),
    fees: moneyOut.test(text) ? text : "",
    reference: tidyReference(withoutAdvert ?? early?.[1]),
    transactionId,
    balancePesewas: soleBalance(text),
  };
}

/** When two balances are stated, one was typed by the payer, and neither is taken. */
function soleBalance(text: string): number | null {
  const current = [...text.matchAll(statedBalance)];
  const stated = current.length > 0 ? current : [...text.matchAll(availableBalance)];
  return stated.length === 1 ? pesewasOf(stated[0]) : null;
}

function payerOf(text: string): Pick<Facts, "payerName" | "payerPhone"> {
  const [, payer = ""] =
    /transfer from: ?(.{1,80}?) on \d/i.exec(text) ??
    / from (.{1,80}?)(?: ?\.? ?(?:current balance|your |token:|trans(?:action)? id|reference:)| on | with |$)/i.exec(
      text,
    ) ??
    [];
  const phone = parsePhone(/\d{10,12}/.exec(payer)?.[0] ?? "");
  const name = payer.replace(/\(?\d{10,12}\)?-?/, "").trim();
  return { payerName: name || null, payerPhone: phone.ok ? phone.value : null };
}

function tidyReference(typed: string | null | undefined): string | null {
  return (
    typed
      ?.trim()
      .replace(/^-?\.?$| ?\.$/, "")
      .slice(0, 200) || null
  );
}

function pesewasOf(match: RegExpMatchArray | null | undefined): number | null {
  if (!match) return null;
  const [, whole = "", fraction = ""] = match;
  return Number(whole.replaceAll(",", "")) * 100 + Number(fraction.padEnd(2, "0"));
}
