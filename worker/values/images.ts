import { invalid, ok, type Refusal, type Result } from "./result";

export const maxImageBytes = 102_400;
export const imageTooLarge: Refusal = invalid(
  "image",
  "Image size exceeds 100KB. Please upload a smaller image.",
);

/** How each format starts, in hex. SVG is left out, since it can hold a script. */
const signatures = {
  "image/png": /^89504e470d0a1a0a0000000d49484452/,
  "image/jpeg": /^ffd8ff/,
  "image/webp": /^52494646.{8}57454250565038/,
};
export const imageTypes = Object.keys(signatures);

export interface Image {
  contentType: string;
  base64: string;
}

/** Reads a data URL. The type is judged by the bytes, whatever the URL or a file's name claims. */
export function parseImage(dataUrl: string): Result<Image> {
  const bytes = decode(dataUrl);
  if (bytes === null) return invalid("image", "Send the image as a base64 data URL.");
  if (bytes.length > maxImageBytes) return imageTooLarge;
  const start = Array.from(bytes.slice(0, 16), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0"));
  const [contentType] = Object.entries(signatures).find(([, pattern]) => pattern.test(start.join(""))) ?? [];
  if (!contentType) return invalid("image", "That file is not a PNG, JPEG or WebP image.");
  return ok({ contentType, base64: btoa(bytes) });
}

/** The size of the file in a base64 data URL. */
export function imageBytes(dataUrl: string): number {
  return decode(dataUrl)?.length ?? 0;
}

/** One character for each byte. */
function decode(dataUrl: string): string | null {
  const [prefix] = /^\s*data:[^,]{0,200};base64,/i.exec(dataUrl) ?? [];
  try {
    return prefix ? atob(dataUrl.slice(prefix.length)) : null;
  } catch {
    return null;
  }
}

export function imageAddress(imageId: string | null): string | null {
  return imageId && `/product-images/${imageId}`;
}

/** The id in what `imageAddress` gave, with or without the shop's origin before it. */
export function imageIdIn(address: string): string | undefined {
  return /^(?:https?:\/\/[^/]+)?\/product-images\/(\w{1,64})$/.exec(address.trim())?.[1];
}
