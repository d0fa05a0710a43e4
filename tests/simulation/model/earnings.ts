import type { World } from "../world";
import type { Sale } from "./guests";
import { transfersTo } from "./paystack";
import { grouped, type Move, must, mustMatch, total } from "./violation";

/** Works out each agent's earnings from her sales and from what was sent to her, once work has drained. */
export function bookEarnings(world: World, move: Move, sales: Sale[]): void {
  const { sqlite } = world;
  const commissions = sqlite.rows("select * from commissions");
  const earning = sales.filter(({ pesewas }) => pesewas > 0);
  must(commissions.length === earning.length, "Each sale has one commission", { commissions, sales });
  const commissionsOf = grouped(commissions, "order_reference");
  const incidentsOf = grouped(sqlite.rows("select subject from concerns"), "subject");
  const judged = earning.map((sale) => {
    const [row] = commissionsOf(sale.order.reference);
    const isRight = row?.user_id === sale.agentId && row.amount_pesewas === sale.pesewas;
    must(isRight, "A commission is the store's price less the agent's", { sale, row });
    // One whose sale an admin has yet to look at may stay in its hold.
    const isInDoubt = [sale.order.reference, sale.payment].flatMap(incidentsOf).length > 0;
    const isPending = sale.stands && isInDoubt && row.state === "held";
    must(
      isPending || sale.stands === (row.state === "released"),
      "A commission is kept only if its sale stands",
      { sale, row },
    );
    return { ...sale, isPending };
  });

  for (const {
    agent: { id },
  } of world.stores) {
    const standing = judged.filter(({ agentId, stands }) => agentId === id && stands);
    const pending = total(standing, ({ isPending, pesewas }) => (isPending ? pesewas : 0));
    const earned = total(standing, ({ pesewas }) => pesewas) - pending;
    move("commissions", `earnings of ${id}`, earned);
    move(`payouts of ${id}`, "card", 0);
    const net = earned - bookMoves(world, move, id) - bookPayouts(world, move, id);
    const due = { pending, available: Math.max(net, 0), debt: Math.max(-net, 0) };
    const [stored = { pending: 0, available: 0, debt: 0 }] = sqlite.rows(
      "select pending_pesewas as pending, available_pesewas as available, debt_pesewas as debt from earnings_accounts where user_id = ?",
      id,
    );
    const isRight = Object.keys(due).every((figure) => stored[figure] === due[figure]);
    must(isRight, "An agent has had her commissions and no more, or owes the rest", { id, due, stored });
  }
}

/** Returns what went to her wallet. */
function bookMoves({ sqlite, diary }: World, move: Move, id: string): number {
  const made = sqlite.rows(
    "select amount_pesewas from transfers where kind = 'earnings_move' and user_id = ?",
    id,
  );
  const movesOf = grouped(made, "amount_pesewas");
  const asked = diary.moves.filter(({ userId }) => userId === id);
  const pesewas = total(asked, (one) => (isMade(one, movesOf(one.pesewas).length) ? one.pesewas : 0));
  move(`earnings of ${id}`, id, pesewas);
  return pesewas;
}

/** Returns what reached her phones. */
function bookPayouts(world: World, move: Move, id: string): number {
  const { sqlite, diary } = world;
  const endingsOf = grouped(diary.payoutEndings, "phone");
  const asked = diary.payouts.filter(({ userId }) => userId === id);
  return total(asked, (payout) => {
    const { phone, pesewas } = payout;
    const rows = sqlite.rows("select status from payouts where phone = ?", phone);
    const transfers = transfersTo(world, phone);
    const endings = endingsOf(phone).map(({ ending }) => ending);
    const evidence = { payout, rows, transfers, endings };
    const times = transfers.length + endings.length;
    must(times === (isMade(payout, rows.length) ? 1 : 0), "A payout is paid or returned once", evidence);
    if (times === 0) return 0;
    const [transfer] = transfers;
    must(!transfer || transfer.amount === pesewas, "A payout is sent as it was asked for", evidence);
    const isPaid = transfer?.status === "success" || endings[0] === "paid by hand";
    const status = isPaid ? "paid" : (endings[0] ?? "failed");
    must(rows[0].status === status, "A payout ends as its money did", evidence);
    move(`earnings of ${id}`, transfer ? "card" : "momo", isPaid ? pesewas : 0);
    return isPaid ? pesewas : 0;
  });
}

function isMade(withdrawal: { told: string; wasSuspended: boolean }, times: number): boolean {
  mustMatch(withdrawal, times);
  must(
    times === 0 || !withdrawal.wasSuspended,
    "Nothing is withdrawn while its store is suspended",
    withdrawal,
  );
  return times > 0;
}
