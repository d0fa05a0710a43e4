import { connectionsPath } from "./connections";

/** The admin pages to which the set-up list leads. Each leads back while the list is shown. */
export const setupPages = {
  connections: connectionsPath,
  prices: "/admin/price-list",
  routes: "/admin/suppliers",
  payees: "/admin/payment-settings",
  info: "/admin/extras",
  momo: "/admin/momo",
  look: "/admin/look",
  importUsers: "/admin/import-users",
  profile: "/admin/user-details",
} as const;
