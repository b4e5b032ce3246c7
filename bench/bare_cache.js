// The least that nginx's cache can do, with a fixed key and upstream, and an entry that never
// expires. No site can be faster through that cache.
import { once } from "node:events";
import net from "node:net";

import { freePort } from "../tests/support/site.js";

const FILE_HEADERS = [
  "content-type",
  "content-encoding",
  "content-length",
  "last-modified",
  "etag",
];
const [END_REQUEST, STDOUT] = [3, 6];
const record = (type, bytes) =>
  Buffer.concat([Buffer.from([1, type, 0, 1, bytes.length >> 8, bytes.length & 255, 0, 0]), bytes]);

export class BareCache {
  #answer;
  #pages = 0;
  // nginx may reset the connection once it has its answer.
  #worker = net.createServer((socket) =>
    socket.on("error", () => {}).once("data", () => socket.end(this.#answer)),
  );

  // Gives its part of nginx's http block.
  async start(folder) {
    this.port = await freePort();
    await once(this.#worker.listen(0, "127.0.0.1").unref(), "listening");
    const pass = `fastcgi_pass 127.0.0.1:${this.#worker.address().port};`;
    return `fastcgi_cache_path ${folder} keys_zone=bare:1m use_temp_path=off;
      server {
        listen 127.0.0.1:${this.port} backlog=4096; access_log off;
        request_pool_size 16k; open_file_cache max=100; output_buffers 1 64k;
        fastcgi_cache bare; fastcgi_cache_key $uri; fastcgi_cache_valid 1d;
        fastcgi_ignore_headers Cache-Control Vary;
        location /bare/ { ${pass} }
        location /dressed/ { ${pass} include headers.conf; } }`;
  }

  // The addresses of two copies of the reply: with a static file's headers, and with all its own.
  async copy(reply) {
    return [
      await this.#store("bare", reply, FILE_HEADERS),
      await this.#store("dressed", reply, [
        ...FILE_HEADERS,
        "cache-control",
        "vary",
        "x-robots-tag",
      ]),
    ];
  }

  async #store(place, { raw, headers }, names) {
    const whole = Buffer.concat([
      Buffer.from(`${names.map((name) => `${name}: ${headers[name]}\r\n`).join("")}\r\n`),
      raw,
    ]);
    this.#answer = Buffer.concat([
      record(STDOUT, whole),
      record(STDOUT, Buffer.alloc(0)),
      record(END_REQUEST, Buffer.alloc(8)),
    ]);
    const url = `http://127.0.0.1:${this.port}/${place}/${++this.#pages}`;
    await (await fetch(url)).arrayBuffer();
    return url;
  }
}
