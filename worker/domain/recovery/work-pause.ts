import { pauseSettingName } from "../outbox/pause";
import { defineSetting } from "../settings/setting";

/** While it is on, jobs are still added but none is taken, and nothing is swept. */
export const workPause = defineSetting(pauseSettingName, { isPaused: false });
