import { defineSetting } from "#domain/kernel/settings/setting";
import { pauseSettingName } from "./pause";

/** While it is on, jobs are still added but none is taken, and nothing is swept. */
export const workPause = defineSetting(pauseSettingName, { isPaused: false });
