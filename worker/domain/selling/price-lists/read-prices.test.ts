import { expect, test } from "vitest";
import { succeeded } from "#tests/results";
import { hidden, strikeStyles, struck, workbookOf } from "#tests/workbooks";
import { textOfFile } from "./file-text";
import { readPrices } from "./read-prices";

const letters = { priceCustomer: "c", priceAgent: "a", priceSAg: "s", cost: "k" };
const read = (list: string) => succeeded(readPrices(list, { network: undefined, levels: ["priceCustomer"] }));

/** `MTN 1GB c450 a420` for each row, in pesewas, and then each problem. */
function summary(list: string): string {
  const { rows, problems } = read(list);
  const amountsOf = (amounts) =>
    Object.keys(letters).flatMap((name) => (name in amounts ? letters[name] + amounts[name] : []));
  return [
    ...rows.map(({ network, offer, amounts }) => [network, offer, ...amountsOf(amounts)].join(" ")),
    ...problems.map(({ line, message }) => `line ${line}: ${message}`),
  ].join("; ");
}

test("a price is the same however it is typed", () => {
  const lines = [
    ["1GB - GHS 4.50", "1gb=4.5", "1 GB : GH₵4.50", "1gig @ 4.5gh", "1G — ¢4,50", "1GB.....4.50", "1GB\t4.5"],
    ["*1GB* ➡️ _GH¢ 4.50p_", "1. 1GB -4.50", "1) 1GB for 4.5 cedis", "1️⃣ 1GB 👉 4.50✅", "• 1GB: ~5.00~ 4.50"],
    [
      "GHS 4.50 - 1GB",
      "4.5 cedis for 1 gig",
      "1GB - 4.50 (30 days)",
      "1GB,4.5",
      "1GB;4,50",
      "1GB Ghc.4.50",
      "1GB4.50",
    ],
    [
      "１ＧＢ ４．５０",
      "1GB\u00a0–\u200e 4.50.",
      "[05/03, 10:15] Kofi: 1GB 4.50",
      "1GB at 4.50 only",
      "1GB...GHS4.5",
      "MTN...1GB costs 4.5",
    ],
  ].flat();
  expect(lines.map((line) => [line, summary(`MTN\n${line}`)])).toEqual(
    lines.map((line) => [line, "MTN 1GB c450"]),
  );
});

test.each([
  [
    "🔥*MTN DATA*🔥\n1,5GB 7\n500mb 80p\n\nVodafone:\n100GB 1,200",
    "MTN 1.5GB c700; MTN 500MB c80; Telecel 100GB c120000",
  ],
  [
    "AT iShare\n1gb=4.5,2gb=9\nAFA registration - 15",
    "AirtelTigo 1GB c450; AirtelTigo 2GB c900; AFA Registration AFA Registration c1500",
  ],
  ["MTN\nBuy at low prices, dear agents!\nPay to Telecel Cash 0201234567\n1GB 5", "MTN 1GB c500"],
  [
    "AGENT PRICES\nMTN\n1GB 4\nTelecel\n5GB 20\nCustomers\nMTN\n1GB 5",
    "MTN 1GB a400; Telecel 5GB a2000; MTN 1GB c500",
  ],
  ["MTN\n1GB 5\nSuper agents\n1GB 4.2", "MTN 1GB c500; MTN 1GB s420"],
  ["MTN 1GB: customer 5, agent 4.5, cost 4", "MTN 1GB c500 a450 k400"],
  [
    "Size Cost Super Agent Agent\nMTN\n1GB 4 4.2 4.5\nTelecel\n5GB 18 19 20",
    "MTN 1GB a450 s420 k400; Telecel 5GB a2000 s1900 k1800",
  ],
  ["MTN\n1GB Weekly - 3\n1GB (30 days) - 5", "MTN 1GB Weekly c300; MTN 1GB 30 days c500"],
  [
    "network,offer,cost,priceSAg,priceAgent,priceCustomer\nMTN,1GB,4,4.20E+00,4.5,5",
    "MTN 1GB c500 a450 s420 k400",
  ],
  [
    "Prices;;\n\nNetwork;Size (GB);Agent (GH₵)\nAT;1,5;6,5\n;2;8\n;3;-\nTotal;;14,5",
    "AirtelTigo 1.5GB a650; AirtelTigo 2GB a800",
  ],
  [
    "Bundle\tMTN\tTelecel\n1GB\t5\t\n5GB\t25\t23.099999999999998",
    "MTN 1GB c500; MTN 5GB c2500; Telecel 5GB c2310",
  ],
  ["| MTN | Price |\n|---|---|\n| 1GB | **5** |", "MTN 1GB c500"],
  ["Data,Retail,Profit\nMTN,,\n1 gb,5,1\nTelecel,,\n5gb,23,4", "MTN 1GB c500; Telecel 5GB c2300"],
  ["MTN\n6GB.27\n7GB 1yr 30", "MTN 6GB c2700; MTN 7GB 1yr c3000"],
  ["MTN AGENT PACKAGE THIS WEEK\n1GB 4.2\n🔥 SUPER AGENTS PROMO 🔥\n2GB 8", "MTN 1GB a420; MTN 2GB s800"],
  [
    "MTNUP2U\n1GB 5\nTELECELL\n5GB 22\nA.T\n2GB 8\nT-CEL\n10GB 40\nNEW AT PRICES\n3GB 12",
    "MTN 1GB c500; Telecel 5GB c2200; AirtelTigo 2GB c800; Telecel 10GB c4000; AirtelTigo 3GB c1200",
  ],
  ["MTN\n1GB 5\nTelecel (pay before delivery)\n10GB 40", "MTN 1GB c500; Telecel 10GB c4000"],
  ["Good morning family, here are this week's MTN prices\n1GB 5", "MTN 1GB c500"],
  ["Network,Size,Level,Price\nMTN,1GB,Agent,4.5\nMTN,1GB,Customer,5", "MTN 1GB a450; MTN 1GB c500"],
  ["Size\tAgent\t\n\tMTN\tTelecel\n5GB\t22\t21", "MTN 5GB a2200; Telecel 5GB a2100"],
])("reads %j", (list, expected) => expect(summary(list)).toBe(expected));

