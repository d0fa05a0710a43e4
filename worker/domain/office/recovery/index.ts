// Making a restored database safe to run.

export { type Recovery, recover, resumeWork } from "./recover";
export { searchSupplier } from "./search-suppliers";
export { settleRestored } from "./settle-restored";
