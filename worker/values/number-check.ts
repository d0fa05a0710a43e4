/** While a supplier's answer about a number is awaited, a page or a chat asks the shop for it this often. */
export const recheckMs = 700;

/** By then every answer has come or been given up. */
export const maxRechecks = 40;