test.each([
  ["1GB 5", /which network/],
  ["MTN & Telecel\n1GB 5", /which network/],
  ["MTN\n1GB 5\nGlo\n2GB 9", /line 4: .*which network/],
  ["MTN agent prices\n1GB 4\nTelecel\n5GB 20", /line 4: .*whose price/],
  ["Dealer prices\nMTN\n1GB 4", /whose price/],
  ["MTN\n1GB 5 4.5", /2 amounts/],
  ["MTN\n1GB 5 (agents 4.5)", /2 amounts/],
  ["MTN\n1GB,5,4", /row of names/],
  ["MTN\n1GB 4.5O", /not a price/],
  ["MTN\n1GB 4.505", /two decimals/],
  ["MTN\n1GB 0", /more than zero/],
  ["MTN\n1GB - 10GB 4.50", /1GB has no price/],
  ["MTN\n10GB @ 4.20 per GB", /Weekly prices/],
  ["MTN\n1 - 4.50", /its unit/],
  ["MTN\n1GB 5 out of stock", /switch it off/],
  ["Network,Size,Price\nMTN,1GB,4,50", /more cells/],
  ["Network,Size,Price\nGlo,1GB,4", /"Glo" is not/],
  ["Network,Size,Price\nMTN,1GB,-4", /more than zero/],
  ["Network,Size,Price\nMTN,1GB,#REF!", /not a price/],
  ["Network,Size,Agent,Reseller\nMTN,1GB,4,5", /Two columns/],
  ["Size,MTN,Size,Telecel\n1GB,4.5,5GB,22", /^line 1: Two tables/],
  ["MTN\t\t\tTelecel\t\nSize\tPrice\t\tSize\tPrice\n1GB\t4.5\t\t5GB\t22", /^line 2: Two tables/],
  ["\tMTN\t\tTelecel\t\nSize\tCustomer\tAgent\tCustomer\tAgent\n1GB\t5\t4.5\t6\t5.5", /two rows/],
  ["Telecel\n10GB 40\nNB: not for MTN SIMs\n20GB 78", /line 4: .*which network/],
  ["MTN for agents today\n1GB 4", /whose price/],
  ["MTN\nWholesale prices this week\n1GB 4", /whose price/],
  ["MTN\n3GB 13 dealers", /whose price/],
  ["MTN\nVIP 4GB 16", /whose price/],
  ["Network,Size,Level,Price\nMTN,1GB,Dealer,4.5", /whose price/],
  ["MTN\n1-5GB 4.5", /range/],
  ["MTN\n1/2GB 3", /fraction/],
  ["MTN\n1GB $0.40", /in cedis/],
  ["MTN\n3GB 5% off", /percentage/],
  ["Network,Size,Price per GB\nMTN,10GB,4.2", /Weekly prices/],
  ["MTN\nSize,Price (pesewas)\n1GB,450", /in cedis/],
])("does not guess at %j", (list, message) => expect(summary(list)).toMatch(message));

test("a line or column that gave nothing is listed", () => {
  const { skipped } = read("MTN\nCall 0241234567\n~2GB 9~\nSize,Price,Dealer\n1GB,5,4");
  expect(skipped.map(({ line }) => line)).toEqual([2, 3, 4]);
  expect(skipped[2].message).toContain("Dealer");
});

test("a file gives the prices that it shows", async () => {
  const sheets = [
    { name: "MTN", rows: [["Size", "Agent"], ["1GB", 4.5], hidden("2GB", 9), [struck("3GB"), 13]] },
    { name: "Telecel", rows: [["5GB", 23]] },
  ];
  const book = succeeded(await textOfFile(workbookOf(sheets, { styles: strikeStyles })));
  expect([summary(book.text), book.leftOut]).toEqual([
    "MTN 1GB a450; Telecel 5GB c2300",
    ["1 hidden row was left out."],
  ]);
  const csv = Buffer.from('\ufeffNetwork\tSize\t"Agent\nPrice"\r\nMTN\t1GB\tGH₵ 4.50', "utf16le");
  expect(summary(succeeded(await textOfFile(csv)).text)).toBe("MTN 1GB a450");
  expect(await textOfFile(Buffer.from("%PDF-1.7"))).toMatchObject({ field: "file" });
  expect(await textOfFile(Buffer.from("1GB 5\n".repeat(2001)))).toMatchObject({ code: "too_large" });
});
