import { defineSetting } from "#domain/kernel";

export const earningsSettings = defineSetting("earnings", {
  /** How long after delivery a commission becomes available. A change applies to those already in their hold. */
  holdHours: 24,
  minPayoutPesewas: 2000,
});
