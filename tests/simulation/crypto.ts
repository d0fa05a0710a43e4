// The two places where the shop's cryptography would keep a seed from replaying.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { createVault, type Vault } from "#domain/kernel";

/** The real one seals with a random nonce. */
export function plainVault(dataKey: string): Vault {
  return {
    ...createVault(dataKey),
    seal: (text) => btoa(encodeURIComponent(text)),
    open: (sealed) => decodeURIComponent(atob(sealed)),
  };
}

/** The real one runs on another thread, while the simulated clock would race ahead. */
export function hashPasswordsAtOnce(): void {
  crypto.scrypt = (password, salt, length, options, done) =>
    done(null, crypto.scryptSync(password, salt, length, options));
  syncBuiltinESMExports();
}
