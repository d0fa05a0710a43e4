// Only a script can erase the cart, and none may be running at sign-out. So the server leaves this
// cookie, which holds no secret, for the next page whose scripts run.

const NAME = "signed_out";
/** The longest that a browser keeps a cookie. */
const LIFE_SECONDS = 400 * 24 * 60 * 60;

export const signedOutCookie = `${NAME}=1; Path=/; Max-Age=${LIFE_SECONDS}; SameSite=Lax`;

/** True once after each sign-out. */
export function takeSignedOutCookie(): boolean {
  if (!document.cookie.split("; ").includes(`${NAME}=1`)) return false;
  // biome-ignore lint/suspicious/noDocumentCookie: older phones have no Cookie Store
  document.cookie = `${NAME}=; Path=/; Max-Age=0`;
  return true;
}
