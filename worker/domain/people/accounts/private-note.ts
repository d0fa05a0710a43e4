import { and, eq, ne, type SQL } from "drizzle-orm";
import {
  auditWriteIfChanged,
  commit,
  type Database,
  type Read,
  type Shop,
  withRetries,
} from "#domain/kernel";
import { only } from "#values/assert";
import { ok, type Result } from "#values/result";
import { parseText } from "#values/text";
import { getUser } from "./find-users";
import { userNotes, users } from "./tables";
import type { User } from "./user";

export type PrivateNote = Pick<typeof userNotes.$inferSelect, "text" | "version" | "savedAt"> & {
  /** The username of the admin who saved it last. */
  by: string;
};

export interface NoteEdit {
  text: string;
  /** The version that the admin started from, or 0 if there was no note. */
  version: number;
}

/**
 * Returns the note as it now stands. `isSaved` is false if another admin saved first: then theirs is kept.
 * The audit log records that it changed, but not its text.
 */
export async function savePrivateNote(
  shop: Shop,
  admin: User,
  userId: string,
  edit: NoteEdit,
): Promise<Result<{ note: PrivateNote; isSaved: boolean }>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const text = parseText(edit.text, {
    field: "note",
    label: "A note",
    maxLength: 2000,
    optional: true,
    multiline: true,
  });
  if (!text.ok) return text;
  const { db } = shop;
  const row = { text: text.value, version: edit.version + 1, actorId: admin.id, savedAt: shop.now() };
  const isOwnTurn = and(eq(userNotes.version, edit.version), ne(userNotes.text, row.text)) as SQL;
  const writes = [
    db
      .insert(userNotes)
      .values({ ...row, userId })
      .onConflictDoUpdate({ target: userNotes.userId, set: row, setWhere: isOwnTurn }),
    auditWriteIfChanged(shop, admin.id, "changed the private note", userId),
  ];
  const { notes } = await withRetries(shop, () => commit(db, writes, { notes: privateNoteOf(db, userId) }));
  const note = only(notes, "the note");
  return ok({ note, isSaved: note.text === row.text });
}

/** It checks no permission, and only an admin may see the result. */
export function privateNoteOf(db: Database, userId: string): Read<PrivateNote[]> {
  const { text, version, savedAt } = userNotes;
  return db
    .select({ text, version, savedAt, by: users.username })
    .from(userNotes)
    .innerJoin(users, eq(users.id, userNotes.actorId))
    .where(eq(userNotes.userId, userId));
}
