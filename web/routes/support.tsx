import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getSupportMenu } from "#domain/messaging/telegram/support-menu";
import { PublicPage } from "../info/public-page";
import { SupportLinks } from "../info/support-links";
import { pageTitle } from "../root-data";
import { Card } from "../ui/card";

export const meta = pageTitle("Support");

export async function loader({ context }: LoaderFunctionArgs) {
  return { support: (await getSupportMenu(context.shop)).support };
}

export default function Support(): ReactElement {
  return (
    <PublicPage
      title="Support"
      description="Quote the reference of your order or top-up. Never share your password or mobile-money PIN."
    >
      <Card>
        <SupportLinks entries={useLoaderData<typeof loader>().support} />
      </Card>
    </PublicPage>
  );
}
