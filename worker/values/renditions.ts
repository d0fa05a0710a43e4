// The square copies that a browser makes of a chosen picture, one for each use.
import { maxImageBytes } from "./images";

export interface Rendition {
  pixels: number;
  maxBytes: number;
  /** In order of preference. A browser that cannot write one of them writes a PNG in its place. */
  types: string[];
  /** How much of the square's side the picture may take. All of it, unless given. */
  share?: number;
}

const [png, webp, jpeg] = ["image/png", "image/webp", "image/jpeg"];

export const productImage: Rendition = { pixels: 256, maxBytes: 20_480, types: [png, webp, jpeg] };

/** Large enough for a link's preview in WhatsApp, and light enough for a guest on a slow line. */
export const storeLogo: Rendition = { pixels: 256, maxBytes: 15_360, types: [jpeg] };

/** It counts against every page's budget. It is drawn at 32 to 40 pixels, and is the favicon too. */
export const shopLogo: Rendition = { pixels: 96, maxBytes: 5120, types: [png, webp, jpeg] };

export const iconUses = ["touch", "small", "large", "maskable"] as const;
export type IconUse = (typeof iconUses)[number];

export const appIcons: Record<IconUse, Rendition> = {
  /** For an iPhone's home screen, which rounds the corners. */
  touch: { pixels: 180, maxBytes: 10_240, types: [png, jpeg], share: 0.86 },
  /** Chrome installs an app only if it has an icon that is not a JPEG. */
  small: { pixels: 192, maxBytes: maxImageBytes, types: [webp] },
  large: { pixels: 512, maxBytes: 51_200, types: [png, jpeg] },
  /** Android may cut away all but a circle of 80% of the side. This is the largest square inside that. */
  maskable: { pixels: 512, maxBytes: 51_200, types: [png, jpeg], share: 0.56 },
};
