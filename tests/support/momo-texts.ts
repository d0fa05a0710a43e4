import fc from "fast-check";
import { plainCedis } from "#values/money";

/** Texts in the networks' own wordings, with made-up details. `before` is the balance in cedis. */
export const sampleTexts = [
  {
    name: "a payment with its reference before the balance",
    account: "MTN",
    before: 2878,
    text: "Your payment of GHS 27.00 to TEST KITCHEN has been completed at 2026-12-17 09:33:49. Reference: . Your new balance: GHS 2850.50. Fee was GHS 0.50 Financial Transaction Id: 83000000061. External Transaction Id: -.",
    facts: { kind: "sent", amountPesewas: 2700, changePesewas: -2750, transactionId: "83000000061" },
    outcome: "recorded",
  },
  {
    name: "interest",
    account: "MTN",
    before: 2252,
    text: "An amount of GHS 7.93 has been credited to your mobile money account. Message:Interest for July to September 2026. Your new balance: GHS 2259.93. Financial Transaction Id: 83000000041.",
    facts: { kind: "other", amountPesewas: 793, changePesewas: 793, transactionId: "83000000041" },
    outcome: "recorded",
  },
  {
    name: "a refund",
    account: "MTN",
    before: 1313,
    text: "Hello, MTN BUNDLE  (CISNG.sp) has successfully refunded GHS 3.00 to your mobile money account at 2026-12-20 10:09:24. Message from refunder: . Your new balance:1316.00 GHS. Financial Transaction Id: 83000000011. External Transaction Id: -. TRANSACTION FEE IS 0",
    facts: { kind: "other", amountPesewas: 300, changePesewas: 300, transactionId: "83000000011" },
    outcome: "recorded",
  },
  {
    name: "a transfer with the figure first",
    account: "MTN",
    before: 1939,
    text: "You have transferred 10.00 GHS to Other Networks   (one4all.sp) from your mobile money account 110000001 at 2026-12-20 10:00:29. Your new balance: 1929.00 GHS. Message from sender: airtime:Telecel:0200000011:10. Message to receiver: . Financial Transaction Id: 83000000031.",
    facts: { kind: "sent", amountPesewas: 1000, changePesewas: -1000, transactionId: "83000000031" },
    outcome: "recorded",
  },
  {
    name: "a remittance",
    account: "MTN",
    before: 6634,
    text: "Cash transfer recieved: You have received 44.08 GHS in a cash transfer from 17000000011 17000000011 through agent Test Pay Limited - 233550000011 on your mobile money account at 2026-12-23 10:38:07. Message from sender: TransactionId - 2000000000000000011-aBcDeFgH. Your new balance: 6678.08 GHS. Fee was 0.00 GHS. Financial Transaction Id: 83000000181.",
    facts: { kind: "received", amountPesewas: 4408, changePesewas: 4408, transactionId: "83000000181" },
    outcome: "review",
  },
  {
    name: "a receipt with the figure first",
    account: "MTN",
    before: 6947,
    text: "You have received 25.00 GHS from ESI TEST (233240000011) on your mobile money account at 2026-12-23 10:38:07. Message from sender: {CODE}. Your new balance: 6972.00 GHS. Financial Transaction Id: 83000000191.",
    facts: { kind: "received", amountPesewas: 2500, changePesewas: 2500, transactionId: "83000000191" },
    outcome: "credited",
  },
  {
    name: "Telecel's bundle purchase",
    account: "Telecel",
    before: 10703,
    text: "0000013000000311 confirmed. Your bundle purchase request of GHS5.00 on 2026-12-11 has been received at 14:32:19. Kindly wait for confirmation. Your new Telecel Cash balance is GHS10698.00.",
    facts: { kind: "sent", amountPesewas: 500, changePesewas: -500, transactionId: "0000013000000311" },
    outcome: "recorded",
  },
  {
    name: "a curly apostrophe",
    account: "MTN",
    before: 4130,
    text: "Y’ello. You have Paid GHS 12.50 to Test Kiosk on your MTN MoMo account at 202612131727. Message from sender: . Your new balance: GHS 4117.50 . Fee was GHS 0.00 . Financial Transaction Id: 83000000101.",
    facts: { kind: "sent", amountPesewas: 1250, changePesewas: -1250, transactionId: "83000000101" },
    outcome: "recorded",
  },
  {
    name: "a receipt from a bank",
    account: "MTN",
    before: 6008,
    text: "You have received GHS 40.00 from Ecobank ova on your mobile money account at 2026-12-23 11:30:29. Message from sender: {CODE}. Your new balance:GHS 6048.00. Financial Transaction Id: 83000000161.",
    facts: { kind: "received", amountPesewas: 4000, changePesewas: 4000, transactionId: "83000000161" },
    outcome: "credited",
  },
  {
    name: "an id with advertising joined to it",
    account: "MTN",
    before: 3817,
    text: "Y'ello. You have Paid GHS 10 to Merchant 000011 on your mobile money account at 202612131727. Message from sender: stock. Your new balance: GHS 3806.95 . Fee was GHS 0.05 . Financial Transaction Id: 83000000091.Download the MoMo App for a Faster & Easier Experience Click here: https://example.com/app",
    facts: { kind: "sent", amountPesewas: 1000, changePesewas: -1005, transactionId: "83000000091" },
    outcome: "recorded",
  },
] as const;

