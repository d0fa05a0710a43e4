import { redirect } from "@remix-run/cloudflare";
import { TONES, type Tone } from "../ui/tone";
import { clearCookie, readCookie, writeCookie } from "./cookies.server";

export type Flash = { tone: Tone; text: string };

const COOKIE = "flash";
const LIFE_MS = 60_000;
/** A cookie holds 4,096 bytes, and a longer one is dropped whole. */
const MAX_ENCODED_LENGTH = 3800;

/** Redirects, and shows the message (a success, unless it says otherwise) on the page that follows. */
export function redirectWithFlash(
  request: Request,
  to: string,
  message: string | Flash,
  cookie?: string,
): Response {
  const { tone, text } = typeof message === "string" ? { tone: "success", text: message } : message;
  const headers = new Headers({
    "Set-Cookie": writeCookie(request, COOKIE, `${tone}:${fit(text)}`, LIFE_MS),
  });
  if (cookie) headers.append("Set-Cookie", cookie);
  return redirect(to, { status: 303, headers });
}

/** The waiting message, with the headers that make it show only once. */
export function takeFlash(request: Request): { flash: Flash | null; headers: HeadersInit } {
  const cookie = readCookie(request, COOKIE) ?? "";
  const tone = TONES.find((name) => cookie.startsWith(`${name}:`));
  if (!tone) return { flash: null, headers: {} };
  return {
    flash: { tone, text: cookie.slice(tone.length + 1) },
    headers: { "Set-Cookie": clearCookie(request, COOKIE) },
  };
}

function fit(text: string): string {
  let kept = "";
  let length = 0;
  for (const character of text) {
    length += encodeURIComponent(character).length;
    if (length > MAX_ENCODED_LENGTH) return `${kept}…`;
    kept += character;
  }
  return kept;
}
