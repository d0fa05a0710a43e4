// What the networks' texts are made of. A phrase's last group holds its value.

/** A figure that runs on in more digits is not read, since a part of it is another amount. */
const figure = /(?<!\d[.,]*)((?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d\d?)?)(?![.,]*[\p{N}%])/u;
const currency = /(?:GH[SC₵¢]|₵)/;
const currencyAfter = phrase` ?${currency}(?! ?\d)`;
const is = /(?: (?:charged?|is|was|now|of)){0,3} ?:? ?/;

export const sum = phrase`(?:${currency} ?|(?=[\d,.]{1,15}${currencyAfter}))${figure}(?:${currencyAfter})?`;
export const balance = phrase`(?<!(?:loan|airtime|minimum|outstanding|previous| a) )\bbal(?:ance)?${is}${sum}`;
export const id = phrase`(?<!external )\b(?:financial )?trans(?:action)? ?id${is}([A-Z]{0,3}\d{6,20}(?:\.[A-Z]?\d{4,6})*)`;
export const charge = phrase`\b(fee|charge|tax|levy)[sd]?${is}(?:${currency} ?)?${figure}`;

export const greeting =
  /^(?:(\d{10,20}) )?(?:confirmed[.,]? ?)?(?:(?:dear|y.?ello)(?: valued)?(?: customer)?[.,!]? ?)?/i;
/** Only these openings can lead to automatic credit. */
export const receipts = [
  phrase`^(?:payment|cash ?in|money transfer(?: deposit)?|deposit) received (?:for|of) ${sum}`,
  phrase`^(?:cash transfer \w+: )?you have received (?:an? (?:payment|deposit|amount) of )?${sum}`,
  phrase`^(?:on [^a-z]+ at [^a-z]+)?(?:an? )?(?:deposit|payment) of ${sum} (?:was |has been )?(?:received from|made to your account)`,
];
const paidTo = phrase`${sum}(?: sent| paid)? to (?!you)`;
export const paymentsOut = [
  phrase`^(?:(?:your |the )?(?:payment|transfer|cash ?out)(?: made| sent)? (?:of|for) )?${paidTo}`,
  phrase`^you (?:have )?(?:paid|sent|transferred) ${paidTo}`,
  /^your (?:\w+ )?purchase|^you (?:have )?(?:bought|repaid|withdrawn)(?!.* from your)/i,
];

/** The payer's words follow it. Telecel's "Transfer From:" stands there too, but gives a name. */
export const typedLabel =
  /\b(?:ref(?:erence)?|message(?: (?:from|to) \w+)?|narration|reason|note|remarks?|comment) ?:(?!(?<=transaction reference:) ?transfer from:)/i;
/** A name can be anything, so it runs to the last place where the network's next words stand. */
export const receiptName =
  /(?<= from ).*(?= on (?:your .{7,25}|[\d-]+) at \d|current balance.{5,25}available bal)/i;
export const refunderName = /^hello.*(?= has (?:successfully )?refunded)/i;
/** The payer as far as any wording shows it. */
export const payer =
  / from (?!your )(?:.*?Transfer From: ?)?(.{1,80}?)(?= (?:on|to|with|as|has|was|is|through|reversed)\b|\.? ?(?:Current |Your |Token:|Trans\w* I)|\.?\s*$)/;

export function phrase(text: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(text, ...parts.map(({ source }) => source)), "iu");
}
