import { describe, expect, test } from "vitest";
import { catalog, inBrief } from "#tests/order-lists";
import { succeeded } from "#tests/results";
import { splitMessage, TELEGRAM_APPS } from "../../../../sandbox/services/telegram-split";
import { readPaste } from "./read-paste";

const read = async (parts: string[]) => succeeded(await readPaste(parts, { network: null, catalog })).rows;
const numberOf = (index: number): string => `024${1_000_000 + index}`;
const sizeOf = (index: number): number => [10, 15, 5, 50, 20][index % 5];

/** `end` as the end of a part of this length, after a heading and one order. */
function partEndingIn(end: string, length = 4096): string {
  const start = "Telecel\n0240000001 5GB\n";
  return `${start}${"-".repeat(length - start.length - end.length - 1)}\n${end}`;
}

test.each([
  ["0240000002 1", "0GB", 4096, ["0240000002 Telecel 10GB"]],
  ["0240000002 1", "5GB", 4096, ["0240000002 Telecel 15GB"]],
  ["0240000002 10G", "B", 4096, ["0240000002 Telecel 10GB"]],
  ["02400", "00002 5GB", 4096, ["0240000002 Telecel 5GB"]],
  ["024 000", "0002 5GB", 4095, ["0240000002 Telecel 5GB"]],
  ["0240000002", "5GB", 4095, ["0240000002 Telecel 5GB"]],
  ["Airtel", "Tigo\n0240000002 5GB", 4096, ["0240000002 AirtelTigo 5GB"]],
  ["M", "TN\n0200000002 5GB", 4096, ["0200000002 MTN 5GB"]],
  ["2.", "0240000002 5GB", 4090, ["0240000002 Telecel 5GB"]],
  ["0240000002 5", "0240000003 10", 4090, ["0240000002 Telecel 5GB", "0240000003 Telecel 10GB"]],
  ["0240000002 5GB", "MTN\n0200000003 5GB", 3000, ["0240000002 Telecel 5GB", "0200000003 MTN 5GB"]],
  ["MTN\n0240000002 0.", "5GB", 4090, ["0240000002 MTN 500MB"]],
  // 5GB or 50GB, in a list whose other sizes have units.
  ["0240000002 5", "0", 4096, ["problem"]],
  ["0240000002 5GB do", "ne", 4096, ["problem"]],
  ["0240000002 5GB", "done", 4095, ["problem"]],
  ["0240000002 5g", "h", 4096, ["problem"]],
  ["0240000002 l", "5gb", 4096, ["problem"]],
  ["I paid", "50 to 0240000099", 4095, ["problem"]],
  // MTN is the end of the line above, or else the heading of the line below.
  ["0240000002 5GB", "MTN\n0200000003 5GB", 4095, ["problem", "problem"]],
  // A number with a digit too many, or else a number and the start of another line.
  ["0240000002", "8 5GB", 4096, ["problem", "problem"]],
  ["0240000002 5GB x", "2", 4096, ["problem"]],
  // Struck through, though each side alone is laid out as its neighbours are.
  [
    "Yaw\n0240000002 5GB ~",
    "0240000003 5GB~\n0240000004 5GB",
    4096,
    ["problem", "problem", "0240000004 Telecel 5GB"],
  ],
  // Read as one line, this would be an order.
  ["0240000002", "- someone asked what 50gb costs", 4096, ["problem"]],
  // No app cuts here, but marks for bold that were dropped would make the part look shorter.
  ["0240000002 1", "5GB", 4000, ["problem"]],
])("%j and %j, cut at %i, are read rightly or asked about", async (end, start, length, expected) => {
  expect(inBrief(await read([partEndingIn(end, length), start]))).toEqual([
    "0240000001 Telecel 5GB",
    ...expected,
  ]);
});

