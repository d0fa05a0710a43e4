// A route says whom it is for as it declares its loader and its action:
//
//     export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
//       const saved = await saveSomething(shop, admin, input);
//       return saved.ok ? finish("/admin/something", "Saved.") : refuse(saved);
//     });
//
// Remix runs a child's loader and action whatever its parent decides, so each one needs a guard of its own.
import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import type { z } from "zod";
import type { Shop } from "#domain/kernel";
import { decidesTopUps, handlesOrders, isAdmin, type User, viewsPayments } from "#domain/people/accounts";
import { isAgentLevel } from "#values/levels";
import { parseForm, type Refuse } from "../forms/form.server";
import { type Flash, redirectWithFlash } from "./flash.server";
import { requireCaller, requireRole } from "./session.server";

/** What a loader is given, besides who is asking. */
export type Visit = LoaderFunctionArgs & { shop: Shop; url: URL };

/** What an action is given, besides who is asking. */
export type Post<Input> = Visit & {
  input: Input;
  refuse: Refuse;
  /** Redirects, and shows the message on the page that follows. */
  finish: (to: string, message: string | Flash) => Response;
};

/** For the helpers of a route that is for admins or staff. */
export type AdminVisit = Visit & { admin: User };
export type AdminPost<Schema> = Post<z.output<Schema>> & AdminVisit;

export const forAnyone = guardedBy(async () => ({}));
export const forUsers = guardedBy(requireCaller);
export const forAgents = guardedBy(async (visit) => ({
  user: await requireRole(visit, ({ level }) => isAgentLevel(level)),
}));
/** Admits staff as well as full Admins. */
export const forStaff = guardedBy(async (visit) => ({ admin: await requireRole(visit, handlesOrders) }));
/** Admits full Admins, and staff who may look up top-ups and payments. */
export const forPaymentViewers = guardedBy(async (visit) => ({
  admin: await requireRole(visit, viewsPayments),
}));
/** Admits full Admins, and staff who may approve top-ups. */
export const forApprovers = guardedBy(async (visit) => ({ admin: await requireRole(visit, decidesTopUps) }));
export const forAdmins = guardedBy(async (visit) => ({ admin: await requireRole(visit, isAdmin) }));

/** `guard` says who is asking, or throws a redirect. It runs before the form is read. */
function guardedBy<Who extends object>(guard: (args: LoaderFunctionArgs) => Promise<Who>) {
  function loader<Data>(load: (visit: Visit & Who) => Promise<Data>) {
    return async (args: LoaderFunctionArgs): Promise<Data> =>
      load({ ...args, ...(await guard(args)), shop: args.context.shop, url: new URL(args.request.url) });
  }

  function action<Schema extends z.ZodType, Answer>(
    schema: Schema,
    act: (post: Post<z.output<Schema>> & Who) => Promise<Answer>,
  ) {
    return loader(async (visit) => {
      const form = await parseForm(visit.request, schema);
      if (!form.ok) return form.refused;
      const finish = (to: string, message: string | Flash) => redirectWithFlash(visit.request, to, message);
      return act({ ...visit, input: form.input, refuse: form.refuse, finish });
    });
  }

  return { loader, action };
}
