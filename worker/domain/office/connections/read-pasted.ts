import type { ServiceSetting } from "#domain/kernel";
import { invalid, ok, type Result } from "#values/result";
import { isSecretSetting } from "#values/secret-setting";
import { cleanLine } from "#values/text";

/** Shorter than any service's key. */
const minKeyLength = 8;
/** Several times the longest key. */
const maxLength = 500;

const namePrefix = /^(?:export )?["']?([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["']? ?[=:] ?(?!=)/;
/** What comes before a key in a request's header, or in a reply's JSON. */
const fieldPrefix = /^(?:(?:authorization: ?)?bearer |x-api-key: ?|["']\w+["'] ?: ?)/i;
const quoted = /^["'`“”‘’]([^"'`“”‘’]*)["'`“”‘’][,;]?$/;
const mask = /[*•●·…]|\.{3}|x{8}/i;

/** A setting as a person pasted it, without what came along with it. It is empty if nothing did. No refusal quotes it. */
export function readPasted(setting: ServiceSetting, typed: string): Result<string> {
  const { name, label = name, schema, refusePasted } = setting;
  if (typed.length > maxLength) return invalid(name, `${label} can have at most ${maxLength} characters.`);
  const line = unquote(cleanLine(typed.replace(/\p{Cf}/gu, "")));
  if (line === "") return ok("");
  const named = namePrefix.exec(line)?.[1];
  if (named && named !== name) return invalid(name, `That line is for another setting. Paste ${name} here.`);
  const text = unquote(line.replace(namePrefix, ""));

  const value = isSecretSetting(name) ? readKey(name, unquote(text.replace(fieldPrefix, ""))) : ok(text);
  if (!value.ok) return value;
  const problem = refusePasted?.(value.value);
  if (problem) return invalid(name, problem);
  const parsed = schema?.safeParse(value.value);
  if (!parsed) return value;
  return parsed.success ? ok(parsed.data) : invalid(name, `${label} ${parsed.error.issues[0]?.message}.`);
}

function unquote(text: string): string {
  return quoted.exec(text)?.[1]?.trim() ?? text;
}

function readKey(field: string, text: string): Result<string> {
  // A long key is often wrapped over two lines. More gaps than that mean that other words came with it.
  const pieces = text.split(" ");
  if (pieces.length > 2 || (pieces.length === 2 && pieces.some((piece) => /^\p{L}{1,12}:?$/u.test(piece))))
    return invalid(field, "That has other words in it. Paste the key alone.");
  if (pieces[0] === pieces[1]) return invalid(field, "That has the key twice. Paste it once.");
  const key = pieces.join("");
  if (mask.test(key))
    return invalid(field, "Part of that key is hidden. Reveal it at the service, and copy it again.");
  if (/^https?:\/\//i.test(key)) return invalid(field, "That is an address. Paste the key here.");
  if (/[^\x21-\x7e]|["'`]/.test(key))
    return invalid(field, "That has a character that no key has. Copy it again, and do not retype it.");
  return key.length < minKeyLength ? invalid(field, "That is too short. Copy all of the key.") : ok(key);
}
