import { and, eq, inArray, min } from "drizzle-orm";
import { commit, read, type Shop } from "#domain/kernel";
import {
  closeIncidentWrites,
  type Incident,
  incidentsMatching,
  incidentWrites,
} from "#domain/kernel/incidents";
import { formatDateTime, hourMs, minuteMs } from "#values/dates";
import { lastLinks } from "./balance-chain";
import { momoAccounts, momoPort } from "./port";
import { momoSettings } from "./settings";
import { momoMessages } from "./tables";

/** The forwarding app retries within minutes, so a message that is later than this is probably lost. */
const lastingGapMs = 15 * minuteMs;

/** Opens incidents for a lasting gap, a fork and a silent phone, and closes those whose cause has gone. */
export async function updateMomoIncidents(shop: Shop): Promise<void> {
  const { db } = shop;
  const now = shop.now();
  const { open, held, saved, mtn, telecel } = await read(db, {
    open: incidentsMatching(db, { kinds: ["momo_gap", "momo_fork", "momo_silent"] }),
    held: db
      .select({ account: momoMessages.account, since: min(momoMessages.createdAt) })
      .from(momoMessages)
      .where(and(inArray(momoMessages.account, momoAccounts), eq(momoMessages.trust, "gap")))
      .groupBy(momoMessages.account),
    saved: momoSettings.query(db),
    mtn: lastLinks(db, "MTN", 1),
    telecel: lastLinks(db, "Telecel", 1),
  });

  const wanted = held.flatMap(({ account, since }): Incident[] => {
    if (!account || since === null) return [];
    const detail = `A message of ${formatDateTime(since)} does not follow from the last trusted balance.`;
    return now - since >= lastingGapMs ? [{ kind: "momo_gap", subject: account, detail }] : [];
  });
  const heads = [...mtn, ...telecel];
  for (const { account } of heads.filter(({ kind }) => kind === "fork")) {
    const detail = `Two messages follow from the same ${account} balance. Automatic credit is off for that account until you enter its true balance.`;
    wanted.push({ kind: "momo_fork", subject: account, detail });
  }
  const { silentHours, lastHeardAt } = momoSettings.from(saved);
  const quietSince = Math.max(lastHeardAt, ...heads.map(({ at }) => at));
  if (momoPort.of(shop) && heads.length > 0 && silentHours > 0 && now - quietSince >= silentHours * hourMs) {
    const detail = `No message has been forwarded since ${formatDateTime(quietSince)}.`;
    wanted.push({ kind: "momo_silent", subject: "Phone", detail });
  }

  const isSame = (a: Incident, b: Incident): boolean => a.kind === b.kind && a.subject === b.subject;
  const news = wanted.filter((one) => !open.some((old) => isSame(old, one) && old.detail === one.detail));
  const ended = open.filter((old) => !wanted.some((one) => isSame(old, one)));
  await commit(db, [
    ...incidentWrites(shop, news),
    ...ended.flatMap(({ kind, subject }) => closeIncidentWrites(shop, [kind], [subject])),
  ]);
}
