// Open tabs that follow a thread as static/js/live.js does, and their sign-in as forget.js does, each
// on a connection of its own. Node's HTTP client would take more of the cores than the site does.
import net from "node:net";
import { gunzipSync } from "node:zlib";

const PAUSE = 1500;
const SIGN_IN_PAUSE = 5000;

export class Tabs {
  delays = new Uint32Array(6000); // How many posts came to a tab in each hundredth of a second.
  sentAt = []; // By the number in the post's text, "mark7end".
  failures = [];
  polls = 0;
  bytes = 0;
  largestQuietPoll = 0;
  #goesOn = true;
  #parsed = new Map();
  #sockets = new Set();

  constructor(site, path, round, count) {
    for (let tab = 0; tab < count; tab++)
      setTimeout(
        () => this.#follow(site, path, round, site.tokens[tab % 1000]),
        (tab * PAUSE) / count,
      );
  }

  // Thousands of tabs get the same bytes, so each answer is read once.
  #read(head, body) {
    const key = body.toString("latin1", body.length - 8);
    if (this.#parsed.size > 500) this.#parsed.clear();
    if (!this.#parsed.has(key)) {
      const text = (head.includes("gzip") ? gunzipSync(body) : body).toString();
      this.#parsed.set(key, {
        round: text.match(/data-stamp="(\d+)"/)?.[1],
        marks: [...text.matchAll(/mark(\d+)end/g)].map((match) => Number(match[1])),
      });
    }
    return this.#parsed.get(key);
  }

  #follow(site, path, round, token) {
    const seen = new Uint8Array(10_000);
    let socket, received, asksOfSignIn;
    let signInDue = performance.now() + Math.random() * SIGN_IN_PAUSE;
    const take = (bytes) => {
      received = received ? Buffer.concat([received, bytes]) : bytes;
      const start = received.indexOf("\r\n\r\n") + 4;
      const head = received.toString("latin1", 0, start);
      if (start < 4 || received.length < start + Number(head.match(/Length: (\d+)/)[1])) return;
      this.polls++;
      this.bytes += received.length;
      if (!head.startsWith("HTTP/1.1 200")) this.failures.push(`a poll got ${head.slice(9, 12)}`);
      else if (!asksOfSignIn) {
        const news = this.#read(head, received.subarray(start));
        if (!news.round) this.largestQuietPoll = Math.max(this.largestQuietPoll, received.length);
        round = news.round ?? round;
        for (const mark of news.marks) {
          if (seen[mark]) continue;
          seen[mark] = 1;
          this.delays[Math.min(5999, Math.floor((performance.now() - this.sentAt[mark]) / 10))]++;
        }
      }
      if (head.includes("Connection: close")) socket.destroy();
      // That question takes the middle of a pause.
      const isHalved = asksOfSignIn || performance.now() > signInDue;
      asksOfSignIn = isHalved && !asksOfSignIn;
      if (asksOfSignIn) signInDue += SIGN_IN_PAUSE;
      setTimeout(ask, isHalved ? PAUSE / 2 : PAUSE);
    };
    const ask = () => {
      if (!this.#goesOn) return;
      if (!socket || socket.destroyed) {
        socket = net.connect(site.port, "127.0.0.1").on("data", take);
        this.#sockets.add(socket.on("error", ({ code }) => this.failures.push(code)));
      }
      received = undefined;
      const subject = asksOfSignIn ? "/session" : `${path}/${round}`;
      socket.write(
        `GET /_since${subject} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\nCookie: sign_in=tab; session=${token}\r\n\r\n`,
      );
    };
    ask();
  }

  get arrivals() {
    return this.delays.reduce((sum, count) => sum + count, 0);
  }

  secondsAt(share) {
    let left = this.arrivals * share;
    return (this.delays.findIndex((count) => (left -= count) <= 0) + 1) / 100;
  }

  close() {
    this.#goesOn = false;
    for (const socket of this.#sockets) socket.destroy();
  }
}
