import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Result } from "#values/result";
import { isUsableBcrypt, verifyBcrypt } from "./bcrypt";

/** Matches no password, so the account opens only through a link or a code. */
export const noPassword = "";

/** One of OWASP's scrypt settings. It takes 16 MiB, which suits a Worker's shared 128 MB. */
const cost = { N: 16384, r: 8, p: 5 };
const minLength = 8;
const maxLength = 256;

/** The list is short on purpose: the screens promise that any eight characters will do. */
const commonest = new Set(
  "password 123456789 1234567890 0123456789 00000000 11111111 qwertyuiop iloveyou".split(" "),
);

/** Checks a new password for the account that signs in with `phone`. */
export function parsePassword(password: string, phone: string): Result<string> {
  const field = "password";
  if (password.length < minLength)
    return invalid(field, `Password must be at least ${minLength} characters.`);
  if (password.length > maxLength)
    return invalid(field, `Password can have at most ${maxLength} characters.`);
  if (commonest.has(password.toLowerCase()))
    return invalid(field, "That password is among the first that a thief would try. Choose another.");
  const [asPhone, own] = [parsePhone(password), parsePhone(phone)];
  if (asPhone.ok && own.ok && asPhone.value === own.value && !/\p{L}/u.test(password))
    return invalid(field, "Your phone number is too easy to guess. Choose another password.");
  return ok(password);
}

/** The settings are stored with the hash, so that they can be raised without locking anyone out. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const hash = await derive(password, salt, cost);
  return ["scrypt", cost.N, cost.r, cost.p, salt, hash.toString("base64url")].join("$");
}

/** Takes just as long when there is no stored hash, so that timing does not reveal which accounts exist. */
export async function verifyPassword(password: string, stored: string | undefined): Promise<boolean> {
  if (stored && isUsableBcrypt(stored)) return verifyBcrypt(password, stored);
  const [, N, r, p, salt, hash] = stored?.split("$") ?? [];
  if (!salt || !hash) {
    await derive(password, "no account", cost);
    return false;
  }
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(hash, "base64url"));
}

function derive(password: string, salt: string, options: typeof cost): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards encode an accented letter in more than one way.
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}
