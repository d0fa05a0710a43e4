import { createHash } from "node:crypto";
import { styles } from "./styles";

const stylesHash = createHash("sha256").update(styles).digest("base64");

/** The reference has no script and no form. Its one stylesheet never varies, so a hash names it. */
export const referencePolicy = `default-src 'none'; style-src 'sha256-${stylesHash}'; img-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'`;
