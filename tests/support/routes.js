// The workers' own route table.
import path from "node:path";

import { BIN, output } from "./site.js";

export async function routes() {
  return (await output(path.join(BIN, "breakroom-fcgi"), ["--routes"])).split("\n").map((line) => {
    const [method, pattern, who, work] = line.split(" ");
    return {
      method,
      path: pattern,
      who,
      work,
      fill: (args) => pattern.replace(/\{(\w+)\}/g, (_, name) => args[name]),
    };
  });
}
