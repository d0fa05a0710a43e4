import { expect, test } from "vitest";
import { workbookOf } from "#tests/workbooks";
import { decodeText } from "./decode-text";

const latin = "Amá,0240000011,5\r\nZoë,0550000012,GH¢ 2";
const any = `${latin} ₵ Kɔfi 👍`;

test.each([
  ["UTF-8", Buffer.from(any), any],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${any}`), any],
  ["UTF-16 with a mark", Buffer.from(`\ufeff${any}`, "utf16le"), any],
  ["UTF-16 with a mark, big end first", Buffer.from(`\ufeff${any}`, "utf16le").swap16(), any],
  ["UTF-16", Buffer.from(latin, "utf16le"), latin],
  ["UTF-16, big end first", Buffer.from(latin, "utf16le").swap16(), latin],
  ["Windows-1252", Buffer.from(`${latin}\xa0Ama\x92s \x96 \x80`, "latin1"), `${latin}\u00a0Ama’s – €`],
  [
    "text that starts like a picture",
    Buffer.from("BM Ventures,0240000011,5\x1a"),
    "BM Ventures,0240000011,5\x1a",
  ],
  ["nothing", Buffer.of(), ""],
])("%s is read", (_name, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});

test.each([
  ["an old .xls", Buffer.from("d0cf11e0a1b11ae1".padEnd(48, "0"), "hex")],
  ["a PNG", Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000", "hex")],
  ["packed data", workbookOf([{ rows: [[1]] }]).subarray(50)],
])("%s is not text", (_name, bytes) => {
  expect(decodeText(bytes)).toBeUndefined();
});
