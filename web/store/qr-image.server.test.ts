import { inflateSync } from "node:zlib";
import { encode } from "uqr";
import { expect, test } from "vitest";
import { qrImage } from "./qr-image.server";

test("the picture's pixels are the code's modules, dark on white", () => {
  const url = "https://shop.test/s/ama-data";
  const png = Buffer.from(qrImage(url).split(",")[1], "base64");
  const side = png.readUInt32BE(16);
  const rows = inflateSync(png.subarray(png.indexOf("IDAT") + 4));
  const isDark = (x: number, y: number): boolean =>
    (rows[y * (side / 8 + 1) + 1 + (x >> 3)] & (0x80 >> (x & 7))) === 0;
  const { size, data } = encode(url, { ecc: "M", border: 4 });
  const middle = (place: number): number => ((place + 0.5) * side) / size;
  expect(data.map((row, y) => row.map((_, x) => isDark(middle(x), middle(y))))).toEqual(data);
});
