import type { MetaFunction } from "@remix-run/cloudflare";
import { isRouteErrorResponse, useRouteLoaderData } from "@remix-run/react";
import type { Flash } from "../http/flash.server";

/** The parts of the shop's look that the owner has set. All but `tagline` and `css` are addresses. */
export type PageLook = Partial<
  Record<"tagline" | "css" | "logo" | "favicon" | "touchIcon" | "manifest", string>
>;

export type RootData = {
  flash: Flash | null;
  shopName: string;
  footerCredit: string;
  look: PageLook;
  /** The page of the shop that led here, with its query. */
  referrer: string | null;
};

/** For error pages, where the root's loader may have failed or never run. */
const FALLBACK: RootData = {
  flash: null,
  shopName: "Cedi Bundles",
  footerCredit: "",
  look: {},
  referrer: null,
};

export function useRootData(): RootData {
  return useRouteLoaderData<RootData>("root") ?? FALLBACK;
}

/** A route's `meta`: `export const meta = pageTitle("Orders")`. */
export function pageTitle(title: string): MetaFunction {
  return ({ matches, error }) => {
    const { shopName } = (matches[0]?.data as RootData | undefined) ?? FALLBACK;
    return [{ title: `${error ? errorTitle(error) : title} · ${shopName}` }];
  };
}

export function errorTitle(error: unknown): string {
  return isRouteErrorResponse(error) && error.status === 404 ? "Page not found" : "Something went wrong";
}
