import {
  bundleKey,
  type ParsedList,
  type ParsedRow,
  type ParseOptions,
  readOrderList,
} from "#domain/selling/order-lists";
import { groupBy } from "#values/group-by";
import { parsePhone } from "#values/phone";
import { ok, type Result, refuse } from "#values/result";
import { mayEndInsideLine, separatorsBetween } from "./cuts";

/** Room for 2,000 orders copied from a chat, with their timestamps and names. */
const maxParts = 100;
const tooManyParts = refuse("too_large", `A paste can fill at most ${maxParts} messages. Send it as a file.`);

const cutNearby = "Telegram cut your message at or above this line, and it can be read in two ways.";
const cutShort = "Telegram may have cut this line short, and the rest has not arrived.";

/**
 * Reads the orders in a split paste. It tries each plausible way to rejoin the parts, and a row is ready to
 * buy only if all the readings agree on it.
 */
export async function readPaste(
  parts: readonly string[],
  options: ParseOptions,
): Promise<Result<ParsedList>> {
  if (parts.length > maxParts) return tooManyParts;
  const cuts = parts.slice(1).map((next, index) => separatorsBetween(parts[index] ?? "", next));
  const joined = (choice: number): string =>
    parts.map((part, index) => part + (cuts[index]?.[choice] ?? cuts[index]?.[0] ?? "")).join("");
  const text = joined(0);
  const list = await readOrderList(text, options);
  if (!list.ok) return list;

  const length = Math.max(0, ...cuts.map((separators) => separators.length));
  const others = new Map(Array.from({ length }, (_, choice) => [joined(choice), cutNearby]));
  if (mayEndInsideLine(parts.at(-1) ?? "")) others.set(text.slice(0, text.lastIndexOf("\n") + 1), cutShort);
  others.delete(text);
  let { rows } = list.value;
  for (const [other, problem] of others) {
    const read = await readOrderList(other, options);
    if (!read.ok) return read;
    rows = flagDifferences(rows, read.value.rows, problem);
  }
  return ok({ ...list.value, rows });
}

/** Flags each ready row that the other reading lacks, and adds any receiver that only the other has. */
function flagDifferences(rows: ParsedRow[], others: ParsedRow[], problem: string): ParsedRow[] {
  const ready = others.filter((row) => !row.problem);
  const unmatched = groupBy(ready, bundleKey);
  const checked = rows.map((row) =>
    row.problem || unmatched.get(bundleKey(row))?.pop() ? row : { ...row, problem },
  );
  const receivers = new Set(rows.map(({ receiver }) => receiver));
  const missing = others
    .filter(({ receiver }) => !receivers.has(receiver) && parsePhone(receiver ?? "").ok)
    .map((row) => ({ ...row, problem }));
  return [...checked, ...missing].sort((a, b) => a.line - b.line);
}
