import { type SQL, sql } from "drizzle-orm";

export const pauseSettingName = "work_pause";

/**
 * In SQL, so that taking a job and finding the shop unpaused are one statement. The table is named
 * and not imported, because settings depend on the outbox.
 */
export const isRunning: SQL = sql.raw(`not exists (
  select 1 from settings pause where pause.name = '${pauseSettingName}' and pause.value ->> 'isPaused')`);
