// What is unread, as one member waits for it, with a full cookie and with none.
import { timed } from "./measure.js";

export async function* news(site) {
  const board = await site.seeded("daily", 500, 100);
  for (const [who, threadsRead] of [
    ["has read nothing", 0],
    ["has read 230 threads", 230],
  ]) {
    const member = await site.browser();
    for (let thread = 1; thread <= 20; ++thread)
      await member.write(`/${board}/${thread * 20}`, `A remark ${who} ${thread}`);
    for (let thread = 500 - threadsRead; thread < 500; ++thread) {
      member.cookies.set("seen", `${member.cookies.get("sign_in")}|/${board}/${thread + 1}:1-90:0`);
      (await member.get("/account/seen")).expect(204);
    }
    await site.settled();
    const sheetOf = async (path) => (await member.get(path)).find(/"(\/account\/style.css.*?)"/);
    for (const [what, most, path] of [
      ["The page of news", 100, "/account/new"],
      [
        "A thread's unread posts and the header's count",
        20,
        `/account/session?own=1&thread=/${board}/500`,
      ],
      ["A board's unread counts", 20, await sheetOf(`/${board}/`)],
      ["A catalog's unread counts", 50, await sheetOf(`/${board}/catalog`)],
      ["Keeping what was seen", 20, "/account/seen"],
      ["A catalog's filter", 100, `/${board}/catalog/filter?q=paid+bonuses`],
    ]) {
      yield timed(`${what}, for a member who ${who}`, most, 100, async () =>
        (await member.get(path)).expect(path.endsWith("seen") ? 204 : 200),
      );
    }
  }
}
