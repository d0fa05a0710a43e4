import { importLimits } from "#domain/kernel/spreadsheets";
import { noPassword, parseEmail, parseUsername } from "#domain/people/accounts";
import { noEmailSuffix, realEmail } from "#values/email";
import type { Level, UserStatus } from "#values/levels";
import { allOk, invalid, mapOk, ok, type Refusal, type Result } from "#values/result";
import { parseText } from "#values/text";
import { leaveOut, type MappedWord } from "#values/user-import";
import type { Column } from "./headings";
import { parseListedPhone, parseOpening } from "./read-cells";
import { readTable, type Table, type TableRow } from "./read-table";
import { type UnknownWord, WordReader } from "./read-words";

export interface ListedUser {
  line: number;
  phone: string;
  email: string;
  username: string;
  firstName: string;
  lastName: string;
  level: Exclude<Level, "Admin">;
  status: UserStatus;
  /** Negative for a debt. */
  openingPesewas: number;
  /** A bcrypt hash, or `noPassword`. */
  passwordHash: string;
}

export interface RowMessage {
  line: number;
  text: string;
}

export interface UserList extends Omit<Table, "rows"> {
  users: ListedUser[];
  problems: RowMessage[];
  unknownWords: UnknownWord[];
  /** Rows that the owner's mapping leaves out. */
  skippedCount: number;
}

export const uniqueFields = ["phone", "email", "username"] as const;

export async function readUsers(bytes: Uint8Array, mapping: MappedWord[] = []): Promise<Result<UserList>> {
  return mapOk(await readTable(bytes, importLimits), (table) => listUsers(table, mapping));
}

/** Reads each row as a user, or says what is wrong with it. */
export function listUsers(table: Table, mapping: MappedWord[]): UserList {
  const { rows, titles, ignoredColumns, leftOut } = table;
  const words = new WordReader(mapping);
  const users: ListedUser[] = [];
  const problems: RowMessage[] = [];
  const firstLines = new Map<string, number>();
  let skippedCount = 0;
  for (const row of rows.filter((one) => !isFillerRow(one))) {
    const { line, cells } = row;
    const level = words.read("level", cells.level || "Customer");
    const status = words.read("status", cells.status || "Active");
    if (level === leaveOut || status === leaveOut) {
      skippedCount++;
      continue;
    }
    const user = readUser(row, level, status);
    if (!user.ok) {
      const cell = cells[user.field as Column];
      problems.push({ line, text: cell ? `"${cell.slice(0, 60)}": ${user.message}` : user.message });
      continue;
    }
    const keys = uniqueFields.map((field) => `${field} ${user.value[field]}`);
    const repeated = keys.find((key) => firstLines.has(key));
    if (repeated) {
      problems.push({ line, text: `The ${repeated} is also in row ${firstLines.get(repeated)}.` });
      continue;
    }
    for (const key of keys) firstLines.set(key, line);
    users.push(user.value);
  }
  return { users, problems, unknownWords: words.unknown, skippedCount, titles, ignoredColumns, leftOut };
}

/** True for a divider, a row of units or a total. Any other row with no phone number is reported. */
function isFillerRow({
  cells: { balance = "", debt = "", ...others },
  hasExtraCells,
  hasStrayHash,
}: TableRow): boolean {
  if (hasStrayHash) return false;
  const filled = Object.values(others).filter((cell) => /[\p{L}\p{N}]/u.test(cell));
  if (filled.length === 0) return !hasExtraCells && !/\d/.test(balance + debt);
  const words = filled.filter((cell) => !/^\d{1,5}$/.test(cell));
  return words.length === 1 && /^(?:sub|grand)? ?totals?:?$/i.test(words[0] ?? "");
}

function readUser(
  { line, cells, hasExtraCells, hasStrayHash, isStruck }: TableRow,
  level: ListedUser["level"] | undefined,
  status: UserStatus | undefined,
): Result<ListedUser> {
  if (isStruck)
    return invalid("row", "It is struck through. Delete the row, or remove the strike to import it.");
  if (hasExtraCells)
    return invalid(
      "row",
      "It has more cells than there are headings. Put quotes round a value that holds a comma.",
    );
  if (hasStrayHash)
    return invalid("row", "A password's hash is in another column. Move the cells under their headings.");
  const phone = parseListedPhone(cells.phone ?? "");
  if (!phone.ok) return phone;
  const [first = "", ...others] = (cells.name ?? "").split(" ");
  const name = (typed: string, field: string): Result<string> =>
    parseText(typed, { field, label: "A name", maxLength: 60, optional: true });
  const details = allOk({
    email: parseListedEmail(cells.email ?? "", phone.value),
    username: parseUsername(cells.username || phone.value),
    firstName: name(cells.firstName || first, "firstName"),
    lastName: name(cells.lastName || others.join(" "), "lastName"),
    level: level ? ok(level) : unknownLevel(cells.level ?? ""),
    status: status ? ok(status) : invalid("status", "The status must be Active or Banned."),
    openingPesewas: parseOpening(cells),
  });
  const passwordHash = cells.password ?? noPassword;
  return mapOk(details, (value) => ({ line, phone: phone.value, passwordHash, ...value }));
}

function parseListedEmail(typed: string, phone: string): Result<string> {
  const isNone = /^(n\/?a|nil|none|no e-?mail|\p{Pd}*)$/iu.test(realEmail(typed));
  return isNone ? ok(phone + noEmailSuffix) : parseEmail(typed);
}

function unknownLevel(typed: string): Refusal {
  return /admin/i.test(typed)
    ? invalid("level", "An Admin cannot be imported. Give another level, and promote them afterwards.")
    : invalid("level", "The level must be Customer, Agent or Super Agent.");
}
