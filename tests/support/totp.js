// A member's authenticator app.
import { output, PASSWORD } from "./site.js";

// The code that the app shows `seconds` from now.
export const totpCode = (key, seconds = 0) =>
  output("oathtool", ["--totp", "-b", "--now", `@${Math.floor(Date.now() / 1000) + seconds}`, key]);

export const totpKeyOn = (page) => page.find(/id="key">(.*?)</);

// Returns the key. The present code is then used up, and so is the client's bearer token.
export async function turnTotpOn(client) {
  const key = totpKeyOn(await client.get("/account/totp"));
  const fields = { password: PASSWORD, totp: await totpCode(key) };
  (await client.post("/account/totp", fields)).expect(303);
  client.token = undefined;
  return key;
}
