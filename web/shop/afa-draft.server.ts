// An AFA registration's details wait between its steps in a sealed cookie. So Back and reload find them,
// and nothing personal reaches an address, the browser's history or a log.
import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import type { User } from "#domain/accounts/user";
import type { AfaDetails } from "#domain/orders/afa-line";
import { minuteMs } from "#values/dates";
import { afaDraftMinutes } from "#values/identity";
import { clearCookie, readCookie, writeCookie } from "../cookies.server";

export type AfaDraft = { offer: string; details: AfaDetails };

interface DraftCookie {
  read(): AfaDraft | null;
  /** These two give a `Set-Cookie` value. */
  write(draft: AfaDraft): string;
  clear(): string;
}

/** Each idempotency key has a cookie of its own, so that two tabs can register two people. */
export function afaDraftCookie(
  { request, context }: Pick<LoaderFunctionArgs, "request" | "context">,
  user: User,
  key: string,
): DraftCookie {
  const { vault } = context.shop;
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
