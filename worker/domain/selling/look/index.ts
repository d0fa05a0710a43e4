// The shop's logo, colour, tagline and app icon. They are read with its other details, in `ShopInfo`.

export { type LookEdit, resetLook, saveLook } from "./save-look";
