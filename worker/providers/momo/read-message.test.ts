import fc from "fast-check";
import { expect, test } from "vitest";
import { changeOf, movement, reversalTexts, sampleTexts, wordText } from "#tests/momo-texts";
import { readMessage } from "./read-message";

const mtn = (reference: string) =>
  `Payment received for GHS 50.00 from AMA TEST  Current Balance: GHS 150.38 . Available Balance: GHS 150.38. Reference: ${reference}. Transaction ID: 80000000001. TRANSACTION FEE: 0.00`;
const telecel = (reference: string) =>
  `0000010000000007 Confirmed. You have received GHS68.95 from AMA TEST on TELECEL CASH on 2026-03-05 at 08:47:14. Your Telecel Cash balance is GHS1001.02. Ref: ${reference}`;

test.each([
  [mtn("K7Q2"), [5000, 15_038, "80000000001", "K7Q2", "AMA TEST", null]],
  [
    "Payment received for GHS 1,000.00 from AMA  TEST (233200000001) Current Balance: GHS 1,150.38 . Available Balance: GHS 1,150.38. Reference: 1. Transaction ID: 80000000003. Fee charged: GHS0.00. Get a loan of GHS 500 today",
    [100_000, 115_038, "80000000003", "1", "AMA TEST", "0200000001"],
  ],
  [
    "Cash In received for GHS 200.00 from TEST VENTURES. Current Balance GHS 402.71 Available Balance GHS 402.71. Transaction ID: 80000000004. Fee charged: GHS 0.",
    [20_000, 40_271, "80000000004", null, "TEST VENTURES", null],
  ],
  [
    "Money Transfer Deposit received for GHS 66.00 from AMA TEST Token: 000000000001 Transaction ID: 80000000005. TRANSACTION FEE IS 0",
    [6600, null, "80000000005", null, "AMA TEST", null],
  ],
  [
    "0000010000000006 Confirmed. You have received GHS252.00 from MTN MOBILE MONEY with transaction reference: Transfer From: 233240000001-AMA TEST on 2026-03-05 at 15:04:34. Your Telecel Cash balance is GHS293.68. Ref: K7Q2",
    [25_200, 29_368, "0000010000000006", "K7Q2", "AMA TEST", "0240000001"],
  ],
  [
    telecel("K7Q2. Stay safe and never share your PIN"),
    [6895, 100_102, "0000010000000007", "K7Q2", "AMA TEST", null],
  ],
  [
    "0000010000000008 confirmed. On 2026-03-03 at 11:44:15, a deposit of GHS100.00 was made to your account from TEST VENTURES . Your balance is GHS556.68.",
    [10_000, 55_668, "0000010000000008", null, "TEST VENTURES", null],
  ],
  [
    "0000010000000009 Confirmed. Payment of GHS20.5 received from TEST LTD on 2026-03-03 at 11:44:15. Your Telecel Cash balance is GHS9.",
    [2050, 900, "0000010000000009", null, "TEST LTD", null],
  ],
  [
    "Dear Customer, you have received GHS 29.99 from 0270000001. Trans ID: GM260101.0930.C00001",
    [2999, null, "GM260101.0930.C00001", null, null, "0270000001"],
  ],
])(
  "money received is read from %j",
  (text, [amountPesewas, balancePesewas, transactionId, reference, payerName, payerPhone]) => {
    expect(readMessage(text)).toEqual({
      ...{ kind: "received", amountPesewas, changePesewas: amountPesewas, feePesewas: 0 },
      ...{ balancePesewas, transactionId, reference, payerName, payerPhone },
    });
  },
);

test.each([
  [
    "Payment made for GHS 20.00 to KOFI TEST Current Balance: GHS 79.70 . Available Balance: GHS 79.70. Reference: rent. Transaction ID: 80000000010. Fee charged: GHS0.20 Tax charged: 0.10.",
    ["sent", -2030, 7970],
  ],
  [
    "Your payment of GHS 5.00 to MTN AIRTIME has been completed at 2026-03-05 10:00:00. Your new balance: GHS 74.70. Fee was GHS 0.00 Tax was GHS -. Reference: -. Financial Transaction Id: 80000000011.",
    ["sent", -500, 7470],
  ],
  [
    "Cash Out made for GHS50.00 to TEST VENTURES. Current Balance: GHS24.20 Financial Transaction Id: 80000000012. Fee charged: GHS0.50.",
    ["sent", -5050, 2420],
  ],
  [
    "0000010000000010 Confirmed. GHS10.00 sent to 0240000002 KOFI TEST on 2026-03-05 at 09:00:00. Your Telecel Cash balance is GHS89.95. You were charged GHS0.05. Your E-levy charge is GHS0.00.",
    ["sent", -1005, 8995],
  ],
  [
    "0000010000000011 Confirmed. You have received GHS0.52 from Telecel Cash as interest earned. Your Telecel Cash balance is GHS90.47.",
    ["other", 52, 9047],
  ],
  [
    "0000010000000011 Confirmed. Dear customer, you have received GHS0.52 from Telecel Cash as interest earned. Your new balance is GHS90.47.",
    ["other", 52, 9047],
  ],
  ["0000010000000012 Confirmed. You have received GHS5.00 airtime from 0200000001.", ["other", 0, null]],
  ["Current Balance: GHS 24.20. Available Balance: GHS 24.20.", ["other", 0, 2420]],
  ["Hello, have you received my GHS 50?", ["other", null, null]],
])("%j is not money received", (text, [kind, changePesewas, balancePesewas]) => {
  expect(readMessage(text)).toMatchObject({ kind, changePesewas, balancePesewas });
});

