import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { type Refusal, refuse } from "#values/result";

/** A request from an outside service, with its body as the bytes that were signed. */
export interface WebhookCall {
  url: string;
  headers: Headers;
  body: Uint8Array;
}

export const badSignature: Refusal = refuse("unauthenticated", "The signature or secret is wrong.");

/** Whether the header holds the body's hex HMAC, after any `prefix`. Always false if no secret is configured. */
export function isSigned(
  { headers, body }: WebhookCall,
  signing: { header: string; prefix?: string; hash: "sha256" | "sha512"; secret: string | undefined },
): boolean {
  if (!signing.secret) return false;
  const expected = createHmac(signing.hash, signing.secret).update(body).digest("hex");
  return isSecret(headers.get(signing.header)?.trim().toLowerCase(), (signing.prefix ?? "") + expected);
}

/** Compares in constant time. Always false if no secret is configured. */
export function isSecret(given: string | null | undefined, secret: string | undefined): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return Boolean(given && secret && timingSafeEqual(digest(given), digest(secret)));
}
