import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { succeeded } from "#tests/results";
import { cellsOf, hidden, merged, strikeStyles, struck, workbookOf } from "#tests/workbooks";
import { readWorkbook } from "./workbook";
import { listLimits } from "./workbook-limits";

/** Each row as `line: cell|cell`, with `~` after one that is struck. */
async function seen(...source: Parameters<typeof workbookOf>) {
  const { sheets, leftOut } = succeeded(await readWorkbook(workbookOf(...source), listLimits));
  const rows = sheets.flatMap((sheet) =>
    sheet.rows.map(({ line, cells, isStruck }) => `${line}: ${cells.join("|")}${isStruck ? "~" : ""}`),
  );
  return { rows, leftOut };
}

test("filtered rows and rows of no height are left out, and those that hold something are counted", async () => {
  const rows = [
    ["Phone", "GB"],
    hidden("0240000021", 10),
    { attributes: 'ht="0" customHeight="1"', cells: ["0550000022", 20] },
    hidden(" "),
    { attributes: 'hidden="false" ht="12.8"', cells: ["0540000023", 1] },
  ];
  expect(await seen([{ rows }])).toEqual({
    rows: ["1: Phone|GB", "5: 0540000023|1"],
    leftOut: ["2 hidden rows were left out."],
  });
});

test("hidden columns and columns of no width are left out", async () => {
  const before = `<cols><col min="2" max="2" hidden="true"/><col min="3" max="3" width="0"/>
    <col min="4" max="4" width="9"/><col min="5" max="16384" hidden="1"/></cols>`;
  const rows = [
    ["0240000011", 50, struck("old"), 5],
    [null, 20],
  ];
  expect(await seen([{ before, rows }], { styles: strikeStyles })).toEqual({
    rows: ["1: 0240000011|5"],
    leftOut: ["2 hidden columns were left out."],
  });
});

test.each(["hidden", "veryHidden"])(
  "a %s sheet is left out, and counted unless it is empty",
  async (state) => {
    const sheets = [{ state, rows: [["0550000012", 50]] }, { rows: [["0240000011", 5]] }, { state }];
    expect(await seen(sheets)).toEqual({
      rows: ["1: 0240000011|5"],
      leftOut: ["1 hidden sheet was left out."],
    });
  },
);

test("a row is struck by a cell's font or by one run of its text, but not by a struck blank", async () => {
  const runs = (first: string) => `<r><rPr><strike/></rPr><t>${first}</t></r><r><t>2GB</t></r>`;
  const rows = [
    ["Ama", struck("5GB")],
    ["Kofi", { attributes: 't="s"', xml: "<v>0</v>" }],
    ["Esi", { attributes: 't="inlineStr"', xml: `<is>${runs("5GB ")}</is>` }],
    ["Yaw", { attributes: 't="s"', xml: "<v>1</v>" }, struck(" ")],
  ];
  const strings = `<si>${runs("5GB ")}</si><si>${runs(" ")}</si>`;
  expect((await seen([{ rows }], { styles: strikeStyles, strings })).rows).toEqual([
    "1: Ama|5GB~",
    "2: Kofi|5GB 2GB~",
    "3: Esi|5GB 2GB~",
    "4: Yaw| 2GB",
  ]);
});

test("a rule that may strike rows through is mentioned, and one that only colours them is not", async () => {
  const styles = `${strikeStyles}<dxfs><dxf><font><b/></font></dxf><dxf><font><strike/></font></dxf></dxfs>`;
  const withRule = (id: number) => seen([{ rows: [[1]], after: `<cfRule dxfId="${id}"/>` }], { styles });
  expect(await withRule(0)).toEqual({ rows: ["1: 1"], leftOut: [] });
  expect((await withRule(1)).leftOut).toEqual([expect.stringContaining("Conditional formatting")]);
});

