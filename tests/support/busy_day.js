// Gives a demo site something to show on every page, the awkward things among it.
import { lines, pdf } from "./pdf.js";
import { PASSWORD, sample } from "./site.js";

const LONG_WORD = "Donaudampfschiff".repeat(20);
export const FAMILY = "👩‍👩‍👧‍👦";
export const HEBREW = "שלום לכולם!";

export async function playBusyDay(site) {
  const [member, other, admin, outlaw] = await Promise.all([
    site.colleague("ann@example.com"),
    site.member(),
    site.staff("admin"),
    site.member(),
  ]);
  const thread = await member.write("/talk/", {
    title: "Three days in the office from March",
    text: "Heard it at the all-hands. **No exceptions**, they say.\n>we value flexibility\nHow many days do you really come in?",
    poll: "None\nOne or two\nThree or more",
    file: sample("IMG_0006.JPG"),
  });
  const reply = await other.write(
    thread.path,
    ">>1\nOur floor has 40 desks for 90 people. ||Nobody has told the VP.|| See >>/pay/1#1 and https://example.com/policy",
  );
  await member.write(thread.path, {
    text: ">>2\n```\nSELECT count(*) FROM badges WHERE day = 'Friday';\n```\nIt returns `3`.",
    op: 1,
  });
  await other.write(thread.path, {
    text: "The new desk plan",
    file: [sample("palette-alpha.png"), sample("grey.png")],
    spoiler: 1,
  });
  for (const text of ["Which floor?", "Ours has 30.", "Same in Berlin."])
    await other.write(thread.path, `>>2\n${text}`);
  await other.post(`${thread.path}/vote`, { option: 2 });

  const awkward = await other.write("/pay/", {
    title: LONG_WORD.slice(0, 100),
    text: `${LONG_WORD} \`${LONG_WORD}\` https://example.com/${LONG_WORD}\n\`\`\`\n${LONG_WORD}\n\`\`\``,
    poll: `${LONG_WORD.slice(0, 100)}\n${HEBREW}`,
    file: sample("tall-screenshot.png"),
  });
  await member.write(awkward.path, `${HEBREW} >>1\nLeft to right! ${FAMILY}`);
  await member.write("/pay/1", { file: sample("tall-screenshot.png") });
  await member.write(awkward.path, `Z${"\u0301\u0316\u0302\u0317".repeat(60)}`);
  await other.write(awkward.path, {
    text: `| Level | Pay |\n|---|--:|\n| ${LONG_WORD} | 95,000 |`,
    file: pdf([lines(["The memo"]), lines(["Its end"])]),
  });

  await member.post("/report", {
    post: reply.ref,
    reason: "private_person",
    note: "The VP is easy to guess.",
  });
  await member.post("/report", { post: awkward.ref, reason: "spam", note: LONG_WORD });
  await admin.post("/admin/filters", {
    act: "add",
    pattern: "casino",
    kind: "word",
    verdict: "hold",
  });
  await member.post(thread.path, { text: "The offsite was at a casino." });
  await member.post(thread.path, { text: LONG_WORD, delay: "day" });
  const spam = await outlaw.write("/talk/1", "Buy my course");
  (
    await admin.post("/mod/post", {
      post: spam.ref,
      act: "delete_and_ban",
      reason: LONG_WORD.slice(0, 100),
      everywhere: 1,
    })
  ).expect(303);
  await site.client().post("/signup/domain", { domain: `${"long".repeat(15)}.example` });
  await site.command("post", "delete", "talk/2/1");
  await site.settled();

  const join = ["/signup", "/signup/confirm", "/invite", "/login", "/recover", "/takedown"];
  const texts = ["/about", "/faq", "/rules", "/terms", "/privacy", "/contacts", "/transparency"];
  const boards = [
    "/",
    "/all",
    "/talk/",
    "/pay/",
    "/pay/catalog",
    "/talk/log",
    "/talk/archive",
    thread.path,
    awkward.path,
    "/search?q=office+or+right",
    "/search?q=office&group=1&sort=best&from=2020-01-01",
  ];
  // A page is an address, or [address, field values, button] for one that answers a form.
  const tours = [
    {
      who: "visitor",
      pages: [
        ...boards,
        ...join,
        ...texts,
        "/talk/2",
        "/nothing/",
        "/invite?code=wrong",
        ["/login", { login: outlaw.login, password: PASSWORD }, "main .main"],
        ["/invite", { invite: await site.invite, password: PASSWORD }, "main .main"],
      ],
    },
    {
      who: "member",
      as: member,
      pages: [
        "/boards",
        "/example/",
        "/talk/",
        "/talk/catalog",
        "/all",
        "/all/top",
        thread.path,
        `${thread.path}/top`,
        `${thread.path}/reply?to=2`,
        "/account",
        "/account/posts",
        [thread.path, {}, "#p1 .own"],
        "/account/replies",
        "/account/new",
        "/account/totp",
        `/report?post=${reply.ref}`,
      ],
    },
    {
      who: "admin",
      as: admin,
      pages: [
        "/mod",
        `/mod/thread?post=${thread.ref}`,
        `/mod/post?post=${thread.ref}`,
        [`/mod/post?post=${reply.ref}`, { name: "desk" }, "[value=preview_black_out]"],
        [`/mod/post?post=${awkward.ref}`, { name: "right" }, "[value=preview_black_out]"],
        `/mod/move?post=${thread.ref}`,
        "/mod/deleted",
        "/mod/blocks",
        "/mod/bans",
        "/mod/boards",
        "/mod/write?board=talk",
        "/admin/board?board=talk",
        "/admin/name?board=talk",
        "/admin/companies",
        "/admin/invites",
        "/admin/filters",
        ["/admin/filters", { pattern: LONG_WORD.slice(0, 100), text: "a casino" }, "[value=try]"],
        "/admin/seats",
        "/admin/history",
        "/admin/counts",
        "/admin/setup",
        ["/admin/setup", { count: "3" }, "[value=make]"],
        "/admin/notice",
        "/mod/feed",
        ["/admin/seats", { label: "Night shift" }, "main .main"],
      ],
    },
  ];
  return { thread, awkward, tours };
}

export async function visit(page, stop) {
  const [address, fields, button] = [stop].flat();
  const response = await page.goto(address);
  if (!fields) return response.status();
  for (const [name, value] of Object.entries(fields)) await page.fill(`main [name=${name}]`, value);
  // A form's own `submit` passes the script by, so that the server's page shows.
  const [answer] = await Promise.all([
    page.waitForNavigation(),
    page.locator(button).evaluate((element) => {
      const { form, name, value } = element;
      if (name)
        form.append(Object.assign(form.ownerDocument.createElement("input"), { name, value }));
      form.submit();
    }),
  ]);
  return answer.status();
}