/** A payment of GHS 380 onto a balance of 30,000, and the two texts that take it back. */
export const reversalTexts = {
  paid: "Payment received for GHS 380.00 from ESI TEST  Current Balance: GHS 30380.00 . Available Balance: GHS 30380.00. Reference: {CODE}. Transaction ID: 84000000001. TRANSACTION FEE: 0.00",
  withheld:
    "Y'ello Valued customer, the transfer of GHS 380.00 from 233240000011 has been withheld and is pending reversal within 15 days. Thank you.",
  reversed:
    "Y'ello Valued Customer, the transfer of GHS 380.00 from 233240000011 has been reversed on 2026-12-25 12:52:23, with transaction ID:84000000001.",
};

const pick = fc.constantFrom;

/** Pieces of what the networks write, which a payer can type as well. */
const imitation = pick(
  "GHS 400.00",
  "400.00 GHS",
  "Current Balance: GHS 9,999.00 . Available Balance: GHS 9,999.00",
  "Your new balance: 77.00 GHS",
  "Your Telecel Cash balance is GHS1050.00",
  "Transaction ID: 81111111111",
  "Financial Transaction Id: 82222222222",
  "Fee was GHS 0.40",
  "Tax charged: 1",
  "Payment received for GHS 300.00 from KOFI",
  "has been reversed",
  "withheld",
  "failed",
  "refund of airtime",
  "Ref: x",
  "Transfer From: 233240000002-KOFI",
  "Message from sender: y",
  "on 2026-01-01 at 10:00:00",
  "-",
  "rent",
);
const hostileReference = fc
  .array(fc.tuple(imitation, pick(". ", " ", ", ", ".\n")), { minLength: 1, maxLength: 5 })
  .map((pieces) => pieces.flat().join(""));

const stories = {
  receipt: pick(
    "Payment received for SUM from AMA TEST",
    "Cash In received for SUM from TEST VENTURES",
    "You have received SUM from AMA TEST (233240000011) on your mobile money account at 2026-12-23 10:38:07",
    "A deposit of SUM was received from TEST LTD",
  ),
  unknownIn: pick(
    "SUM just landed in your wallet",
    "AMA TEST has sent you SUM",
    "Your wallet was topped up with SUM by AMA TEST",
    "Akwaaba! SUM paid into your account from TEST LTD",
    "We got SUM for you",
  ),
  out: pick(
    "Payment made for SUM to KOFI TEST",
    "You have Paid SUM to Test Kiosk",
    "SUM sent to 0240000002 KOFI TEST",
    "Your wallet was debited with SUM",
    "Enjoy your meal! TEST KITCHEN took SUM",
    "We collected SUM for your loan",
  ),
};

/** One movement of money, and how the network happens to word it. */
export const movement = pick("receipt", "unknownIn", "out").chain((way) =>
  fc.record({
    way: fc.constant(way),
    story: stories[way],
    account: pick("MTN", "Telecel"),
    amountPesewas: fc.integer({ min: 100, max: 40_000 }),
    feePesewas: way === "out" ? pick(0, 5, 150) : fc.constant(0),
    reference: hostileReference,
    hello: pick("", "Y'ello. ", "Y’ello Valued Customer, ", "Dear customer, "),
    sum: pick("GHS #", "GHS#", "# GHS", "GH₵ #", "GH¢#"),
    balanceLabel: pick(
      "Current Balance: ",
      "Your new balance:",
      "Your Telecel Cash balance is ",
      "Available Balance ",
    ),
    feeLabel: pick("Fee was ", "Fee charged: ", "You were charged ", "E-levy charge is "),
    referenceLabel: pick("Reference: ", "Message from sender: ", "Message:", "Narration: "),
    referencePlace: pick(0, 2, 3),
    advert: pick("", " Download the app today!", " Payment failed? Call 100. Get a loan of GHS 500"),
  }),
);

type Movement = typeof movement extends fc.Arbitrary<infer Value> ? Value : never;

export function changeOf({ way, amountPesewas, feePesewas }: Movement): number {
  return way === "out" ? -amountPesewas - feePesewas : amountPesewas;
}

/** The reference stands before the balance, before the id, or last. Telecel's id leads its text. */
export function wordText(moved: Movement, balancePesewas: number, id: string): string {
  const sum = (pesewas: number) => moved.sum.replace("#", plainCedis(pesewas));
  const isTelecel = moved.account === "Telecel";
  const fields = [
    `${moved.balanceLabel}${sum(balancePesewas)}.`,
    `${moved.feeLabel}${sum(moved.feePesewas)}.`,
    isTelecel ? "" : `Financial Transaction Id: ${id}.`,
  ].toSpliced(isTelecel ? 3 : moved.referencePlace, 0, `${moved.referenceLabel}${moved.reference}.`);
  const story = moved.story.replace("SUM", sum(moved.amountPesewas));
  return `${isTelecel ? `${id} Confirmed. ` : moved.hello}${story}. ${fields.join(" ")}${moved.advert}`;
}
