// Every account has a unique e-mail address, so an imported user who has none gets a placeholder.

/** Mail to `.invalid` reaches nobody. */
export const noEmailSuffix = "@no-email.invalid";

/** The address, or an empty string for a placeholder. Whatever shows or mails an address goes through this. */
export function realEmail(email: string): string {
  return email.endsWith(noEmailSuffix) ? "" : email;
}
