import { createHash } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { hidden, merged, workbookOf } from "#tests/workbooks";
import type { doors } from "./doors";

/** A kind of input that can be made at any size. */
export interface Shape {
  group: string;
  name: string;
  door: keyof typeof doors;
  /** A size that must be refused. */
  tooMany: number;
  make(size: number): Uint8Array;
  /** The bytes that its cells would take as CSV, where that is more than its XML. */
  shown?(size: number): number;
}

const mb = 1024 * 1024;
const each = <T>(count: number, item: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => item(n));
const phone = (n: number): string => `0${240_000_000 + n}`;
const noise = (n: number, length: number): string =>
  createHash("sha256").update(`${n}`).digest("hex").slice(0, length);

export const plainList = Buffer.from(each(2000, (n) => `${phone(n)} ${(n % 5) + 1}GB\n`).join(""));

/** `start`, then `token` over and over, then `end`. */
function flood(group: string, door: Shape["door"], limitBytes: number) {
  return ([start, token, end = ""]: string[]): Shape => ({
    group,
    name: `${JSON.stringify(start.slice(-14) + token.slice(0, 30))}${token.length > 30 ? "…" : ""}`,
    door,
    tooMany: Math.ceil(limitBytes / Buffer.byteLength(token)) + 1,
    make: (size) => Buffer.from(start + token.repeat(size) + end),
  });
}

const words = ["1 ", "5gb ", "0240000011 ", "1", "ﷺ", "\u0301", "👍", "[", "mtn ", "1,", "1-"];
const shortLines = ["\n", "a\n", "5\n", "mtn\n", "5gb\n", "0240000011\n"];
const longLines = words.map((word) => `${word.repeat(450 / word.length)}\n`);
const texts = ["1 ", "0240000011 ", "ﷺ", "1,", ...shortLines, ...longLines].map((token) => ["", token]);
const chats = [
  ...["a\n", "5gb\n", "0240000011\n", "sorry 2gb\n"].map((said) => ["", `[05/03, 10:15] Kofi: ${said}`]),
  ["[05/03, 10:15] Kofi: ", "a\n"],
  ["", `${"a-".repeat(20)}1${"-a".repeat(10)}:\n`],
];
const tables = [
  ...[
    ",",
    ",\n",
    '",\n',
    '"a"a,\n',
    "a,a\n",
    '""',
    "1,",
    `${"1,".repeat(24)}1\n`,
    `${",".repeat(200)}\n`,
  ].map((token) => ["Phone,GB\n", token]),
  ["", "Phone,", "\n0240000011,5"],
  ["Phone,GB\n", `0240000011,5${",1".repeat(200)}\n`],
  ['"', "a\n", '"'],
  ["", "\t;,|"],
];
const reports = [
  ...words,
  "\n",
  "a\n",
  "failed ",
  "not ",
  "ok\n",
  "0240000011 failed, ",
  "all done except ",
].map((token) => ["", token]);
const row = '{"network":"MTN","offer":"1GB","receiver":"0240000011"}';
const bodies = [
  ...["{},", "0,", "[],", `${row},`, `[${"{},".repeat(1000)}{}],`].map((token) => [
    '{"rows":[',
    token,
    "{}]}",
  ]),
  ["", "["],
  ["", '{"a":'],
  ["{", '"a":{},', '"rows":[]}'],
  ...["1", "1 ", "ﷺ", "\\n"].map((token) => [
    '{"rows":[{"network":"MTN","offer":"1GB","receiver":"',
    token,
    '"}]}',
  ]),
  ...["1", "1 ", "ﷺ"].map((token) => ['{"rows":[{"network":"MTN","receiver":"","offer":"', token, '"}]}']),
];
const forms = [
  ["", "a&"],
  ["list=", "1"],
  ["key=", "1"],
  ["intent=check&rows=[", "[],", "[]]"],
  ["intent=check&rows=[", "[0,0,0,0,0,0],", "[]]"],
];
const part = '--x\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\n\r\n';

const shared = (n: number) => ({ attributes: 't="s"', xml: `<v>${n}</v>` });

function book(
  name: string,
  tooMany: number,
  source: (size: number) => Parameters<typeof workbookOf>,
  shown?: Shape["shown"],
): Shape {
  return {
    group: "Workbooks",
    name,
    door: "list",
    tooMany,
    make: (size) => workbookOf(...source(size)),
    shown,
  };
}

/** One piece of XML over and over, to 24 MB. */
function inPart(part: "before" | "after" | "strings" | "styles", piece: string): Shape {
  return book(`${piece.slice(0, 60)} over and over`, Math.ceil((24 * mb) / piece.length), (size) => {
    const filled = { [part]: piece.repeat(size) };
    return [[{ rows: [[phone(0), 5]], ...filled }], filled];
  });
}

