// A text is read in three steps: what the payer typed is set aside, the labelled fields are taken
// from the network's own words, and the sentence that is left gives one amount and what happened.
import type { MomoMessage } from "#domain/momo/port";
import { sumOf } from "#values/money";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";

type Facts = Omit<MomoMessage, "from" | "text" | "sentAt" | "account">;

const pattern = (source: string, flags = "i"): RegExp => new RegExp(source, `${flags}u`);
/** A figure that runs on in more digits is not read at all, since a part of it is another amount. */
const figure = String.raw`(?<!\d[.,]*)(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.(\d{1,2}))?(?![.,]*[\p{N}%])`;
const currency = "(?:GH[SC₵¢]|₵)";
const cedis = String.raw`(?:${currency} ?|(?=[\d,.]{1,15} ?${currency}(?! ?\d)))${figure}`;
const is = "(?: (?:charged?|is|was|now|of|stands at)){0,3} ?:? ?";

const balance = String.raw`(?<!loan |minimum | a )\bbal(?:ance)?${is}${cedis}`;
const id = String.raw`(?<!external )\b(?:financial )?(?:trans(?:action)?|txn) ?id ?:? ?([A-Z]{0,3}\d[\dA-Z.]{4,28}[\dA-Z])`;
const charge = String.raw`\b(?=(fee|charge|tax|e-?levy))[a-z-]{3,7}${is}(?:${currency} ?)?${figure}`;
const typedLabel = String.raw`\b(?:ref(?:erence)?|message(?: (?:from|to) \w+)?|narration|reason|note|remarks?) ?:(?! ?transfer from:)`;
const greeting = /^(?:(\d{10,20}) )?confirmed[.,]? ?|^(?:dear|y.?ello)(?: valued)?(?: customer)?[.,!]? ?/i;

/** Only these openings can lead to automatic credit. The payer's words cannot come before them. */
const receipt = pattern(
  [
    `^(?:payment|cash ?in|money transfer(?: deposit)?|deposit) received (?:for|of) ${cedis}`,
    `^(?:cash transfer \\w+: )?you have received (?:an? (?:payment|deposit|amount) of )?${cedis}`,
    `^(?:on [\\d/-]{8,10} at [\\d:]{5,8},? )?(?:an? )?(?:deposit|payment) of ${cedis} (?:was |has been )?(?:received from|made to your account)`,
  ].join("|"),
);
/** A receipt's payer, who may have any name, stands before the last of these closing words. */
const receiptPayer = /(?<= from ).*(?= on (?:your [\w ]+|[\d-]+) at \d|current balance.{5,25}available bal)/i;
const refunder = /(?<=^hello,? ).*(?= has (?:successfully )?refunded)/i;
const paymentOut =
  /^(?:cash ?out|(?:payment|transfer) (?:made|sent|for \S+ to))|^your (?:\w+ ){0,2}(?:(?:re)?payment|purchase)|^\S+ ?\S* (?:sent|paid) to (?!you)|^you(?: have)? (?:successfully )?(?:sent|(?:re)?paid|bought|withdrawn|transferred)/i;

export function readMessage(raw: string): Facts {
  const whole = cleanLine(raw);
  const leadingId = greeting.exec(whole)?.[1];
  const text = whole.replace(greeting, "");
  const { own, reference } = setTypedAside(text, leadingId !== undefined);

  const current = matches(own, `(?<!avail(?:able)? )${balance}`);
  const balancePesewas = sole((current.length > 0 ? current : matches(own, balance)).map(pesewasOf));
  const transactionId = leadingId ?? sole(matches(own, id).map(([, digits]) => digits));
  // Each kind of charge counts once, where it first stands, since advertising may name another.
  const charges = matches(own, charge).map(([, kind = "", ...parts]) => [kind.toLowerCase(), parts] as const);
  const feePesewas = sumOf([...new Map(charges.toReversed()).values()], (parts) => pesewasOf(["", ...parts]));

  const unlabelled = own.replace(pattern(`${balance}|${id}|${charge}`, "gi"), "\n").split("\n");
  const story = unlabelled.find((words) => pattern(cedis).test(words)) ?? "";
  const [amountPesewas = null] = matches(story, cedis).map(pesewasOf);
  const facts = { amountPesewas, feePesewas, balancePesewas, transactionId, reference, ...payerOf(text) };
  const [kind, direction] = eventOf(story, receipt.test(text), reference);
  if (amountPesewas === null) return { ...facts, kind: "other", changePesewas: 0 - feePesewas };
  return { ...facts, kind, changePesewas: direction && direction * amountPesewas - feePesewas };
}

