import type { User } from "#domain/people/accounts";

type Named = Pick<User, "username" | "phone" | "firstName" | "lastName">;

/** Empty unless an import or the API gave them a name. */
export function fullName({ firstName, lastName }: Named): string {
  return `${firstName} ${lastName}`.trim();
}

/** Someone who was imported without a username has their number as one, so their name says more. */
export function displayName(user: Named): string {
  return (user.username === user.phone && fullName(user)) || user.username;
}