const workbooks: Shape[] = [
  book("rows of orders", 30_000, (size) => [[{ rows: each(size, (n) => [phone(n), 5]) }]]),
  book("hidden rows", 100_000, (size) => [[{ rows: each(size, () => hidden(1, 2, 3, 4, 5, 6, 7)) }]]),
  book("rows of seven words", 80_000, (size) => [[{ rows: each(size, () => each(7, () => "ɛ")) }]]),
  book("2,000 orders with many columns", 400, (size) => [
    [{ rows: each(2000, (n) => [phone(n), 5, ...each(size, () => 1)]) }],
  ]),
  book(
    "a diagonal of cells",
    3000,
    (size) => [[{ rows: each(size, (n) => [...each(n, () => null), 1]) }]],
    (size) => size * size,
  ),
  book("a text of its own in each cell", 30_000, (size) => [
    [{ rows: each(size, (n) => each(10, (column) => shared(n * 10 + column))) }],
    { strings: each(size * 10, (n) => `<si><t>ɛɛɛɛɛɛɛ${n}</t></si>`).join("") },
  ]),
  book(
    "one long text in many cells",
    20_000,
    (size) => [[{ rows: each(size, () => [shared(0)]) }], { strings: `<si><t>${"1 ".repeat(200)}</t></si>` }],
    (size) => size * 400,
  ),
  book(
    "one long text merged down",
    20_000,
    (size) => [
      [{ rows: each(size, (n) => [n ? null : "1 ".repeat(200), "a"]), after: merged(`A1:A${size}`) }],
    ],
    (size) => size * 400,
  ),
  book("merges over one another", 500_000, (size) => [
    [{ rows: each(100, () => ["a", "b"]), after: '<mergeCell ref="A1:XFD1048576"/>'.repeat(size) }],
  ]),
  book("a format for each cell", 80_000, (size) => [
    [
      {
        rows: each(Math.ceil(size / 10), (n) =>
          each(10, (column) => ({ attributes: `s="${n * 10 + column}"`, xml: "<v>1</v>" })),
        ),
      },
    ],
    {
      styles: `<numFmts>${each(size, (n) => `<numFmt numFmtId="${n}" formatCode="${"#".repeat(250)}"/>`).join("")}</numFmts><cellXfs>${each(size, (n) => `<xf numFmtId="${n}"/>`).join("")}</cellXfs>`,
    },
  ]),
  book("one long blank in many cells", 600_000, (size) => [
    [{ rows: [each(size, () => shared(0))] }],
    { strings: `<si><t>${" ".repeat(200_000)}</t></si>` },
  ]),
  book("a long sheet name on each row", mb, (size) => [
    [{ name: "ɛ".repeat(size), rows: each(2000, (n) => [phone(n), 5]) }, {}],
  ]),
  book("the most hidden cells beside the most text", 200_000, (size) => [
    [{ rows: each(19_000, () => hidden(1, 2, 3, 4, 5, 6, 7)) }],
    { strings: each(size, (n) => `<si><t>ɛ${"a".repeat(14)}${n}</t></si>`.padEnd(64)).join("") },
  ]),
  book("many sheets", 2000, (size) => [each(size, (n) => ({ rows: [[phone(n), 5]] }))]),
  book("deep XML", 3_000_000, (size) => [[{ before: "<a>".repeat(size) + "</a>".repeat(size) }]]),
  book("one tag with many attributes", 2_000_000, (size) => [
    [{ before: `<row ${each(size, (n) => `a${n % 99_999}="1"`).join(" ")}/>` }],
  ]),
  book("a zip bomb of spaces", 200 * mb, (size) => [[{ before: " ".repeat(size) }]]),
  ...[
    "<a/>",
    "<c/>",
    '<row ht="0"/>',
    '<col min="1" max="16384" hidden="1"/>',
    `<v>${"&amp;".repeat(1000)}</v>`,
  ].map((piece) => inPart("before", piece)),
  inPart("after", '<mergeCell ref="A1:B1"/>'),
  ...[
    "<si/>",
    `<si><t>ɛ${"a".repeat(40)}</t></si>`,
    `<si><t>ɛ${"a".repeat(30_000)}</t></si>`,
    "<r><t>ab</t></r>",
  ].map((piece) => inPart("strings", piece)),
  inPart("styles", "<cellXfs><xf/></cellXfs>"),
  {
    group: "Workbooks",
    name: "many parts",
    door: "list",
    tooMany: 20_000,
    make: (size) =>
      zipSync({
        ...unzipSync(workbookOf([{}])),
        ...Object.fromEntries(each(size, (n) => [`${n}.xml`, Uint8Array.of()])),
      }),
  },
];

export const shapes: Shape[] = [
  ...[...texts, ...chats].map(flood("Text", "list", mb)),
  ...tables.map(flood("CSV", "list", mb)),
  ...workbooks,
  ...reports.map(flood("Suppliers' reports", "report", mb)),
  ...bodies.map(flood("JSON and forms", "json", 2 * mb)),
  ...forms.map(flood("JSON and forms", "form", 2 * mb)),
  flood("JSON and forms", "multipart", 2 * mb)(["", part, "--x--"]),
];

const titles = ["Phone", "GB", ...each(23, (n) => `Note ${n}`)];
const wideRow = (n: number) => [
  phone(n),
  5,
  ...each(23, (column) => [`Accra ${column}`, 100 + n, `ref-${noise(n * 23 + column, 10)}`][column % 3]),
];
const wideSheet = [titles, ...each(2000, wideRow)];

/** Lists of 2,000 orders as large as real ones come. The limits must let each through. */
export const realLists: Record<string, () => Uint8Array> = {
  "a CSV of 25 columns": () => Buffer.from(wideSheet.join("\r\n")),
  "a chat with a reply to each order": () =>
    Buffer.from(
      each(
        2000,
        (n) =>
          `[05/03, 10:15] Kofi ${n % 40}: please send 5gb to ${phone(n)}\n[05/03, 10:16] Agent: okay, thank you\n`,
      ).join(""),
    ),
  "a workbook of 25 columns, with a coloured column, 5,000 styles and a hidden copy": () =>
    workbookOf(
      [
        { rows: [...wideSheet, ...each(63_535, () => [null, { attributes: 's="1"', xml: "" }])] },
        { rows: [["Notes"]] },
        { state: "hidden", rows: each(2000, (n) => [phone(n), 5]) },
      ],
      {
        styles: `<cellXfs>${'<xf numFmtId="0" fontId="0" fillId="2" borderId="0"/>'.repeat(5000)}</cellXfs>`,
      },
    ),
};
