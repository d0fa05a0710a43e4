// An AFA registration's details are kept between its steps in an encrypted cookie. Back and reload then find
// them, and nothing personal reaches a URL, the browser's history or a log.

import type { Caller } from "#domain/people/accounts";
import type { AfaDetails } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import { afaDraftMinutes } from "#values/identity";
import { clearCookie, readCookie, writeCookie } from "../http/cookies.server";
import type { Visit } from "../http/route.server";

/** The form's fields, as they are shown. */
export type AfaDraft = AfaDetails & { offer: string };

/** A cookie holds 4,096 bytes, and encryption adds a third. Every valid draft fits. */
const MAX_DRAFT_BYTES = 2500;

interface DraftCookie {
  read(): AfaDraft | null;
  /** These two return a `Set-Cookie` value. */
  write(draft: AfaDraft): string;
  clear(): string;
}

/** Each idempotency key has a cookie of its own, so that two tabs can register two people. */
export function afaDraftCookie({ request, shop, user }: Visit & Caller, key: string): DraftCookie {
  const { vault } = shop;
  const name = `afa-${vault.fingerprint(`${user.id} ${key}`)}`;
  return {
    read() {
      try {
        const sealed: { name: string; draft: AfaDraft } = JSON.parse(
          vault.open(readCookie(request, name) ?? ""),
        );
        return sealed.name === name ? sealed.draft : null;
      } catch {
        return null; // It is missing, or the shop did not seal it.
      }
    },
    write: (draft) =>
      writeCookie(request, name, vault.seal(JSON.stringify({ name, draft })), afaDraftMinutes * minuteMs),
    clear: () => clearCookie(request, name),
  };
}

export function fitsDraft(draft: AfaDraft): boolean {
  return Buffer.byteLength(JSON.stringify(draft)) <= MAX_DRAFT_BYTES;
}
