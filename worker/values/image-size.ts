import type { Image } from "./images";

type Size = { width: number; height: number };

/** The size in pixels that an image's header states. Null if the header is cut short or states none. */
export function imageSize({ contentType, base64 }: Image): Size | null {
  const bytes = new DataView(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer);
  try {
    if (contentType === "image/png") return { width: bytes.getUint32(16), height: bytes.getUint32(20) };
    return contentType === "image/webp" ? webpSize(bytes) : jpegSize(bytes);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** The last letter of the first chunk's name tells the extended, lossless and lossy layouts apart. */
function webpSize(bytes: DataView): Size {
  const layout = String.fromCharCode(bytes.getUint8(15));
  if (layout === "X") {
    return {
      width: (bytes.getUint32(24, true) & 0xffffff) + 1,
      height: (bytes.getUint32(26, true) >>> 8) + 1,
    };
  }
  if (layout === "L") {
    const bits = bytes.getUint32(21, true);
    return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
  }
  return { width: bytes.getUint16(26, true) & 0x3fff, height: bytes.getUint16(28, true) & 0x3fff };
}

/** The markers that start a baseline, extended or progressive frame, which are those that browsers draw. */
const frameMarkers = [0xffc0, 0xffc1, 0xffc2];

function jpegSize(bytes: DataView): Size {
  let at = 2;
  while (!frameMarkers.includes(bytes.getUint16(at))) at += 2 + bytes.getUint16(at + 2);
  return { width: bytes.getUint16(at + 7), height: bytes.getUint16(at + 5) };
}
