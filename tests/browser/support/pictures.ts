import type { Page } from "@playwright/test";

export type Upload = { name: string; mimeType: string; buffer: Buffer };

/** An EXIF segment with one tag: turn the picture a quarter clockwise, as for a phone that was held upright. */
const TURN_CLOCKWISE = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000";

/** A grainy JPEG of 12 megapixels that is stored on its side. Upright, its top is red and its foot is blue. */
export async function phonePhoto(page: Page): Promise<Upload> {
  const dataUrl = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    let seed = 1;
    const next = (below: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % below;
    };
    for (let x = 0; x < 4000; x += 20) {
      for (let y = 0; y < 3000; y += 20) {
        const [strong, weak] = [155 + next(100), next(100)];
        context.fillStyle =
          x < 2000 ? `rgb(${strong},${next(150)},${weak})` : `rgb(${weak},${next(150)},${strong})`;
        context.fillRect(x, y, 20, 20);
      }
    }
    return canvas.toDataURL("image/jpeg", 0.97);
  });
  const jpeg = bytesOf(dataUrl);
  const buffer = Buffer.concat([jpeg.subarray(0, 2), Buffer.from(TURN_CLOCKWISE, "hex"), jpeg.subarray(2)]);
  return { name: "IMG_2041.jpg", mimeType: "image/jpeg", buffer };
}

/** A ring of the colour, on nothing. */
export async function ring(page: Page, colour: string, pixels: number, type = "png"): Promise<Upload> {
  const mimeType = `image/${type}`;
  const dataUrl = await page.evaluate(
    ({ colour, pixels, mimeType }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      Object.assign(context, { strokeStyle: colour, lineWidth: pixels / 5 });
      context.arc(pixels / 2, pixels / 2, pixels * 0.3, 0, 2 * Math.PI);
      context.stroke();
      return canvas.toDataURL(mimeType);
    },
    { colour, pixels, mimeType },
  );
  return { name: `ring.${type}`, mimeType, buffer: bytesOf(dataUrl) };
}

/** An image's size, and its colour by name at each point. A point's x and y run from 0 to 1. */
export function inspectImage(page: Page, src: string, points: [number, number][] = []) {
  return page.evaluate(
    async ({ src, points }) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext(
        "2d",
      ) as OffscreenCanvasRenderingContext2D;
      context.drawImage(image, 0, 0);
      const colours = points.map(([x, y]) => {
        const [red = 0, green = 0, blue = 0] = context.getImageData(x * width, y * height, 1, 1).data;
        if (Math.min(red, green, blue) > 230) return "white";
        if (Math.max(red, green, blue) < 60) return "dark";
        return red > blue ? "red" : "blue";
      });
      return { sizes: `${width}x${height}`, colours };
    },
    { src, points },
  );
}

function bytesOf(dataUrl: string): Buffer {
  return Buffer.from(dataUrl.slice(dataUrl.indexOf(",")), "base64");
}