/**
 * The payer's words can imitate anything, so nothing in them shows where they end. They run from their
 * label to the last mention of a field that the network has not yet stated, or else to the text's end.
 */
function setTypedAside(text: string, hasLeadingId: boolean): { own: string; reference: string | null } {
  const [head, tail] = splitAtLabel(text);
  const before = head.replace(receipt.test(text) ? receiptPayer : refunder, "");
  // Telecel can quote the payer on both sides of the balance. Of two balances, either may then be typed.
  const isUnclear = hasLeadingId && pattern(`${balance}.*${typedLabel}.*${balance}`).test(tail);
  const awaited = [
    !pattern(balance).test(before) && !isUnclear && `[.,;](?=[a-z ]{0,40}${balance})`,
    !pattern(id).test(before) && !hasLeadingId && id,
  ];
  const end = Math.min(
    ...awaited.map((field) => (field ? matches(tail, field).at(-1)?.index : null) ?? Infinity),
  );
  const [after, closing] = splitAtLabel(tail.slice(end));
  // Advertising follows a reference that ends the text, and a date follows Telecel's early one.
  const [typed = ""] =
    closing || end === Infinity ? (closing || tail).split(/\. (?=(?:\S+ ){3})/) : [tail.slice(0, end)];
  const reference = typed.trim().replace(/^-?\.?$| ?\.$| on [\d-]{10} at [\d:]+$/, "");
  return { own: `${before} ${after}`, reference: reference.slice(0, 200) || null };
}

function splitAtLabel(text: string): [before: string, after: string] {
  const label = pattern(typedLabel).exec(text);
  return label ? [text.slice(0, label.index), text.slice(label.index + label[0].length)] : [text, ""];
}

/** The kind, and which way the money went. Null leaves that to the balance, as for any new wording. */
function eventOf(
  story: string,
  isReceipt: boolean,
  reference: string | null,
): [Facts["kind"], number | null] {
  const says = (words: RegExp): boolean => words.test(story.replace(party, " "));
  const isOut = paymentOut.test(story);
  const hasPayer = / from /i.test(story);
  if (says(/\b(?:failed|declined|unsuccessful)\b/i)) return ["other", 0];
  if (says(/\b(?:withheld|revers(?:ed|al))\b/i)) {
    const isOwnPayment = isOut || (!hasPayer && / to (?!the )/i.test(story));
    if (isOwnPayment) return ["other", null];
    return [says(/\b(?:withheld|pending)\b/i) && !says(/been reversed/i) ? "withheld" : "reversed", null];
  }
  if (isOut) return says(/refunded/i) ? ["other", 1] : ["sent", -1];
  if (isReceipt && says(/\b(?:airtime|bundle)\b/i)) return ["other", 0];
  // MTN names interest only in its message, in a text that has no payer.
  const isWindfall =
    says(/\b(?:interest|refund(?:ed)?|cashback)\b/i) || (!hasPayer && /^interest\b/i.test(reference ?? ""));
  if (isWindfall && (isReceipt || says(/(?:credited|refunded).* to your/i))) return ["other", 1];
  return isReceipt ? [says(/\bloan\b/i) ? "other" : "received", 1] : ["other", null];
}

/** Who paid. The network's words after the name are in lower case, or begin a field. */
const party =
  / from (?:.*?Transfer From: ?)?(.{1,80}?)(?= (?:on|with|as|has|was|is|through) |\.? ?(?:Current |Your |Token:|Trans(?:action)? I|Ref(?:erence)?:|Message)|\.?\s*$)/;

function payerOf(text: string): Pick<Facts, "payerName" | "payerPhone"> {
  const payer = party.exec(text)?.[1] ?? "";
  const phone = parsePhone(/\d{10,12}/.exec(payer)?.[0] ?? "");
  const name = payer.replace(/\(?\d{10,12}\)?-?/g, "").trim();
  return { payerName: name || null, payerPhone: phone.ok ? phone.value : null };
}

function matches(text: string, source: string): RegExpExecArray[] {
  return [...text.matchAll(pattern(source, "gi"))];
}

/** Of two different values, one was typed by somebody, so neither is taken. */
function sole<Value>(values: Value[]): NonNullable<Value> | null {
  return new Set(values).size === 1 ? (values[0] ?? null) : null;
}

function pesewasOf([, whole = "", fraction = ""]: string[]): number {
  return Number(whole.replaceAll(",", "")) * 100 + Number(fraction.padEnd(2, "0"));
}
