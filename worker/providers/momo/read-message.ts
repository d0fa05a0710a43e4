// A text is read in three steps: what the payer typed is set aside, the labelled fields are taken
// from the network's own words, and the story that is left gives one amount and what happened.
import type { MomoMessage } from "#domain/momo/port";
import { sumOf } from "#values/money";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";

type Facts = Omit<MomoMessage, "from" | "text" | "sentAt" | "account">;

/** A figure that runs on in more digits is not read at all, since a part of it is another amount. */
const figure = String.raw`(?<!\d[.,]*)(?<figure>(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d\d?)?)(?![.,]*[\p{N}%])`;
const currency = "(?:GH[SC₵¢]|₵)";
const cedis = String.raw`(?:${currency} ?|(?=[\d,.]{1,15} ?${currency}(?! ?\d)))${figure}`;
const is = "(?: (?:charged?|is|was|now|of)){0,3} ?:? ?";

const balance = String.raw`(?<!loan |minimum | a )\bbal(?:ance)?${is}${cedis}`;
const id = String.raw`(?<!external )\b(?:financial )?trans(?:action)? ?id${is}([A-Z]{0,3}\d{6,20}(?:\.[A-Z]?\d{4,6})*)`;
const charge = String.raw`\b(fee|charge|tax|levy)[sd]?${is}(?:${currency} ?)?${figure}`;
/** Telecel's "Transfer From:" stands where a reference would, and gives the payer's name. */
const typedLabel = String.raw`\b(?:ref(?:erence)?|message(?: (?:from|to) \w+)?|narration|reason|note) ?:(?!(?<=transaction reference:) ?transfer from:)`;
const greeting = /^(?:(\d{10,20}) )?confirmed[.,]? ?|^(?:dear|y.?ello)(?: valued)?(?: customer)?[.,!]? ?/i;

/** Only these openings can lead to automatic credit. The payer's words cannot come before them. */
const receipts = [
  `^(?:payment|cash ?in|money transfer(?: deposit)?|deposit) received (?:for|of) ${cedis}`,
  `^(?:cash transfer \\w+: )?you have received (?:an? (?:payment|deposit|amount) of )?${cedis}`,
  `^(?:on [^a-z]+ at [^a-z]+)?(?:an? )?(?:deposit|payment) of ${cedis}(?: ?${currency})? (?:was |has been )?(?:received from|made to your account)`,
];
const paymentsOut = [
  "^cash ?out|^(?:payment|transfer) (?:made|sent)",
  `^(?:payment for )?${cedis}(?: ?${currency})?(?: sent| paid)? to (?!you)`,
  String.raw`^your (?:\w+ ){0,2}(?:(?:re)?payment|purchase)`,
  "^you(?: have)? (?:successfully )?(?:sent|(?:re)?paid|bought|withdrawn|transferred)",
];
/** A name can be anything, so it runs to the last place where the network's next words stand. */
const payerName = /(?<= from ).*(?= on (?:your .{7,25}|[\d-]+) at \d|current balance.{5,25}available bal)/i;
const refunderName = /(?<=^hello,? ).*(?= has (?:successfully )?refunded)/i;
/** The payer as far as any wording shows it. The network's next word is in lower case, or begins a field. */
const party =
  / from (?!your )(?:.*?Transfer From: ?)?(.{1,80}?)(?= (?:on|to|with|as|has|was|is|through) |\.? ?(?:Current |Your |Token:|Trans\w* I)|\.?\s*$)/;

export function readMessage(raw: string): Facts {
  const whole = cleanLine(raw);
  const leadingId = greeting.exec(whole)?.[1];
  const text = whole.replace(greeting, "");
  const isReceipt = has(text, ...receipts);
  const { own, reference } = setTypedAside(text, isReceipt ? payerName : refunderName, Boolean(leadingId));

  const current = find(own, `(?<!available )${balance}`);
  const balancePesewas = sole((current.length > 0 ? current : find(own, balance)).map(pesewasOf));
  const transactionId = leadingId ?? sole(find(own, id).map(([, digits]) => digits));
  // Each kind of charge counts where it first stands, since advertising may name another.
  const charges = find(own.toLowerCase(), charge);
  const firsts = charges.filter((one) => one === charges.find(([, kind]) => kind === one[1]));
  const feePesewas = sumOf(firsts, pesewasOf);

  const unlabelled = [balance, id, charge].reduce((rest, field) => rest.replace(pattern(field), "\n"), own);
  const story = unlabelled.split("\n").find((words) => has(words, cedis)) ?? "";
  const [amountPesewas = null] = find(story, cedis).map(pesewasOf);
  const facts = { amountPesewas, feePesewas, balancePesewas, transactionId, reference, ...payerOf(text) };
  if (amountPesewas === null) return { ...facts, kind: "other", changePesewas: 0 - feePesewas };
  const [kind, sign] = eventOf(story, isReceipt, reference ?? "");
  return { ...facts, kind, changePesewas: sign && sign * amountPesewas - feePesewas };
}

