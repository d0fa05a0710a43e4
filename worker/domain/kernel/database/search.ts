import { and, type Column, or, type SQL, sql } from "drizzle-orm";
import { parsePhone } from "#values/phone";
import { cleanLine } from "#values/text";

/** Keeps a search within D1's 100 bound values. Words past it are searched as one phrase. */
const maxWords = 8;
/** Each nests the query one deeper, and SQLite allows only so much. */
const maxOtherLetters = 6;
/** A size, an amount or an order's number. Each is matched whole, so that 5GB does not find 15GB or 2.5GB. */
const wholeWord = /^(?:\d{1,6}(?:\.\d{1,3})?[gm]b|[\d,]{1,9}\.\d\d|#\d{1,15})$/;

/**
 * Matches rows in which each word of the search is somewhere in the columns, in any case.
 * It uses `instr`, since `LIKE` gives `%` and `_` a meaning and D1 refuses a long pattern.
 */
export function containsWords(search: string | undefined, columns: (Column | SQL)[]): SQL | undefined {
  const text = cleanLine(search ?? "").toLowerCase();
  if (text === "") return undefined;
  const shown = sql.join(
    columns.map((column) => sql`coalesce(${column}, '')`),
    sql` || ' ' || `,
  );
  const haystack = lowerFor(text, shown);
  const contains = (needle: string): SQL => sql`instr(${haystack}, ${needle}) > 0`;
  const phone = parsePhone(text);
  if (phone.ok) return or(contains(phone.value), contains(text));
  // A size may be written with a space before its unit, on either side.
  const padded = sql`(' ' || replace(replace(${haystack}, ' gb', 'gb'), ' mb', 'mb') || ' ')`;
  const matches = (word: string): SQL =>
    wholeWord.test(word) ? sql`${padded} glob ${`*[^0-9a-z.,]${word}[^0-9a-z]*`}` : contains(word);
  const words = text.replace(/(?<=\d) (?=[gm]b\b)/g, "").split(" ");
  return and(...[...words.slice(0, maxWords), words.slice(maxWords).join(" ")].filter(Boolean).map(matches));
}

/** SQLite lowers only A to Z, so each other letter of the search, such as ɔ or é, is lowered by itself. */
function lowerFor(search: string, text: SQL): SQL {
  const codesOf = (letters: string): SQL => sql.raw(Array.from(letters, (one) => one.codePointAt(0)).join());
  return [...new Set(search.match(/[^\P{Ll}a-z]/gu))]
    .slice(0, maxOtherLetters)
    .reduce(
      (inner, letter) =>
        sql`replace(${inner}, char(${codesOf(letter.toUpperCase())}), char(${codesOf(letter)}))`,
      sql`lower(${text})`,
    );
}

/** An amount as the screens show it, with and without its thousands separator. */
export function shownCedis(pesewas: Column | SQL): SQL {
  return sql`printf('gh₵%,d.%02d %d.%02d', ${pesewas} / 100, ${pesewas} % 100, ${pesewas} / 100, ${pesewas} % 100)`;
}

/** An instant as the screens show it. */
export function shownDateTime(at: Column | SQL): SQL {
  return sql`strftime('%d/%m/%Y %H:%M', ${at} / 1000, 'unixepoch')`;
}
