import type { ShouldRevalidateFunction } from "@remix-run/react";

/**
 * Remix keeps the old data after a refusal. A buy dialog loads again, to show a changed price or balance,
 * or the order that a send placed although its answer was lost.
 */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus !== undefined || defaultShouldRevalidate;
