import { crc32, deflateSync } from "node:zlib";
import { encode } from "uqr";

/** One module is this many bytes of a one-bit row, and so 24 pixels wide: about 1,000 in all, which prints sharply. */
const BYTES_PER_MODULE = 3;
const PNG_SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

/** A QR code as the data URL of a PNG, since a phone's gallery and WhatsApp do not take an SVG. */
export function qrImage(text: string): string {
  // Level M still scans from a poster that is a little worn. Scanners need the border of four modules.
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const scale = BYTES_PER_MODULE * 8;
  const rows = data.flatMap((modules) => {
    const pixels = modules.flatMap((isDark) => Array<number>(BYTES_PER_MODULE).fill(isDark ? 0x00 : 0xff));
    // Each row starts with its filter, which is none.
    return Array<Buffer>(scale).fill(Buffer.from([0, ...pixels]));
  });
  const side = uint32(size * scale);
  // After the width and the height: one bit a pixel, grey, and the usual compression, filtering and order.
  const header = Buffer.concat([side, side, Buffer.from([1, 0, 0, 0, 0])]);
  const chunks = [
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ];
  return `data:image/png;base64,${Buffer.concat([PNG_SIGNATURE, ...chunks]).toString("base64")}`;
}

function chunk(type: string, content: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), content]);
  return Buffer.concat([uint32(content.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
