import { imageBytes } from "#values/images";
import type { Rendition } from "#values/renditions";
import { invalid, ok, type Result } from "#values/result";

/** A picture that the browser has opened, and turned upright as its EXIF data says. */
export interface Picture {
  bitmap: ImageBitmap;
  /** What shows around it and through it. */
  backdrop: string;
}

const QUALITIES = [0.85, 0.7, 0.55, 0.4];
/** Enough pixels to judge a picture's tone by. */
const SAMPLE_PIXELS = 32;

export async function openPicture(file: File): Promise<Result<Picture>> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (bitmap) return ok({ bitmap, backdrop: backdropOf(bitmap) });
  const advice = "Choose a PNG, JPEG or WebP image, or take a screenshot of this one.";
  return invalid("image", `“${file.name}” is not a picture that this browser can open. ${advice}`);
}

/** The whole picture on a square, as a data URL. It gives up quality, and then pixels, until it fits. */
export function shrink(picture: Picture, rendition: Rendition): string {
  const { pixels, maxBytes, types, share = 1 } = rendition;
  const { bitmap, backdrop } = picture;
  const context = newSquare(pixels);
  const scale = (pixels * share) / Math.max(bitmap.width, bitmap.height);
  const [width, height] = [bitmap.width * scale, bitmap.height * scale];
  context.fillStyle = backdrop;
  context.fillRect(0, 0, pixels, pixels);
  context.drawImage(bitmap, (pixels - width) / 2, (pixels - height) / 2, width, height);
  for (const quality of QUALITIES) {
    for (const type of types) {
      const dataUrl = context.canvas.toDataURL(type, quality);
      if (imageBytes(dataUrl) <= maxBytes) return dataUrl;
    }
  }
  return shrink(picture, { ...rendition, pixels: Math.floor(pixels * 0.8) });
}

/**
 * A picture that is drawn on a plain colour gets more of that colour. Any other gets white, unless it is
 * a pale drawing on nothing, which white would hide. So a logo reads the same on light and dark pages.
 */
function backdropOf(bitmap: ImageBitmap): string {
  const context = newSquare(SAMPLE_PIXELS);
  context.drawImage(bitmap, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  const { data } = context.getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  const pixelAt = (index: number) => {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(index * 4);
    return { rgb: [red, green, blue], tone: 0.3 * red + 0.59 * green + 0.11 * blue, isSolid: alpha > 127 };
  };
  const all = Array.from({ length: SAMPLE_PIXELS ** 2 }, (_, index) => pixelAt(index));
  const corners = [0, SAMPLE_PIXELS - 1, all.length - SAMPLE_PIXELS, all.length - 1].map(pixelAt);
  const first = pixelAt(0);
  if (corners.every(({ isSolid, tone }) => isSolid && Math.abs(tone - first.tone) < 8))
    return `rgb(${first.rgb.join()})`;
  const drawn = all.filter(({ isSolid }) => isSolid);
  const isPale = drawn.filter(({ tone }) => tone > 215).length > drawn.length * 0.6;
  return isPale && drawn.length < all.length ? "#111f24" : "white";
}

function newSquare(pixels: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser gave no canvas to draw on.");
  context.imageSmoothingQuality = "high";
  return context;
}
