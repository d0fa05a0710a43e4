// The colours that follow from the one that the owner chooses. Its hue is kept, and its lightness gives way
// until text can be read. palette.test.ts checks them against every colour of the stylesheet.
import { contrast, type Oklch, toHex, toOklch } from "./colour";

/** By the names that the stylesheets use. */
type Accents = Record<"accent" | "accent-soft" | "on-accent", string>;

export interface Palette {
  light: Accents;
  dark: Accents;
  /** The wallet card, which is the same in light and dark. */
  card: Record<"wallet" | "wallet-deep", string>;
}

/** What the stylesheets have until a colour is chosen. */
export const defaultPalette: Palette = {
  light: { accent: "#0a6a63", "accent-soft": "#e0f2ef", "on-accent": "#ffffff" },
  dark: { accent: "#52d1c1", "accent-soft": "#113532", "on-accent": "#042421" },
  card: { wallet: "#0b5852", "wallet-deep": "#08302f" },
};

/** The stylesheet's greys, for drawing one theme inside the other. */
export const greys = {
  light: { page: "#f4f6f7", surface: "#ffffff", line: "#e0e6e8", ink: "#111f24", muted: "#55656c" },
  dark: { page: "#0b1215", surface: "#141e22", line: "#27353b", ink: "#e9f0f2", muted: "#9aacb3" },
};

const WHITE = "#ffffff";
/** WCAG AA asks for 4.5. The rest allows for the messages' tinted backgrounds, on which links also stand. */
const TEXT_CONTRAST = 4.8;
/** The card's small print is white at 80%, over a sheen. */
const CARD_CONTRAST = 7.5;
/** Below this chroma a colour looks grey. */
const GREY_CHROMA = 0.03;

/** `colour` is `#rrggbb`, or empty for the default. */
export function paletteOf(colour: string): Palette {
  if (colour === "") return defaultPalette;
  const chosen = toOklch(colour);
  const tint = (lightness: number, maxChroma: number): string =>
    toHex({ ...chosen, lightness, chroma: Math.min(chosen.chroma, maxChroma) });
  const [lightSoft, darkSoft] = [tint(0.95, 0.03), tint(0.29, 0.045)];

  // A middling grey would pass for a disabled button, so greys go nearly to black or to white.
  const isGrey = chosen.chroma < GREY_CHROMA;
  const deep = { ...chosen, lightness: Math.min(chosen.lightness, isGrey ? 0.32 : 1) };
  const bright = { ...chosen, lightness: Math.max(chosen.lightness, isGrey ? 0.9 : 0.74) };
  const wallet = firstReadable(deep, darker, WHITE, CARD_CONTRAST);
  const face = toOklch(wallet);
  return {
    light: {
      accent: firstReadable(deep, darker, lightSoft, TEXT_CONTRAST),
      "accent-soft": lightSoft,
      "on-accent": WHITE,
    },
    dark: {
      accent: firstReadable(bright, lighter, darkSoft, TEXT_CONTRAST),
      "accent-soft": darkSoft,
      "on-accent": tint(0.22, 0.04),
    },
    card: { wallet, "wallet-deep": toHex({ ...face, lightness: face.lightness * 0.68 }) },
  };
}

/** Rules that replace a stylesheet's colours. `prefix` starts the names of its variables. */
export function paletteCss({ light, dark, card }: Palette, prefix: string): string {
  const rule = (colours: object): string => `:root{${declarations(colours, prefix)}}`;
  return `${rule({ ...light, ...card })}@media (prefers-color-scheme:dark){${rule(dark)}}`;
}

export function declarations(colours: object, prefix: string): string {
  return Object.entries(colours)
    .map(([name, value]) => `${prefix}${name}:${value}`)
    .join(";");
}

/** It ends at black or white at the latest, since each `ground` is near the other. */
function firstReadable(colour: Oklch, step: (from: Oklch) => Oklch, ground: string, ratio: number): string {
  const hex = toHex(colour);
  return contrast(hex, ground) >= ratio ? hex : firstReadable(step(colour), step, ground, ratio);
}

/** Yellow turns towards amber as it darkens, or it would become olive. */
function darker({ lightness, chroma, hue }: Oklch): Oklch {
  return { lightness: lightness - 0.01, chroma, hue: hue > 70 && hue < 115 ? hue - 0.7 : hue };
}

function lighter(colour: Oklch): Oklch {
  return { ...colour, lightness: colour.lightness + 0.01 };
}
