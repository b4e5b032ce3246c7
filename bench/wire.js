// A client that takes little of the cores which it shares with the site.
import net from "node:net";
import { gunzipSync } from "node:zlib";

export class Wire {
  #idle = [];
  #open = new Set();
  #port;
  #address;

  constructor(site, address = "127.0.0.1") {
    this.#port = site.port;
    this.#address = address;
  }

  // Gives the status, the head and the body as it was sent. A connection that breaks gives status 0.
  send(method, path, headers = "", body = "") {
    const socket = this.#idle.pop() ?? this.#connect();
    const length = method === "GET" ? "" : `Content-Length: ${Buffer.byteLength(body)}\r\n`;
    socket.write(
      `${method} ${path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n${length}${headers}\r\n${body}`,
    );
    return new Promise((resolve) => (socket.job = { resolve, chunks: [], size: 0 }));
  }

  #connect() {
    const socket = net.connect({
      port: this.#port,
      host: "127.0.0.1",
      localAddress: this.#address,
    });
    this.#open.add(socket.setNoDelay());
    socket.on("data", (chunk) => this.#take(socket, chunk)).on("error", () => {});
    return socket.on("close", () => {
      this.#open.delete(socket);
      this.#idle = this.#idle.filter((other) => other !== socket);
      socket.job?.resolve({ status: 0 });
    });
  }

  #take(socket, chunk) {
    const { job } = socket;
    if (!job.head) {
      const end = chunk.indexOf("\r\n\r\n") + 4;
      job.head = chunk.latin1Slice(0, end);
      job.length = Number(job.head.match(/^content-length: (\d+)/im)?.[1] ?? 0);
      job.isChunked = /^transfer-encoding/im.test(job.head);
      chunk = chunk.subarray(end);
    }
    job.chunks.push(chunk);
    job.size += chunk.length;
    if (job.isChunked ? !chunk.latin1Slice().endsWith("0\r\n\r\n") : job.size < job.length) return;
    socket.job = undefined;
    if (/^connection: close/im.test(job.head)) socket.destroy();
    else this.#idle.push(socket);
    job.resolve({ status: Number(job.head.slice(9, 12)), head: job.head, chunks: job.chunks });
  }

  close() {
    for (const socket of this.#open) socket.destroy();
  }
}

export const textOf = ({ chunks }) => gunzipSync(Buffer.concat(chunks)).toString();
