/** Each column, and the headings that name it once case, spaces, punctuation and a currency are dropped. */
const headings = {
  phone: /^(user|customer)?(phone|mobile|tel|telephone|contact|msisdn|mobilephone)(number|no)?$|^number$/,
  email: /^email(address)?$/,
  username: /^user(name)?$/,
  name: /^(full|customer)?name$/,
  firstName: /^(first|given)name$/,
  lastName: /^(last|family|sur)name$/,
  level: /^(user|account)?(level|role|tier|type)$/,
  status: /^(account)?status$/,
  balance: /^(opening|current|closing)?(wallet|balance|walletbalance|bal)$/,
  debt: /^(debts?|owes|(amount)?owing|arrears)$/,
  password: /^(password|pass|pwd)?hash$|^(hashed|encrypted)password$|^passworddigest$/,
};

export type Column = keyof typeof headings;

/** Headings that name a column only in a file that has none of its usual ones. */
const otherHeadings: Partial<Record<Column, RegExp>> = {
  phone:
    /^(agent|client|billing|cell|whatsapp|momo|phone)(phone|number|no|num)$|^(cell|whatsapp|phonenumbers)$/,
  email: /^(user|customer|agent|billing)?e?mail$/,
  username: /^(user)?login$/,
  name: /^(agent|client|display)name$|^(full)?names$/,
  firstName: /^(f|billingfirst)name$/,
  lastName: /^(l|billinglast)name$/,
  level: /^(user|customer|agent)?(group|category|type|level|roles|roleid)$/,
  status: /^userstatus$|^(is)?(active|enabled|banned|blocked|suspended|disabled)$/,
  balance: /^(account|available|main|user)bal(ance)?$|^wallet(amount|bal)$|^(current)?woowalletbalance$/,
  password: /^(user)?(password|passwd|pass|pwd)$/,
};

/** The column that each title names, if any. */
export function columnsNamed(titles: string[]): (Column | undefined)[] {
  const names = titles.map(plainTitle);
  const columns = names.map((name) => columnAmong(headings, name));
  for (const [at, name] of names.entries()) {
    const other = columns[at] ? undefined : columnAmong(otherHeadings, name);
    if (other && !columns.includes(other)) columns[at] = other;
  }
  return columns;
}

function plainTitle(title: string): string {
  return (
    title
      .normalize("NFKC")
      .toLowerCase()
      // MongoDB adds a number's type to its name.
      .replace(/\.\$number\w+$/, "")
      .replace(/[^a-z]/g, "")
      .replace(/(in)?(gh[sc]?|cedis)$/, "")
  );
}

function columnAmong(patterns: Partial<Record<Column, RegExp>>, name: string): Column | undefined {
  return name
    ? (Object.keys(patterns) as Column[]).find((column) => patterns[column]?.test(name))
    : undefined;
}
