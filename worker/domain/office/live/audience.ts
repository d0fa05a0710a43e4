import { defineNews, type News } from "#domain/kernel";
import {
  actingLevel,
  type Caller,
  type Grants,
  isAdmin,
  type Role,
  type User,
  userNews,
} from "#domain/people/accounts";
import type { Area, Topic } from "#values/live";

export const adminTopicNews = defineNews<Topic>("adminTopics");

/** The user and session at the other end of a socket. */
export interface Listener extends Role, Grants, Pick<User, "viaKey"> {
  userId: string;
  sessionId: string;
  connectedAt: number;
  expiresAt: number;
  /** Which part of the site the page is in. Undefined for an outside program. */
  area?: Area | undefined;
  /** The order, lot or user that the page is about. */
  subject?: string | undefined;
}

export function listenerOf({ user, session }: Caller, connectedAt: number): Listener {
  return {
    userId: user.id,
    ...powersOf(user),
    viaKey: user.viaKey ?? false,
    sessionId: session.id,
    connectedAt,
    expiresAt: session.expiresAt,
  };
}

/** The listener with any ban or change of level or grants in the news applied; the same object if there is none. */
export function afterNews(listener: Listener, news: News[]): Listener {
  const user = news.flatMap(userNews.recordsIn).findLast(({ id }) => id === listener.userId);
  if (!user) return listener;
  const powers = { ...powersOf(user), level: actingLevel({ ...listener, level: user.level }) };
  const fields = Object.keys(powers) as (keyof typeof powers)[];
  return fields.every((field) => powers[field] === listener[field]) ? listener : { ...listener, ...powers };
}

function powersOf({
  level,
  status,
  isOrdersOnly,
  mayViewPayments,
  approvalLimitPesewas,
}: User): Role & Grants {
  return { level, status, isOrdersOnly, mayViewPayments, approvalLimitPesewas };
}

/** Whether the listener may see a record that belongs to that user. */
export function maySee(listener: Listener, ownerId: string): boolean {
  return listener.userId === ownerId || isAdmin(listener);
}
