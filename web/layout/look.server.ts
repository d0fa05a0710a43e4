// The shop's look as addresses and styles. An image's address changes with its bytes, so no cache keeps an old one.
import { createHash } from "node:crypto";
import { imageAddress } from "#values/images";
import type { Look } from "#values/look";
import { paletteCss, paletteOf } from "#values/palette";
import type { IconUse } from "#values/renditions";
import type { PageLook } from "./root-data";

/** It travels with every page, so it leaves out whatever the owner has not set. */
export function pageLook(look: Look): PageLook {
  const { colour, tagline, logoId, icons } = look;
  const parts = {
    tagline,
    css: colour && paletteCss(paletteOf(colour), "--color-"),
    logo: imageAddress(logoId),
    favicon: faviconOf(look),
    touchIcon: iconAddress(look, "touch"),
    // Browsers keep the manifest for a day, so it gets a new address with each new icon.
    manifest: icons.length > 0 && `/manifest.webmanifest?v=${versionOf(icons)}`,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value));
}

/** The logo, or else the default mark in the shop's colour. */
export function faviconOf({ logoId, colour }: Look): string | null {
  if (logoId || !colour) return imageAddress(logoId) || null;
  const svg = [
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32' stroke-width='3.5' stroke-linecap='round'>",
    `<rect width='32' height='32' rx='9' fill='${paletteOf(colour).card.wallet}'/>`,
    "<path d='M9.5 22v-3M16 22v-7.5' stroke='#fff'/><path d='M22.5 22V10' stroke='#ffcb05'/></svg>",
  ].join("");
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** An icon that was uploaded without scripts has one size, which serves for all. */
export function iconAddress({ icons }: Look, use: IconUse): string | null {
  return imageAddress((icons.find((icon) => icon.use === use) ?? icons[0])?.imageId ?? null);
}

function versionOf(value: object): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);
}