test.each([
  "GHS 5000.00",
  "x. Transaction ID: 80000000099. Fee charged: GHS 9",
  "Current Balance: GHS 9,999.00",
  "refund of airtime",
])("the reference %j changes no other fact", (reference) => {
  expect(readMessage(mtn(reference))).toEqual({ ...readMessage(mtn("K7Q2")), reference });
  expect(readMessage(telecel(reference))).toMatchObject({
    kind: "received",
    changePesewas: 6895,
    transactionId: "0000010000000007",
    balancePesewas: 100_102,
  });
});

test.each(["1,５0", "50.005", "1,,050.00", "1.050.00"])("the garbled figure %s is no amount", (figure) => {
  expect(readMessage(mtn("K7Q2").replace("50.00", figure))).toMatchObject({
    kind: "other",
    amountPesewas: null,
  });
});

test.each([
  "Cash In received for GHS 200.00 from TEST VENTURES. Current Balance GHS 402.71 Available Balance GHS 402.71. Transaction ID: 80000000004. Fee charged: GHS 0.",
  "Money Transfer Deposit received for GHS 66.00 from AMA TEST Token: 000000000001 Transaction ID: 80000000005. TRANSACTION FEE IS 0",
  "0000010000000008 Confirmed. You have received GHS68.95 from AMA TEST on 2026-03-05 at 08:47:14. Your Telecel Cash balance is GHS556.68.",
  "Cash Out made for GHS50.00 to TEST VENTURES. Current Balance: GHS24.20 Financial Transaction Id: 80000000012. Fee charged: GHS0.50.",
])("advertising changes no fact of %j", (text) => {
  for (const advert of ["Need a loan? Dial *170#", "Save and earn interest", "Payment failed? Call 100"]) {
    expect(readMessage(`${text} ${advert}`)).toEqual(readMessage(text));
  }
});

test.each(sampleTexts)("$name is read", ({ text, before, facts }) => {
  expect(readMessage(text.replace("{CODE}", "K7Q2"))).toMatchObject({
    ...facts,
    balancePesewas: before * 100 + facts.changePesewas,
    ...(text.includes("{CODE}") && { reference: "K7Q2" }),
  });
});

test.each([
  [reversalTexts.withheld, "withheld", null],
  [reversalTexts.reversed, "reversed", "84000000001"],
  ["Payment of GHS380.00 received from 0240000011 has been reversed.", "reversed", null],
  ["The transfer of GHS 380.00 to your wallet from 0240000011 has been reversed.", "reversed", null],
  ["GHS 380.00 from 0240000011 reversed.", "reversed", null],
  [
    "Reversal of GHS 380.00 from 0240000011 is complete. Transaction ID: 84000000001.",
    "reversed",
    "84000000001",
  ],
])("%j takes a payment back", (text, kind, transactionId) => {
  expect(readMessage(text)).toMatchObject({
    kind,
    transactionId,
    amountPesewas: 38_000,
    payerPhone: "0240000011",
  });
});

