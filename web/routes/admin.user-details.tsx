import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { requireCaller, requireStaff } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import { Profile } from "../profile/profile";
import { loadProfile, profileAction } from "../profile/profile.server";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Profile");

export async function loader(args: LoaderFunctionArgs) {
  await requireStaff(args);
  return loadProfile(args.context.shop, await requireCaller(args));
}

export async function action(args: ActionFunctionArgs) {
  await requireStaff(args);
  return profileAction(args, "/admin/user-details");
}

export default function UserDetails(): ReactElement {
  return <Profile {...useLoaderData<typeof loader>()} />;
}
