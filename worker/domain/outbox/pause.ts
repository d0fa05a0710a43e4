import { type SQL, sql } from "drizzle-orm";
import { defineSetting } from "../settings/setting";
import { settings } from "../settings/tables";

/** While it is on, jobs are still added but none is taken, and nothing is swept. */
export const workPause = defineSetting("work_pause", { isPaused: false });

/** The same test in SQL, so that taking a job and finding the shop unpaused are one statement. */
export const isRunning: SQL = sql`not exists (
  select 1 from ${settings} pause where pause.name = 'work_pause' and pause.value ->> 'isPaused')`;
