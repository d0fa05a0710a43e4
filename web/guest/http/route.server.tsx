// A guest's routes have no component, so Remix sends their responses as they are, with no script of its own.
// It would also answer a failure in plain text, so each route is declared through `guestRoute`.

import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { z } from "zod";
import { logError } from "#domain/kernel";
import { defaultLook } from "#values/look";
import { forAnyone, type Visit } from "../../http/route.server";
import { brandOf } from "../layout/brand";
import { Banner, ButtonLink } from "../layout/parts";
import { respond } from "./respond.server";

/** A form's fields. One that was not sent reads as undefined. */
export type Fields = Record<string, string | undefined>;

type Handler = (args: LoaderFunctionArgs) => Promise<Response>;

/** How the reader of forms refuses one that is from another site, too large or unreadable. */
const refusedForm = z.object({ data: z.string(), init: z.object({ status: z.number() }) });

export function guestRoute(
  show: (visit: Visit) => Promise<Response>,
  act: (visit: Visit, fields: Fields) => Promise<Response>,
): { loader: Handler; action: Handler } {
  const action = forAnyone.action(z.record(z.string(), z.string()), (post) => act(post, post.input));
  return { loader: withErrorPage(forAnyone.loader(show)), action: withErrorPage(action) };
}

function withErrorPage(handle: (args: LoaderFunctionArgs) => Promise<unknown>): Handler {
  return async (args) => {
    try {
      const answer = await handle(args);
      return answer instanceof Response ? answer : errorPage(args, 400, "The form could not be read.");
    } catch (error) {
      const refused = refusedForm.safeParse(error);
      if (refused.success) return errorPage(args, refused.data.init.status, refused.data.data);
      logError("A request failed", error);
      const text = `The fault is ours. If you have paid, do not pay again. Quote ${args.context.requestId} if it keeps happening.`;
      return errorPage(args, 500, text);
    }
  };
}

/** The database may be what failed, so this page reads nothing, not even the shop's name. */
function errorPage({ request }: LoaderFunctionArgs, status: number, text: string): Response {
  const { pathname } = new URL(request.url);
  const brand = {
    ...brandOf({ info: { ...defaultLook, name: "Data bundles" }, support: [] }, null),
    path: pathname,
  };
  const title = "That did not work";
  const body = (
    <>
      <Banner mark="alert" tone="danger" title={title} text={text} />
      <ButtonLink href={pathname} isPrimary>
        Try again
      </ButtonLink>
    </>
  );
  return respond({ brand, title, body }, status);
}
