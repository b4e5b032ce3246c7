// A real SMTP server, which keeps what it takes in a folder.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export function startSmtp(port, folder) {
  const server = spawn("/usr/bin/python3", [
    "-m",
    "aiosmtpd",
    "-n",
    "-l",
    `127.0.0.1:${port}`,
    "-c",
    "aiosmtpd.handlers.Mailbox",
    folder,
  ]);
  const inbox = path.join(folder, "new");
  return {
    stop: () => server.kill(),
    mails: () =>
      (fs.existsSync(inbox) ? fs.readdirSync(inbox) : []).map((name) =>
        fs.readFileSync(path.join(inbox, name), "utf8"),
      ),
  };
}
