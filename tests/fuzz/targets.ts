import assert from "node:assert/strict";
import writeXlsxFile from "write-excel-file/universal";
import { decodeText, listLimits, readWorkbook } from "#domain/kernel/spreadsheets";
import { readOrderList } from "#domain/selling/order-lists";
import { messyLists } from "#tests/messy-lists";
import { catalog } from "#tests/order-lists";
import { maxAmountPesewas, parseSignedCedis, plainCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import { readMessage } from "../../worker/providers/momo/read-message";
import { type Draw, mutateBytes, mutateText, mutateWorkbook, pick } from "./mutate";

export type Input = string | Uint8Array;

export interface Target {
  make(draw: Draw): Input;
  /** Throws if the reader does, or if it gives what was not in the input. True when it read something. */
  check(input: Input): boolean | Promise<boolean>;
}

const lists = messyLists.map(([list]) => list);
const tables = lists.filter((list) => /^[a-z/ ]+[,;].*\n/i.test(list));
const workbooks = await Promise.all(
  tables.map(async (table) => {
    const cell = (text: string): string | number => (/^\d+$/.test(text) ? Number(text) : text);
    const blob = await writeXlsxFile(table.split("\n").map((row) => row.split(",").map(cell))).toBlob();
    return new Uint8Array(await blob.arrayBuffer());
  }),
);
const messages = [
  "Payment received for GHS 1,050.00 from AMA TEST (233200000001) Current Balance: GHS 1,150.38 . Available Balance: GHS 1,150.38. Reference: K7Q2. Transaction ID: 80000000001. TRANSACTION FEE: 0.00",
  "0000010000000007 Confirmed. You have received GHS68.95 from AMA TEST on 2026-03-05 at 08:47:14. Your Telecel Cash balance is GHS1001.02. Ref: K7Q2",
  "Cash Out made for GHS50.00 to TEST VENTURES. Current Balance: GHS24.20 Financial Transaction Id: 80000000012. Fee charged: GHS0.50.",
];
const phones = ["0240000011", "+233 (0)55 123 4567", "00233-20-987-6543", "271234567"];
const amounts = ["50", "70.50", "GH₵ 1,234.56", "-0.07", "100,000.00", "19.99 cedis"];

export const targets: Record<string, Target> = {
  text: { make: (draw) => mutateText(draw, `${pick(draw, lists)}\n${pick(draw, lists)}`), check: checkList },
  csv: {
    make: (draw) =>
      mutateBytes(
        draw,
        Buffer.from(mutateText(draw, pick(draw, tables)), pick(draw, ["utf8", "utf16le", "latin1"])),
      ),
    check: checkList,
  },
  xlsx: {
    make: (draw) => (draw(4) === 0 ? mutateBytes : mutateWorkbook)(draw, pick(draw, workbooks)),
    check: checkList,
  },
  message: { make: (draw) => mutateText(draw, pick(draw, messages)), check: checkMessage },
  phone: { make: (draw) => mutateText(draw, pick(draw, phones)), check: checkPhone },
  amount: { make: (draw) => mutateText(draw, pick(draw, amounts)), check: checkAmount },
};

async function checkList(input: Input): Promise<boolean> {
  const rows = await readOrderList(input, { network: "MTN", catalog });
  const orders = rows.ok ? rows.value.rows.filter(({ problem }) => !problem) : [];
  if (orders.length === 0) return false;
  const text = plain(await textOf(input)).replaceAll("🔟", "10");
  const exponents = (text.match(/\d[.,]?\d{0,14}e[+-]?\d+/gi) ?? []).map((one) =>
    Number(one.replace(",", ".")),
  );
  const digits = `${digitsOf(text)} ${exponents.join(" ")}`;
  for (const { receiver, offer } of orders) {
    assert.match(receiver ?? "", /^0[25]\d{8}$/);
    assert(digits.includes(receiver?.slice(1) ?? "?"), `${receiver} is not in the list`);
    const size = Number.parseInt(offer ?? "", 10);
    const spellings = offer?.endsWith("MB") ? [size, size / 100] : [size, size * 1024];
    assert(
      spellings.some((one) => digits.includes(String(one))),
      `${offer} is not in the list`,
    );
  }
  return true;
}

async function textOf(input: Input): Promise<string> {
  if (typeof input === "string") return input;
  const sheets = await readWorkbook(input, listLimits);
  const cells = sheets.ok ? sheets.value.sheets.flatMap(({ rows }) => rows.flatMap((row) => row.cells)) : [];
  return cells.length > 0 ? cells.join("\t") : (decodeText(input) ?? "");
}

function checkMessage(input: Input): boolean {
  const text = plain(String(input));
  const { kind, amountPesewas, balancePesewas, transactionId, payerPhone } = readMessage(String(input));
  const figures = (
    text.match(/(?<=(?:GH.|₵)\s*)\d[\d,]*(?:\.\d+)?|\d[\d,]*(?:\.\d+)?(?=\s*(?:GH|₵))/gi) ?? []
  ).map((one) => Math.round(Number(one.replaceAll(",", "")) * 100));
  for (const pesewas of [amountPesewas, balancePesewas]) {
    assert(pesewas === null || figures.includes(pesewas), `${pesewas} pesewas is not in the message`);
  }
  assert(text.includes(transactionId ?? ""), `${transactionId} is not in the message`);
  assert(text.includes(payerPhone?.slice(1) ?? ""), `${payerPhone} is not in the message`);
  return kind !== "other";
}

function checkPhone(input: Input): boolean {
  const phone = parsePhone(String(input));
  if (!phone.ok) return false;
  assert.match(phone.value, /^0[25]\d{8}$/);
  assert.match(digitsOf(plain(String(input))), new RegExp(`^(?:(?:00)?233)?0?${phone.value.slice(1)}$`));
  return true;
}

function checkAmount(input: Input): boolean {
  const amount = parseSignedCedis(String(input));
  if (!amount.ok) return false;
  assert(Number.isInteger(amount.value) && Math.abs(amount.value) <= maxAmountPesewas);
  const typed = Number(plain(String(input)).replace(/[^\d.-]/g, ""));
  assert(Number(plainCedis(amount.value)) === typed, `${amount.value} pesewas is not ${typed}`);
  return true;
}

/** Without what a person does not see. */
function plain(text: string): string {
  return text.replace(/[^\P{Cc}\s]|[\p{Cf}\p{Cs}]/gu, "").normalize("NFKC");
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}
