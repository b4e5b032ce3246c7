// Reading a picture's colours, and drawing on one in a post's form.
import { execFileSync } from "node:child_process";

// The colours in the middles of a picture's quarters, as "f00 0f0 00f fff".
export function quartersOf(input) {
  const args = ["-", "-sample", "2x2!", "-posterize", "2", "-depth", "8", "rgb:-"];
  const levels = [...execFileSync("convert", args, { input })].map((level) => (level ? "f" : "0"));
  return levels.join("").match(/.../g).join(" ");
}

// Moves a finger between two points, which are shares of the canvas. `touch` is a CDP session.
export async function swipe(touch, canvas, from, to) {
  await canvas.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await canvas.boundingBox();
  const at = ([across, down]) => [{ x: x + across * width, y: y + down * height }];
  const steps = { touchStart: at(from), touchMove: at(to), touchEnd: [] };
  for (const [type, touchPoints] of Object.entries(steps))
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
}
