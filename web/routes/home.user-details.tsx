import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Profile } from "../profile/profile";
import { loadProfile, profileAction, profileSchema } from "../profile/profile.server";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Profile");

export const loader = forUsers.loader(loadProfile);
export const action = forUsers.action(profileSchema, (post) => profileAction(post, "/home/user-details"));

export default function UserDetails(): ReactElement {
  return <Profile {...useLoaderData<typeof loader>()} />;
}
