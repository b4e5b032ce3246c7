// How long a video takes from its upload until it plays, while others are being converted.
import fs from "node:fs";

import { output, PASSWORD, sleep, within } from "../tests/support/site.js";
import { every, median, milliseconds, percentile, ROUNDS, rounds } from "./measure.js";

const HLG = "-color_primaries bt2020 -color_trc arib-std-b67 -colorspace bt2020nc";

// As a phone films: 10-bit HLG at 9 Mbit/s, with a moving camera and a noisy sensor.
const FILMING = [
  "format=gbrp,zscale=tin=bt709:pin=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc:r=tv:npl=400",
  "format=yuv420p,loop=299:1,setpts=N/30/TB",
  "crop=1920:1080:240+200*sin(t):160+120*cos(1.7*t),noise=c0s=5:c0f=t,format=yuv420p10",
].join();

async function samples(site) {
  const [scene, phone] = [site.file("scene.png"), site.file("phone.mov")];
  const make = async (name, inputs, options) => {
    await output("ffmpeg", [...inputs, ...options.split(" "), site.file(name)]);
    return { name, bytes: fs.readFileSync(site.file(name)) };
  };
  await output("convert", ["-seed", "1", "-size", "2400x1400", "plasma:fractal", scene]);
  return {
    phone: await make(
      "phone.mov",
      ["-i", scene, "-f", "lavfi", "-i", "sine=d=10:r=48000"],
      `-vf ${FILMING} -r 30 -c:v libx265 -preset ultrafast -b:v 9M ${HLG} -tag:v hvc1 -ac 2`,
    ),
    long: await make("long.mov", ["-stream_loop", "5", "-i", phone], "-c copy"),
    short: await make("short.mov", ["-i", phone], "-t 1 -c copy"),
  };
}

export async function* videos(site) {
  const [board, talk] = [await site.board(), await site.seeded("talk", 2, 100)];
  const { phone, long, short } = await samples(site);
  let posts = 0;
  const post = (member, file) =>
    site.light(member).write(`/${board}/`, { text: `Film ${++posts}`, file });
  const erase = async (member, { ref }) =>
    (await site.light(member).post("/account/posts", { act: "delete", post: ref })).expect(303);
  const secondsUntilItPlays = async (member, file) =>
    (await milliseconds(async () => {
      const written = await post(member, file);
      // Seldom, since each look takes the conversions' CPU.
      const plays = async () => (await site.light(member).read(written)).files[0].url;
      await within(600, () => sleep(150).then(plays));
    })) / 1000;

  const [pairs] = await rounds(
    [
      async () =>
        Math.max(...(await Promise.all([1, 2].map((n) => secondsUntilItPlays(n, phone))))),
    ],
    Math.min(ROUNDS, 3),
  );
  yield {
    work: "Seconds until a phone's 10-second HDR clip plays, beside another",
    most: 9.5,
    value: median(pairs),
    detail: `the later of the two; 1080p HEVC, ${Math.round(phone.bytes.length / 2 ** 20)} MB`,
  };

  const { login } = await site.member();
  const requests = {
    read: async () => (await site.light().fresh(`/${talk}/1`)).expect(200),
    post: () => site.light(++posts).write(`/${talk}/2`, `Reply ${posts}`),
    "sign-in": async () =>
      (await site.client().post("/login", { login, password: PASSWORD })).expect(303),
  };
  const p95s = () =>
    Promise.all(
      Object.entries({ read: 100, post: 200, "sign-in": 500 }).map(async ([name, period]) => {
        const times = [];
        await every(period, 12, async () => times.push(await milliseconds(requests[name])));
        return percentile(times, 0.95);
      }),
    );
  const quiet = await p95s();
  const hog = await post(3, [long, long]);
  await sleep(2000);
  const loaded = await p95s();
  yield {
    work: "Milliseconds that two conversions add to others' requests, at the 95th percentile",
    most: 100,
    value: Math.max(0, ...loaded.map((time, index) => time - quiet[index])),
    detail: Object.keys(requests)
      .map((name, index) => `${name} ${Math.round(quiet[index])} to ${Math.round(loaded[index])}`)
      .join(", "),
  };
  await erase(3, hog);

  for (const isDeleted of [false, true]) {
    const written = await post(3, [long, long]);
    await sleep(2000);
    if (isDeleted) await erase(3, written);
    yield {
      work: `Seconds until a 1-second clip plays, after another member's two long videos${isDeleted ? " are deleted" : ""}`,
      most: 5,
      value: await secondsUntilItPlays(4, short),
      detail: "each is a minute of 1080p HDR",
    };
    if (!isDeleted) await erase(3, written);
  }
}
