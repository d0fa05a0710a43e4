import type { IconUse } from "./renditions";

export interface AppIcon {
  use: IconUse;
  imageId: string;
  contentType: string;
  /** The length of its side. */
  pixels: number;
}

/** How the shop looks. What is empty has the default. */
export interface Look {
  /** As `#rrggbb`. */
  colour: string;
  tagline: string;
  logoId: string;
  icons: AppIcon[];
}

export const defaultLook: Look = { colour: "", tagline: "", logoId: "", icons: [] };

/** Two lines on the narrowest phone. */
export const maxTaglineLength = 60;