test.each([
  [
    "applies to all its rows",
    [
      ["Telecel", 1],
      [null, 2],
      [null, 3],
    ],
    ["A1:A2"],
    ["1: Telecel|1", "2: Telecel|2", "3: |3"],
  ],
  ["is not repeated across", [["Orders"], ["a", "b"]], ["A1:XFD1"], ["1: Orders|", "2: a|b"]],
  [
    "that is two rows tall is one order",
    [["0240000011", 5], [], ["x"]],
    ["A1:A2", "B1:B2"],
    ["1: 0240000011|5", "3: x|"],
  ],
  [
    "hides what its other cells hold",
    [
      ["MTN", 1],
      ["Telecel", 2],
    ],
    ["A1:A2"],
    ["1: MTN|1", "2: MTN|2"],
  ],
  [
    "meets one that starts lower",
    [["a", "b"], [null, "c"], ["d"]],
    ["A1:A2", "B2:B3"],
    ["1: a|b", "2: a|c", "3: d|c"],
  ],
  [
    "shows below its hidden top",
    [hidden("AT", 1), hidden(), [null, 3], [null, 4]],
    ["A1:A4"],
    ["3: AT|3", "4: AT|4"],
  ],
  ["alone shows below its hidden top", [hidden("AT"), [], ["x"]], ["A1:A2"], ["2: AT", "3: x"]],
  ["that is wholly hidden shows nowhere", [hidden("AT"), hidden(), ["x"]], ["A1:A2"], ["3: x"]],
  [
    "that is struck strikes all its rows",
    [
      [struck("AT"), 1],
      [null, 2],
    ],
    ["A1:A2"],
    ["1: AT|1~", "2: AT|2~"],
  ],
])("a merged cell %s", async (_name, rows, ranges, expected) => {
  expect((await seen([{ rows, after: merged(...ranges) }], { styles: strikeStyles })).rows).toEqual(expected);
});

test("a merged cell shows beside its hidden first column", async () => {
  const sheet = {
    before: '<col min="1" max="1" hidden="1"/>',
    rows: [["AT", null, 5]],
    after: merged("A1:B1"),
  };
  expect(await seen([sheet])).toEqual({ rows: ["1: AT|5"], leftOut: [] });
});

test.each([
  ["0000000000", "240000011", "0240000011"],
  ["000\\ 000\\ 0000", "240000011", "0240000011"],
  ['"+233"0', "240000011", "+233240000011"],
  ["0.00E+00", "2.33240000011E+11", "233240000011"],
  ['0"GB"', "5", "5GB"],
  ['0"GB"', "1.5", "1.5GB"],
  ["General\\ \\M\\B", "500", "500 MB"],
  ['[>=1000]0,"GB";0"MB"', "500", "500"],
  ["[$GH₵-468]#,##0.00;[Red]\\-0.00", "1234.5", "GH₵1234.5"],
  ['_("$"* #,##0_);_("$"* \\(#,##0\\)', "120.45", "120.45"],
  ['"GHS "0.00', "-5", "-5"],
  ["General", "12.100000000000001", "12.1"],
  ["dd/mm/yyyy\\ hh:mm", "46086.5", "2026-03-05"],
  ["h:mm AM/PM", "0.42708333333333331", "10:15"],
  ["dd/mm/yyyy", "240000011", "240000011"],
])("the format %s shows %s as %s", async (code, value, expected) => {
  const formatCode = code.replaceAll('"', "&quot;").replaceAll(">", "&gt;");
  const styles = `<numFmts><numFmt numFmtId="164" formatCode="${formatCode}"/></numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="164"/></cellXfs>`;
  const file = workbookOf([{ rows: [[{ xml: `<v>${value}</v>` }]] }], { styles });
  expect(await cellsOf(file)).toEqual([[expected]]);
});

test("a date is counted from the workbook's own first day", async () => {
  const parts = { styles: '<cellXfs><xf numFmtId="14"/></cellXfs>', settings: '<workbookPr date1904="1"/>' };
  expect(await cellsOf(workbookOf([{ rows: [[44624]] }], parts))).toEqual([["2026-03-05"]]);
});

