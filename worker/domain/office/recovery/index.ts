// Making a restored database safe to run.

export { type Recovery, recover } from "./recover";
export { resumeWork } from "./resume-work";
export { settleRestored } from "./settle-restored";
