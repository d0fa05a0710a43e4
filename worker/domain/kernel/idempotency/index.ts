// Keys, which make a repeated request act once.

export { changeOnce } from "./change-once";
export * from "./keys";
export { pruneKeys } from "./prune-keys";
