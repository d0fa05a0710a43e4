// Passwords that came from another shop as bcrypt hashes. The shop checks them, and never makes one.
import { compare } from "bcryptjs";

/** Each step doubles the work, and anyone can cause a check. Frameworks default to 10 or 12. */
const maxCost = 13;
const minCost = 4;
/** bcrypt ignores the rest of a password. */
const maxBytes = 72;

/** Whether this is a whole bcrypt hash, at a cost that the shop can afford to check. */
export function isUsableBcrypt(hash: string): boolean {
  const cost = Number(/^\$2[aby]\$(\d\d)\$[./A-Za-z\d]{53}$/.exec(hash)?.[1]);
  return cost >= minCost && cost <= maxCost;
}

/** The password is not normalized, since the other shop hashed it as it was typed. */
export function verifyBcrypt(password: string, hash: string): Promise<boolean> {
  return compare(password, hash);
}

/** Whether a match proves the whole password, and not only how it starts. */
export function isWhollyChecked(password: string): boolean {
  return Buffer.byteLength(password) < maxBytes;
}
