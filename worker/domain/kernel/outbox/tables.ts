import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Lane } from "./job";

/** Work that must follow a commit. A job is deleted when it is done. */
export const jobs = sqliteTable(
  "jobs",
  {
    /** Never used twice, so that it can serve as a key at the other end. */
    id: integer("id").primaryKey({ autoIncrement: true }),
    lane: text("lane").notNull().$type<Lane>(),
    kind: text("kind").notNull(),
    /** The reference or id of what the job is about. */
    subject: text("subject").notNull(),
    /** A secret that the job needs, encrypted. */
    sealed: text("sealed"),
    status: text("status", { enum: ["waiting", "dead"] })
      .notNull()
      .default("waiting"),
    /** When it is due. Taking a job moves this to the end of its lease. */
    runAt: integer("run_at").notNull(),
    /** How often it was taken. A runner whose lease was taken over can no longer change it. */
    takes: integer("takes").notNull().default(0),
    /** Runs in a row that failed or never ended. */
    failures: integer("failures").notNull().default(0),
    problem: text("problem").notNull().default(""),
    createdAt: integer("created_at").notNull(),
    /** Set on a waiting job of which there may be only one for its kind and subject. See `isSingle`. */
    singleKey: text("single_key"),
    /** Such a job was asked for since it was last taken, so its present run may have missed a change. */
    runsAgain: integer("runs_again", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    index("jobs_due").on(table.status, table.lane, table.runAt),
    index("jobs_in_trouble").on(table.status).where(sql`${table.problem} != ''`),
    uniqueIndex("jobs_single").on(table.singleKey).where(sql`single_key is not null`),
  ],
);

/** A single job to run after each change to a lot or a payment. Any number may watch the same one. */
export const watches = sqliteTable(
  "watches",
  {
    /** The reference of a lot or a payment. */
    watched: text("watched").notNull(),
    lane: text("lane").notNull().$type<Lane>(),
    kind: text("kind").notNull(),
    subject: text("subject").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.watched, table.kind, table.subject] }),
    index("watches_by_expiry").on(table.expiresAt),
  ],
);
