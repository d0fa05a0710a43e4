import { parseEmail, parseUsername } from "#domain/people/accounts";
import { type Level, levelNamed, type UserStatus, userStatusNamed } from "#values/levels";
import { parseSignedCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import { allOk, invalid, mapOk, ok, type Result } from "#values/result";
import { parseText } from "#values/text";
import { type Column, readTable, type Table } from "./read-table";

export interface ListedUser {
  line: number;
  phone: string;
  email: string;
  username: string;
  firstName: string;
  lastName: string;
  level: Level;
  status: UserStatus;
  openingPesewas: number;
}

export interface RowMessage {
  line: number;
  text: string;
}

export interface UserList {
  users: ListedUser[];
  problems: RowMessage[];
  ignoredColumns: string[];
  /** Messages about hidden parts of a workbook, which were not read. */
  leftOut: string[];
}

export const uniqueFields = ["phone", "email", "username"] as const;

/** Reads each row as a user, or says what is wrong with it. */
export async function readUsers(bytes: Uint8Array): Promise<Result<UserList>> {
  return mapOk(await readTable(bytes), ({ rows, ignored, leftOut }) => {
    const list: UserList = { users: [], problems: [], ignoredColumns: ignored, leftOut };
    const firstLines = new Map<string, number>();
    for (const row of rows) {
      const { line } = row;
      if (isFillerRow(row)) continue;
      const user = readUser(row);
      if (!user.ok) {
        const cell = row.cells[user.field as Column];
        list.problems.push({ line, text: cell ? `"${cell.slice(0, 60)}": ${user.message}` : user.message });
        continue;
      }
      const keys = uniqueFields.map((field) => `${field} ${user.value[field]}`);
      const repeated = keys.find((key) => firstLines.has(key));
      if (repeated) {
        list.problems.push({ line, text: `The ${repeated} is also in row ${firstLines.get(repeated)}.` });
        continue;
      }
      for (const key of keys) firstLines.set(key, line);
      list.users.push(user.value);
    }
    return list;
  });
}

/** True for a divider, a row of units or a total. Any other row with no phone number is reported. */
function isFillerRow({ cells: { balance = "", ...others }, hasExtraCells }: Table["rows"][number]): boolean {
  const filled = Object.values(others).filter((cell) => /[\p{L}\p{N}]/u.test(cell));
  if (filled.length === 0) return !hasExtraCells && !/\d/.test(balance);
  const words = filled.filter((cell) => !/^\d{1,5}$/.test(cell));
  return words.length === 1 && /^(?:sub|grand)? ?totals?:?$/i.test(words[0] ?? "");
}

function readUser({ line, cells, hasExtraCells, isStruck }: Table["rows"][number]): Result<ListedUser> {
  if (isStruck)
    return invalid("row", "It is struck through. Delete the row, or remove the strike to import it.");
  if (hasExtraCells)
    return invalid(
      "row",
      "It has more cells than there are headings. Put quotes round a value that holds a comma.",
    );
  // A phone number that a spreadsheet took for an amount gains decimals and separators.
  const phone = parsePhone((cells.phone ?? "").replace(/[.,]00?$/, "").replace(/(?<=\d),(?=\d{3})/g, ""));
  if (!phone.ok) return phone;
  const [first = "", ...others] = (cells.name ?? "").split(" ");
  const name = (typed: string, field: string): Result<string> =>
    parseText(typed, { field, label: "A name", maxLength: 60, optional: true });
  const details = allOk({
    // Every account has an address, and mail to `.invalid` reaches nobody.
    email: parseEmail(cells.email || `${phone.value}@no-email.invalid`),
    username: parseUsername(cells.username || phone.value),
    firstName: name(cells.firstName || first, "firstName"),
    lastName: name(cells.lastName || others.join(" "), "lastName"),
    level: parseLevel(cells.level || "Customer"),
    status: parseStatus(cells.status || "Active"),
    openingPesewas: parseBalance(cells.balance || "0"),
  });
  return mapOk(details, (value) => ({ line, phone: phone.value, ...value }));
}

function parseLevel(typed: string): Result<Level> {
  const level = levelNamed(typed.normalize("NFKC").replace(/[\p{P}]|s$/giu, ""));
  if (level === "Admin")
    return invalid("level", "An Admin cannot be imported. Give another level, and promote them afterwards.");
  return level ? ok(level) : invalid("level", "The level must be Customer, Agent or Super Agent.");
}

function parseStatus(typed: string): Result<UserStatus> {
  const status = userStatusNamed(typed.normalize("NFKC").replace(/\p{P}/gu, ""));
  return status ? ok(status) : invalid("status", "The status must be Active or Banned.");
}

/** Money has two decimals, so a comma before one or two last digits is a decimal mark in every locale. */
function parseBalance(typed: string): Result<number> {
  // The accounting format shows zero as a dash.
  if (/^(GH[SC₵¢] ?)?\p{Pd}$/iu.test(typed)) return ok(0);
  let text = typed.replace(/(?<=\d)[ '](?=\d{3}(?!\d))/g, "");
  if (/,\d{1,2}\D*$/.test(text)) text = text.replace(/\.(?=\d{3}\D)/g, "").replace(/,(?=\d{1,2}\D*$)/, ".");
  else if (/^\D*[1-9]\d{0,2}\.\d{3}\D*$/.test(text)) {
    return invalid(
      "balance",
      "The point may mark thousands or decimals. Write the balance with two decimals.",
    );
  }
  // Scientific notation is taken only when its digits reach the pesewas, since it may have been rounded.
  const [, decimals = "", power] = /^\d(?:\.(\d+))?E([+-]?\d\d?)$/i.exec(text) ?? [];
  if (power && decimals.length - Number(power) >= 2) text = String(Number(text));
  // A spreadsheet's sums leave floating-point error, as in 12.100000000000001.
  if (/^\d+\.\d\d(0{6}|9{6})\d*$/.test(text)) text = Number(text).toFixed(2);
  const pesewas = parseSignedCedis(text, "balance");
  return pesewas.ok && pesewas.value < 0 ? invalid("balance", "A wallet cannot open with a debt.") : pesewas;
}
