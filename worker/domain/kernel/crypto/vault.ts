import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from "node:crypto";

/** Encryption and keyed hashing, with keys derived from the shop's `DATA_KEY`. */
export interface Vault {
  /** Encrypts with AES-256-GCM. */
  seal(text: string): string;
  open(sealed: string): string;
  /** A keyed hash (HMAC): equal for equal text, and no help in guessing short text such as an ID number. */
  fingerprint(text: string): string;
}

const ivBytes = 12;
const tagBytes = 16;

export function createVault(dataKey: string): Vault {
  const keyFor = (purpose: string): Buffer => createHmac("sha256", dataKey).update(purpose).digest();
  const sealKey = keyFor("seal");
  const fingerprintKey = keyFor("fingerprint");
  return {
    seal(text) {
      const iv = randomBytes(ivBytes);
      const cipher = createCipheriv("aes-256-gcm", sealKey, iv);
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return Buffer.concat([iv, cipher.getAuthTag(), body]).toString("base64url");
    },
    open(sealed) {
      const bytes = Buffer.from(sealed, "base64url");
      const decipher = createDecipheriv("aes-256-gcm", sealKey, bytes.subarray(0, ivBytes));
      decipher.setAuthTag(bytes.subarray(ivBytes, ivBytes + tagBytes));
      return Buffer.concat([
        decipher.update(bytes.subarray(ivBytes + tagBytes)),
        decipher.final(),
      ]).toString();
    },
    fingerprint: (text) => createHmac("sha256", fingerprintKey).update(text).digest("base64url").slice(0, 22),
  };
}

/** Tokens are stored only as this hash, so that a copy of the database cannot be used to sign in. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}
