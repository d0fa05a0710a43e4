import { scryptSync } from "node:crypto";

export const password = "test-password";

/**
 * A stored hash names its own scrypt settings, so the tests' people get cheap ones. The real settings take
 * a quarter of a second at each sign-in, and are used by every test that registers or sets a password.
 */
export const passwordHash = `scrypt$16$1$1$salt$${scryptSync(password, "salt", 32, { N: 16, r: 1, p: 1 }).toString("base64url")}`;
