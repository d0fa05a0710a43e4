import { createHash } from "node:crypto";
import { styles } from "./styles";

const stylesHash = createHash("sha256").update(styles).digest("base64");

/** The page's content security policy. It has no script or form, and its stylesheet is allowed by hash. */
export const referencePolicy = `default-src 'none'; style-src 'sha256-${stylesHash}'; img-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'`;