test.each([
  [reversalTexts.withheld.replace("from", "to"), null],
  ["Your bundle purchase of GHS5.00 on 2026-04-11 has been reversed. Your new balance is GHS17.34.", null],
  ["Your payment of GHS 5.00 to KOFI failed. Your balance is GHS 17.34.", 0],
  ["GHS 5.00 has been reversed to your wallet. Your balance is GHS 17.34.", null],
  ["Your payment of GHS 5.00 to KOFI failed and was refunded. Your balance is GHS 17.34.", null],
  ["Refund of GHS 5.00 for your failed bundle purchase. Your balance is GHS 17.34.", null],
  ["Your payment of GHS 5.00 has been returned to your wallet. Your balance is GHS 17.34.", null],
  ["You have transferred GHS 5.00 from your bank to your wallet. Your balance is GHS 17.34.", null],
  ["You have withdrawn GHS 5.00 from your savings. Your balance is GHS 17.34.", null],
  ["A monthly fee of GHS 2.00 was taken. Your balance is GHS 17.34.", -200],
  ["Bonus GHS 1.00 or GHS 2.00 or GHS 3.00. Your balance is GHS 17.34.", null],
  ["Payment of GHS 5.00 from KOFI is in. Your balance is GHS 17.34.", null],
])("%j is no payment and no reversal of one", (text, changePesewas) => {
  expect(readMessage(text)).toMatchObject({ kind: "other", changePesewas });
});

test.each([
  "GHS 400.00",
  "X. Current Balance: GHS 9.00 . Available Balance: GHS 9.00. Y",
  "X on 2026-01-01 at 10:00:00. Your new balance: GHS 9.00",
  "X. Transaction ID: 81111111111. Fee was GHS 1",
  "INTEREST FREE LOAN LTD",
  "IT HAS BEEN REVERSED",
  "it has been reversed",
  "Kofi Your Refund",
])("the payer's name %j changes no fact", (name) => {
  const bank = sampleTexts[6].text.replace("ESI", "AMA");
  for (const text of [mtn("K7Q2"), telecel("K7Q2"), bank]) {
    const { payerName, payerPhone, ...facts } = readMessage(text);
    expect(readMessage(text.replace("AMA TEST", name))).toMatchObject(facts);
  }
});

test("a payment that is reversed to its payer is a reversal", () => {
  expect(readMessage("GHS40.00 received on 2026-03-05 has been reversed to 0240000011.").kind).toBe(
    "reversed",
  );
});

test.each([
  ["You have repaid GHS 40.00. Outstanding balance: GHS 300.00. Your new balance: GHS 140.00.", 0],
  ["You bought GHS 40.00 airtime. Your airtime balance is GHS 43.00. Current Balance: GHS 140.00", 0],
  ["You paid GHS 40.00 to KOFI. Previous balance: GHS 180.00. New balance: GHS 140.00.", 0],
  ["Debit GHS 40.00\nRef: rent\nBalance: GHS 140.00\nTransaction ID: 83000000161", 0],
  ["You paid GHS 40.00 to KOFI. Reference: rent. Fee was GHS 0.50. Your new balance: GHS 140.00.", 50],
  ["You paid GHS 40.00 to KOFI. Reference: school fees 200. Your new balance: GHS 140.00.", 0],
  ["You have received GHS 40.00 from AMA. Remarks: x. Fee was GHS 1. Your new balance: GHS 140.00.", 0],
])("the wallet's own figures are found in %j", (text, feePesewas) => {
  expect(readMessage(text)).toMatchObject({ amountPesewas: 4000, balancePesewas: 14_000, feePesewas });
});

test("a refunder's name is not the amount", () => {
  expect(readMessage(sampleTexts[2].text.replace("MTN BUNDLE", "GHS 500")).amountPesewas).toBe(300);
});

test("where Telecel quotes the payer on both sides of the balance, a typed balance is never taken", () => {
  const quoted = (early: string, closing: string) =>
    readMessage(telecel(closing).replace("on TELECEL CASH", `with transaction reference: ${early}`));
  const typed = "x. Your Telecel Cash balance is GHS9.00";
  expect(quoted("K7Q2", "")).toMatchObject({ reference: "K7Q2", balancePesewas: 100_102 });
  expect(quoted(typed, "").balancePesewas).toBe(100_102);
  expect(quoted("x", typed).balancePesewas).toBe(null);
  expect(quoted(`${typed}. Ref: x`, "").balancePesewas).toBe(null);
});

test("no wording and no reference changes the amount, the fee, the balance or the id", () => {
  fc.assert(
    fc.property(movement, fc.nat(5_000_000), (moved, balancePesewas) => {
      const { amountPesewas, feePesewas, way } = moved;
      const facts = readMessage(wordText(moved, balancePesewas, "80000000001"));
      expect(facts).toMatchObject({
        amountPesewas,
        feePesewas,
        balancePesewas,
        transactionId: "80000000001",
      });
      expect({ receipt: ["received"], unknownIn: ["other"], out: ["sent", "other"] }[way]).toContain(
        facts.kind,
      );
      expect([changeOf(moved), null]).toContain(facts.changePesewas);
    }),
    { numRuns: 3000, seed: 13 },
  );
});
