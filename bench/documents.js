// A PDF's upload, from its request to its reply, beside pdftoppm on the same pages.
import fs from "node:fs";

import { lines, pdf } from "../tests/support/pdf.js";
import { output } from "../tests/support/site.js";
import { compare, milliseconds } from "./measure.js";

const LINE =
  "The office closes in March, and each team will hear of its severance from a manager. ";

async function samples(site) {
  const page = (number) => lines(Array(50).fill(`${number} ${LINE}${LINE.slice(0, 25)}`));
  const scan = site.file("scan.jpg");
  const paper = ["-seed", "1", "-size", "1700x2200", "plasma:white-gray", "-quality", "70"];
  await output("convert", [...paper, scan]);
  // ImageMagick's policy lets it write no PDF, so each page holds the picture in line.
  const hex = fs.readFileSync(scan).toString("hex");
  const picture = `612 0 0 792 0 0 cm BI /W 1700 /H 2200 /CS /RGB /BPC 8 /F [/AHx /DCT] ID ${hex}> EI`;
  return {
    text: pdf(Array.from({ length: 20 }, (_, number) => page(number))),
    scans: pdf(Array(20).fill(picture)),
  };
}

export async function* documents(site) {
  const board = await site.seeded("memos", 1, 1);
  for (const [kind, file] of Object.entries(await samples(site))) {
    fs.writeFileSync(site.file("memo.pdf"), file.bytes);
    const pictures = ["-r", "150", "-jpeg", "-jpegopt", "quality=80"];
    const { ours, base, ratio } = await compare(
      (round) => milliseconds(() => site.reader.write(`/${board}/1`, { text: `${round}`, file })),
      () =>
        milliseconds(() =>
          output("pdftoppm", [...pictures, site.file("memo.pdf"), site.file("page")]),
        ),
    );
    yield {
      work: `A PDF of 20 pages of ${kind} / pdftoppm`,
      most: 1.5,
      value: ratio,
      detail: `${Math.round(ours)} and ${Math.round(base)} ms, ${Math.round(file.bytes.length / 1024)} KB`,
    };
  }
}
