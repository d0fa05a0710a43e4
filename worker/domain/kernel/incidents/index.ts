// The store of open incidents. The inbox in `office/` shows and settles them.

export * from "./incident";
