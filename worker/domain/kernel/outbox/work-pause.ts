import { type SQL, sql } from "drizzle-orm";
import { defineSetting } from "../settings/setting";

/** While it is on, jobs are still added but none is taken, and nothing is swept. */
export const workPause = defineSetting("work_pause", { isPaused: false });

/** In SQL, so that taking a job and finding the shop unpaused are one statement. */
export const isRunning: SQL = sql`not ${workPause.isOn("isPaused")}`;