/**
 * The payer's words can imitate anything, so nothing in them shows where they end. They run from their
 * label to the last mention of a field that the network has not yet stated, or else to the text's end.
 */
function setTypedAside(
  text: string,
  name: RegExp,
  hasId: boolean,
): { own: string } & Pick<Facts, "reference"> {
  const [head, tail] = splitAtLabel(text);
  const before = head.replace(name, "");
  // Telecel can quote the payer on both sides of the balance. Of two balances, either may then be typed.
  const isUnclear = hasId && has(tail, `${balance}.*${typedLabel}.*balance`);
  const end = Math.min(
    has(before, balance) || isUnclear ? Infinity : lastPlace(tail, `[.,;](?=[a-z ]{0,40}${balance})`),
    has(before, id) || hasId ? Infinity : lastPlace(tail, id),
  );
  const [after, closing] = splitAtLabel(tail.slice(end));
  // Advertising follows a reference that ends the text, and a date follows Telecel's early one.
  const [last = ""] = (end === Infinity ? tail : hasId ? closing : "").split(/\. (?=(?:\S+ ){3})/);
  const typed = (last || tail.slice(0, end)).trim().replace(/^-?\.?$| ?\.$| on [\d-]{10} at [\d:]+$/, "");
  return { own: `${before} ${after}`, reference: typed.slice(0, 200) || null };
}

/** The kind, and which way the money went. Null leaves that to the balance, as for any new wording. */
function eventOf(story: string, isReceipt: boolean, message: string): [Facts["kind"], -1 | 0 | 1 | null] {
  const says = (words: string): boolean => has(story.replace(party, " "), `\\b(?:${words})\\b`);
  const [isOut, hasPayer] = [has(story, ...paymentsOut), has(story, " from ")];
  if (says("failed|declined") || (isReceipt && says("airtime|bundle"))) return ["other", 0];
  if (says("withheld|reversed|reversal")) {
    if (isOut || (!hasPayer && says("to(?! the)"))) return ["other", null];
    return [says("withheld|pending") && !says("been reversed") ? "withheld" : "reversed", null];
  }
  // MTN names interest only in the message of a text that has no payer.
  const isWindfall = says("interest|refund|refunded|cashback") || (!hasPayer && has(message, "^interest"));
  if (isWindfall && (isReceipt || says("(?:credited|refunded).* to your"))) return ["other", 1];
  if (isReceipt) return [says("loan") ? "other" : "received", 1];
  return isOut && !says("refunded") ? ["sent", -1] : ["other", null];
}

function payerOf(text: string): Pick<Facts, "payerName" | "payerPhone"> {
  const payer = party.exec(splitAtLabel(text)[0])?.[1] ?? "";
  const phone = parsePhone(/\d{10,12}/.exec(payer)?.[0] ?? "");
  const name = payer.replace(/\(?\d{10,12}\)?-?/g, "").trim();
  return { payerName: name || null, payerPhone: phone.ok ? phone.value : null };
}

function splitAtLabel(text: string): [before: string, after: string] {
  const [label] = find(text, typedLabel);
  return label ? [text.slice(0, label.index), text.slice(label.index + label[0].length)] : [text, ""];
}

/** Of two different values, one was typed by somebody, so neither is taken. */
function sole<Value>(values: Value[]): NonNullable<Value> | null {
  return new Set(values).size === 1 ? (values[0] ?? null) : null;
}

function pesewasOf({ groups }: RegExpExecArray): number {
  const [whole = "", fraction = ""] = (groups?.figure ?? "").replaceAll(",", "").split(".");
  return Number(whole) * 100 + Number(fraction.padEnd(2, "0"));
}

const pattern = (source: string): RegExp => new RegExp(source, "giu");
const find = (text: string, source: string): RegExpExecArray[] => [...text.matchAll(pattern(source))];
const has = (text: string, ...sources: string[]): boolean => sources.some((one) => pattern(one).test(text));
const lastPlace = (text: string, source: string): number => find(text, source).at(-1)?.index ?? Infinity;
