import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { levels, userStatuses } from "../../../values/levels";
import { unknownDevice } from "./device";

/** Only this exact SQL gets the partial indexes of those who owe, and of those who may not buy. */
export const isInDebt = sql`wallet_debt_pesewas > 0`;
export const isFrozenUser = sql`is_buying_frozen = 1`;

export const users = sqliteTable(
  "users",
  {
    id: text("id").primaryKey(),
    username: text("username").notNull().unique(),
    email: text("email").notNull().unique(),
    phone: text("phone").notNull().unique(),
    firstName: text("first_name").notNull().default(""),
    lastName: text("last_name").notNull().default(""),
    passwordHash: text("password_hash").notNull(),
    level: text("level", { enum: levels }).notNull().default("Customer"),
    status: text("status", { enum: userStatuses }).notNull().default("Active"),
    /** Marks an Admin as staff, who handle orders, and beyond that may do only what the next two columns allow. */
    isOrdersOnly: integer("is_orders_only", { mode: "boolean" }).notNull().default(false),
    /** Lets staff look up top-ups and payments. */
    mayViewPayments: integer("may_view_payments", { mode: "boolean" }).notNull().default(false),
    /** The total of top-ups that staff may approve in a day. At zero they decide none. */
    approvalLimitPesewas: integer("approval_limit_pesewas").notNull().default(0),
    /** Only the ledger writes this. It lives here so that one read gives a page its user and balance. */
    balancePesewas: integer("balance_pesewas").notNull().default(0),
    /** What the wallet owes the shop. Only the ledger writes this, and `debt_checks` holds its constraints. */
    debtPesewas: integer("wallet_debt_pesewas").notNull().default(0),
    /** An admin has stopped this user from buying. They can still sign in and top up. */
    isBuyingFrozen: integer("is_buying_frozen", { mode: "boolean" }).notNull().default(false),
    /** Pesewas by the id of a package, or null for none. They live here so that whatever has a user has their prices. */
    specialPrices: text("special_prices", { mode: "json" }).$type<Record<string, number>>(),
    /** When the user last changed their own phone number. Null if they never have. */
    phoneChangedAt: integer("phone_changed_at"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("users_by_time").on(table.createdAt, table.id),
    index("users_by_level").on(table.level, table.createdAt, table.id),
    index("users_by_status").on(table.status, table.createdAt, table.id),
    index("users_in_debt").on(table.createdAt, table.id).where(isInDebt),
    index("users_frozen").on(table.createdAt, table.id).where(isFrozenUser),
    index("users_with_special_prices").on(table.username).where(sql`${table.specialPrices} is not null`),
    index("users_without_password").on(table.id).where(sql`password_hash = ''`),
    check("users_balance", sql`${table.balancePesewas} >= 0`),
    check("users_level", oneOf(table.level, levels)),
    check("users_status", oneOf(table.status, userStatuses)),
  ],
);

/** The column that says whose a row is. */
export function userIdColumn() {
  return text("user_id")
    .notNull()
    .references(() => users.id);
}

/** Who banned or froze a user, when and why. Only admins see it, so it is kept out of `users`. */
export const userRestrictions = sqliteTable(
  "user_restrictions",
  {
    userId: userIdColumn(),
    kind: text("kind", { enum: ["ban", "freeze"] }).notNull(),
    reason: text("reason").notNull(),
    actorId: text("actor_id").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.kind] })],
);

/** What admins have written about a user. Only they see it. */
export const userNotes = sqliteTable("user_notes", {
  userId: userIdColumn().primaryKey(),
  text: text("text").notNull(),
  /** Counts the saves, so that one made from an older version is refused. */
  version: integer("version").notNull(),
  actorId: text("actor_id").notNull(),
  savedAt: integer("saved_at").notNull(),
});

export const sessions = sqliteTable(
  "sessions",
  {
    /** The hash of the session's token. */
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    /** In plain words, such as "Chrome on Android". */
    device: text("device").notNull().default(unknownDevice),
    createdAt: integer("created_at").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [index("sessions_by_user").on(table.userId), index("sessions_by_expiry").on(table.expiresAt)],
);

/** The secret shared with a user's authenticator app. Turning two-step verification off deletes the row. */
export const twoStepSecrets = sqliteTable("second_steps", {
  userId: userIdColumn().primaryKey(),
  sealedSecret: text("sealed_secret").notNull(),
  /** The session that is setting it up, the only one allowed to see the secret. Null once it is on. */
  setUpSessionId: text("set_up_session_id"),
  /** The 30-second period of the last code used. Only a later one is accepted, to prevent a replay. */
  lastPeriod: integer("last_period").notNull(),
});

/** Using a code deletes its row. */
export const recoveryCodes = sqliteTable(
  "recovery_codes",
  {
    /** The keyed hash of the user and the code. */
    id: text("id").primaryKey(),
    userId: text("user_id")
      .notNull()
      .references(() => twoStepSecrets.userId),
  },
  (table) => [index("recovery_codes_by_user").on(table.userId)],
);

/** Revoking a key deletes its row. */
export const apiKeys = sqliteTable(
  "api_keys",
  {
    /** The hash of the key. */
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    name: text("name").notNull(),
    /** The key's last characters, so that its owner can tell which one a site holds. */
    ending: text("ending").notNull(),
    createdAt: integer("created_at").notNull(),
    lastUsedAt: integer("last_used_at"),
  },
  (table) => [uniqueIndex("api_keys_by_user").on(table.userId, table.name)],
);

/** Keyed by phone number, registered or not, so that the wait does not reveal which numbers have accounts. */
export const signInFailures = sqliteTable("sign_in_failures", {
  phone: text("phone").primaryKey(),
  count: integer("count").notNull(),
  failedAt: integer("failed_at").notNull(),
});

export const passwordResets = sqliteTable(
  "password_resets",
  {
    /** The hash of the link's token. */
    id: text("id").primaryKey(),
    userId: userIdColumn(),
    expiresAt: integer("expires_at").notNull(),
    /** A welcome link that goes by SMS. A user has at most one. */
    isTexted: integer("is_texted", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    index("password_resets_by_user").on(table.userId, table.expiresAt),
    uniqueIndex("password_resets_texted").on(table.userId).where(sql`is_texted`),
    index("password_resets_by_expiry").on(table.expiresAt),
  ],
);

/** The last day's requests for a reset code, for every number that was typed. */
export const resetCodes = sqliteTable(
  "reset_codes",
  {
    id: text("id").primaryKey(),
    phone: text("phone").notNull(),
    /** Null when no code was sent, because the number has no account that a code may reset. */
    userId: text("user_id").references(() => users.id),
    /** The keyed hash of the id and the code. Null once the password has changed. */
    codeHash: text("code_hash"),
    tries: integer("tries").notNull().default(0),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("reset_codes_by_phone").on(table.phone, table.createdAt),
    index("reset_codes_by_time").on(table.createdAt),
    index("reset_codes_sent").on(table.createdAt).where(sql`user_id is not null`),
  ],
);

/** When each user's password was last set without the old one. Payouts wait for a while after that. */
export const lastPasswordResets = sqliteTable("last_password_resets", {
  userId: userIdColumn().primaryKey(),
  resetAt: integer("reset_at").notNull(),
});
