import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";

test("a profile takes the token header, tidies what was typed and ignores what is not the user's to set", async () => {
  const { api, person } = await openShop();
  const { token, email } = await person();
  const notTheirs = { email: "new@example.com", userLevel: "Admin", balance: 500 };

  const { body } = await api.put(
    "/user/update-profile",
    { username: " Ama ", phone: "+233 24 555 0001", ...notTheirs },
    { token },
  );

  expect(body).toMatchObject({
    username: "ama",
    phone: "0245550001",
    email,
    userLevel: "Customer",
    balance: 0,
  });
});

test("an empty or taken detail is refused, and changes nothing", async () => {
  const { admin, person, reload } = await openShop();
  const user = await person();
  const update = async (body: object) => (await user.api.put("/user/update-profile", body)).body;

  expect(await update({ username: " " })).toMatchObject({ message: "Username is required." });
  expect(await update({ username: "ama", phone: admin.phone })).toMatchObject({
    code: "already_taken",
    field: "phone",
  });
  expect(user).toMatchObject(await reload(user));
});

test("a change of number does not end the wait after wrong passwords", async () => {
  const { api, person } = await openShop();
  const user = await person();
  const guess = async (userPhone: string) =>
    (await api.post("/user/login", { userPhone, password: "guess" })).status;
  for (let count = 0; count < 5; count++) await guess(user.phone);

  expect((await user.api.put("/user/update-profile", { phone: "0245550002" })).status).toBe(200);

  expect(await guess("0245550002")).toBe(429);
});
