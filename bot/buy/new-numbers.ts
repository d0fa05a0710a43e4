import type { NumberReport } from "#domain/fulfilment/number-check";
import type { Draft } from "#domain/messaging/chat-orders";

/** As many line numbers as fit in one warning. */
const maxLinesNamed = 12;

/**
 * At most two warnings, however many of a draft's numbers are new. The rows on show carry their own mark,
 * so only those after them are named.
 */
export function newNumberWarnings(
  { lines: rows }: Draft,
  numbers: NumberReport,
  rowsShown: number,
): string[] {
  if (rows.length === 1) return numbers.lines.flatMap(({ warnings }) => warnings);
  if (!numbers.summary) return [];
  const hidden = rows.flatMap(({ line }, index) =>
    index >= rowsShown && numbers.lines[index]?.isNewNumber ? (line ?? index + 1) : [],
  );
  if (hidden.length === 0) return [numbers.summary];
  const named = `${hidden.length === 1 ? "line" : "lines"} ${hidden.slice(0, maxLinesNamed).join(", ")}`;
  const more = hidden.length > maxLinesNamed ? ` and ${hidden.length - maxLinesNamed} more` : "";
  return [numbers.summary, `New numbers not shown above: ${named}${more}.`];
}