test.each([
  ["0240000002\t5", "Telecel\t\tRefunded", "problem"],
  ["0240000002\t5\tTelecel", "Ama\t", "0240000002 Telecel 5GB"],
  ["0240000002", "5\tTelecel\tAma\t", "0240000002 Telecel 5GB"],
])(
  "a spreadsheet's row that is cut between the cells %j and %j keeps its columns",
  async (end, start, row) => {
    const [header, sound] = ["Phone\tSize\tNetwork\tName\tStatus", "\t5\tMTN\tAma\t"];
    const tail = `\n0240000001${sound}\n${end}`;
    const first = `${header}\n`.padEnd(4095 - tail.length, "-") + tail;
    expect(inBrief(await read([first, `${start}\n0240000003${sound.trimEnd()}`]))).toEqual([
      "0240000001 MTN 5GB",
      row,
      "0240000003 MTN 5GB",
    ]);
  },
);

test.each(["", "On hold"])(
  "a row with the status %j that lost its empty first cell at a cut is not dropped",
  async (status) => {
    const tail = "\nMTN\t0240000001\t5\tOn hold";
    const first = "Network\tPhone\tSize\tStatus\n".padEnd(4096 - tail.length, "-") + tail;
    const rows = await read([first, `0240000002\t2\t${status}\nMTN\t0240000003\t5`]);
    expect(rows.map(({ receiver }) => receiver).sort()).toEqual(["0240000001", "0240000002", "0240000003"]);
  },
);

test("the last line of a part that ends at the limit is asked about until the rest comes", async () => {
  const rows = await read([partEndingIn("0240000002 5")]);
  expect(inBrief(rows)).toEqual(["0240000001 Telecel 5GB", "problem"]);
  expect(rows[1].problem).toContain("cut this line short");
  expect(inBrief(await read([partEndingIn("0240000002 5", 4000)]))).not.toContain("problem");
});

test("a paste of more than 100 parts is refused unread", async () => {
  const refusal = await readPaste(Array(101).fill("1 ".repeat(2048)), { network: null, catalog });
  expect(refusal).toMatchObject({ code: "too_large", message: expect.stringContaining("100 messages") });
});

const styles: Record<string, (index: number) => string> = {
  plain: (index) => `${numberOf(index)} ${sizeOf(index)}GB\n`,
  "with no units": (index) => `${numberOf(index)} ${sizeOf(index)}\n`,
  "size first": (index) => `${sizeOf(index)} gb - ${numberOf(index).replace(/(...)(...)/, "$1 $2 ")}\n`,
  numbered: (index) => `${index + 1}. ${numberOf(index)} ${sizeOf(index)}GB\n`,
  "with networks": (index) => `${numberOf(index)} ${sizeOf(index)}GB ${index % 2 ? "MTN" : "Telecel"}\n`,
  "in halves": (index) => `${numberOf(index)}\n${sizeOf(index)}GB\n\n`,
  "in halves, size first": (index) => `${sizeOf(index)}GB\n${numberOf(index)}\n`,
  "from a chat": (index) =>
    `[05/03, 10:15] ${index % 2 ? "Kofi" : "Ama"}: ${numberOf(index)} ${sizeOf(index)}gb\n`,
};

describe.each(TELEGRAM_APPS)("a list that %s cuts at each place in a line", (app) => {
  test.each(Object.keys(styles))(
    "%s: no ready row is wrong, and at most two are asked about",
    async (style) => {
      const count = 40;
      const lines = Array.from({ length: count }, (_, index) => styles[style](index));
      const body = lines.join("").trim();
      const heading = style === "from a chat" ? "" : "Telecel\n";
      const whole = inBrief(await read([heading + body]));
      expect(whole.filter((row) => row !== "problem")).toHaveLength(count);

      for (let shift = 0; shift <= 2 * lines[20].length; shift++) {
        const parts = splitMessage(
          `${"-".repeat(4096 - Math.floor(body.length / 2) + shift)}\n${heading}${body}`,
          app,
        );
        const rows = inBrief(await read(parts));
        const ready = rows.filter((row) => row !== "problem");
        const where = JSON.stringify([parts[0].slice(-40), parts[1].slice(0, 40)]);
        expect(ready, where).toEqual(whole.filter((row) => ready.includes(row)));
        expect(ready.length, where).toBeGreaterThanOrEqual(count - 2);
        expect(rows.length, where).toBeGreaterThanOrEqual(count);
      }
    },
  );
});
