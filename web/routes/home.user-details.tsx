import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { requireCaller } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { Profile } from "../profile/profile";
import { loadProfile, profileAction } from "../profile/profile.server";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Profile");

export async function loader(args: LoaderFunctionArgs) {
  return loadProfile(args.context.shop, await requireCaller(args));
}

export async function action(args: ActionFunctionArgs) {
  return profileAction(args, "/home/user-details");
}

export default function UserDetails(): ReactElement {
  return <Profile {...useLoaderData<typeof loader>()} />;
}
