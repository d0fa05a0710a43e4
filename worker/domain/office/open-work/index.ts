// The work that a service has yet to finish under the shop's present key, for whoever is about to change that key.

export * from "./open-work";
