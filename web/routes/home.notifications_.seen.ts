import { z } from "zod";
import { markRead } from "#domain/messaging/notifications";
import { forUsers } from "../http/route.server";

const schema = z.object({ ids: z.string().regex(/^[\d,]+$/), asOf: z.coerce.number().int() });

/** Where the list's script says what was seen. */
export const action = forUsers.action(schema, async ({ shop, user, input: { ids, asOf } }) => {
  await markRead(shop, user, { ids: ids.split(",").map(Number), asOf });
  return new Response(null, { status: 204 });
});