test("errors, formulas, truth values and escapes read as they are shown", async () => {
  const cells = [
    { attributes: 't="e"', xml: "<f>A9</f><v>#REF!</v>" },
    { xml: "<f>2+3</f><v>5</v>" },
    { attributes: 't="str"', xml: '<f>""</f><v></v>' },
    { xml: "<f>2+3</f><v/>" },
    { attributes: 't="b"', xml: "<v>1</v>" },
    "a&amp;lt;_x000A_&#128077;<![CDATA[&amp;]]>",
  ];
  expect(await seen([{ rows: [cells] }])).toEqual({
    rows: ["1: #REF!|5|#N/A|TRUE|a&lt;\n👍&amp;"],
    leftOut: [expect.stringContaining("saved with no result")],
  });
});

test("prefixed XML with no places, stored without packing, reads the same", async () => {
  const parts = unzipSync(
    workbookOf([
      {
        rows: [
          ["0240000011", 5],
          ["0550000012", 2],
        ],
      },
    ]),
  );
  const name = "xl/worksheets/sheet1.xml";
  parts[name] = strToU8(
    strFromU8(parts[name])
      .replace(/ r="\w+"/g, "")
      .replace(/<\/?/g, "$&x:"),
  );
  expect(await cellsOf(zipSync(parts, { level: 0 }))).toEqual([
    ["0240000011", "5"],
    ["0550000012", "2"],
  ]);
});

const small = {
  ...listLimits,
  unpackedBytes: 3 * 2 ** 20,
  rows: 10,
  cells: 20,
  texts: 5,
  mergedCells: 30,
  styles: 5,
};
const times = <T>(count: number, item: T): T[] => Array.from({ length: count }, () => item);
const shared = { attributes: 't="s"', xml: "<v>0</v>" };

test.each<[string, ...Parameters<typeof workbookOf>]>([
  ["3 MB once unpacked", [{ before: "<a/>".padEnd(1024).repeat(3072) }], {}],
  ["1,000 parts", times(1000, {}), {}],
  ["100 sheets", times(101, {}), {}],
  ["10 rows", [{ rows: times(11, [1]) }], {}],
  ["20 cells", [{ rows: times(7, [1, 2, 3]) }], {}],
  ["20 cells", [{ rows: times(5, 0).map((_, n) => [...times(n, null), 1]) }], {}],
  [
    "1,000,000 characters",
    [{ rows: [times(20, shared)] }],
    { strings: `<si><t>${"x".repeat(110_000)}</t></si>` },
  ],
  ["2,000,000 characters", [{ rows: times(10, hidden("x".repeat(210_000))) }], {}],
  ["5 pieces of text", [{}], { strings: "<si/>".repeat(6) }],
  ["30 merged cells", [{ rows: times(10, [1]), after: merged(...times(3, "A1:A10")) }], {}],
  ["5 styles", [{}], { styles: "<xf/>".repeat(6) }],
  ["50 levels", [{ before: "<a>".repeat(50) }], {}],
  ["256 kB in one XML element", [{ before: " ".repeat(400_000) }], {}],
])("more than %s is refused by name", async (limit, ...source) => {
  expect(await readWorkbook(workbookOf(...source), small)).toMatchObject({
    code: "too_large",
    message: expect.stringContaining(limit),
  });
});

test("a file that is cut short, or a zip of something else, is refused whole", async () => {
  const file = workbookOf([{ rows: [[1]] }, { rows: [[2]] }]);
  const { "xl/worksheets/sheet2.xml": second, ...others } = unzipSync(file);
  const damaged = [
    file.subarray(0, file.length / 2),
    zipSync(others),
    zipSync({ ...others, "xl/worksheets/sheet2.xml": second.subarray(0, -12) }),
    zipSync({ "chat.txt": strToU8("0240000011 5GB") }),
  ];
  for (const bytes of damaged)
    expect(await readWorkbook(bytes, listLimits)).toMatchObject({ code: "invalid_input" });
});
