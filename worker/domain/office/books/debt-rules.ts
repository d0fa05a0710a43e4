import type { BookRule } from "./rule";
import { byKeys } from "./slices";

const debtChange =
  "(iif(from_account = 'debt', amount_pesewas, 0) - iif(to_account = 'debt', amount_pesewas, 0))";
/** In the words of the partial index, so that a slice reads only these transfers. */
const ofDebt = "'debt' in (from_account, to_account)";

export const debtRules: BookRule[] = [
  {
    describe: (username) => `The debt of ${username}`,
    unit: "pesewas",
    slicing: byKeys("users.id"),
    found: ({ has }) => `select username, wallet_debt_pesewas from users where ${has("id")}`,
    expected: ({ has }) => `select username, ${debtChange} from transfers join users on users.id = user_id
      where ${ofDebt} and ${has("user_id")}`,
  },
  {
    describe: (id) => `What was paid beyond the debt by transfer ${id}`,
    unit: "pesewas",
    slicing: byKeys("users.id"),
    both: ({ has }) => `select id as subject, 0 as expected,
      max(-sum(${debtChange}) over (partition by user_id order by id), 0) as found
      from transfers where ${ofDebt} and ${has("user_id")}`,
  },
  {
    describe: (username) => `What ${username} holds and has not repaid`,
    unit: "pesewas",
    slicing: byKeys("users.id"),
    both: ({ has }) => `select username as subject, min(balance_pesewas, wallet_debt_pesewas) as found,
      0 as expected from users where wallet_debt_pesewas > 0 and ${has("id")}`,
  },
];
