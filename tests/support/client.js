// A visitor: HTTP with a cookie jar, which follows no redirect by itself but that to a form's step.
import assert from "node:assert/strict";
import http from "node:http";
import { gunzipSync } from "node:zlib";

export const BOUNDARY = "----test-boundary-7f3a";

const pairs = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));

// A value is text, a Buffer, a list of values, or a file: { name, bytes }.
export function multipart(fields) {
  const parts = pairs(fields).flatMap(([name, value]) => [
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"`,
    value.bytes ? `; filename="${value.name}"\r\nContent-Type: application/octet-stream` : "",
    "\r\n\r\n",
    value.bytes ?? (Buffer.isBuffer(value) ? value : String(value)),
    "\r\n",
  ]);
  return Buffer.concat([...parts, `--${BOUNDARY}--\r\n`].map((part) => Buffer.from(part)));
}

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
export const unescape = (html) =>
  html.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);

class Reply {
  #bytes;

  constructor(response, raw) {
    this.status = response.statusCode;
    this.headers = response.headers;
    this.location = response.headers.location;
    this.raw = raw;
  }

  get bytes() {
    return (this.#bytes ??=
      this.headers["content-encoding"] === "gzip" && this.raw.length > 0
        ? gunzipSync(this.raw)
        : this.raw);
  }

  get text() {
    return this.bytes.toString();
  }

  // Without the random values of its forms, to compare two pages.
  get steadyText() {
    const offers = this.findAll(/name="offer" value="([\w-]{19})"/g);
    return offers
      .reduce((text, offer) => text.replaceAll(offer, ""), this.text)
      .replace(/(name="once" value=")\w{26}"/g, '$1"');
  }

  get json() {
    return JSON.parse(this.text);
  }

  // The refusal's sentence, on a page or in JSON.
  get error() {
    if (this.text.startsWith("{")) return this.json.error?.message;
    return this.find(/<p class="error" role="alert">(.*?)<\/p>/s);
  }

  // What the form's text area holds.
  get typed() {
    return this.find(/<textarea name="text"[^>]*>\n(.*?)<\/textarea>/s);
  }

  find(pattern) {
    const match = this.text.match(pattern);
    return match ? unescape(match[1]) : undefined;
  }

  findAll(pattern) {
    return [...this.text.matchAll(pattern)].map((match) => unescape(match[1]));
  }

  expect(status, error) {
    assert.equal(
      this.status,
      status,
      `${this.status}, not ${status}: ${this.error ?? this.text.slice(0, 200)}`,
    );
    if (error) assert.match(this.error ?? "", error);
    return this;
  }
}

export class Client {
  // `address` is the loopback address to come from, and `socket` a path to connect to. `onReply` sees each reply.
  constructor(url, { token, address, socket, agent = false, headers = {}, onReply } = {}) {
    Object.assign(this, {
      url,
      token,
      address,
      socket,
      agent,
      headers,
      onReply,
      cookies: new Map(),
    });
  }

  request(method, path, { body, headers = {} } = {}) {
    const all = { "accept-encoding": "gzip", ...this.headers };
    if (this.token) all.authorization = `Bearer ${this.token}`;
    if (this.cookies.size > 0)
      all.cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    if (body !== undefined && !headers["transfer-encoding"])
      all["content-length"] = Buffer.byteLength(body);
    const options = {
      method,
      path: path.split("#")[0],
      headers: { ...all, ...headers },
      localAddress: this.address,
      socketPath: this.socket,
      agent: this.agent,
    };
    return new Promise((resolve, reject) => {
      const request = http.request(this.url, options, (response) => {
        response
          .toArray()
          .then((chunks) => resolve(this.#receive(response, Buffer.concat(chunks), path)), reject);
      });
      request.on("error", reject).end(body);
    });
  }

  #receive(response, raw, path) {
    for (const cookie of response.headers["set-cookie"] ?? []) {
      const [, name, value] = cookie.match(/^(\w+)=([^;]*)/);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    const reply = new Reply(response, raw);
    this.onReply?.(reply, path);
    return reply;
  }

  get(path, headers) {
    return this.request("GET", path, { headers });
  }

  async post(path, fields, headers) {
    return this.openStep(await this.send(path, fields, headers));
  }

  // The page of the step that `reply` redirects to, or else `reply`.
  openStep(reply) {
    return reply.location?.includes("?step=") ? this.get(reply.location) : reply;
  }

  // Multipart if a field is a file or a Buffer, and else urlencoded.
  send(path, fields = {}, headers = {}) {
    const isPlain = pairs(fields).every(([, value]) => typeof value !== "object");
    const type = isPlain
      ? "application/x-www-form-urlencoded"
      : `multipart/form-data; boundary=${BOUNDARY}`;
    const body = isPlain ? new URLSearchParams(pairs(fields)).toString() : multipart(fields);
    return this.request("POST", path, { body, headers: { "content-type": type, ...headers } });
  }

  postJson(path, value) {
    return this.request("POST", path, {
      body: JSON.stringify(value),
      headers: { "content-type": "application/json" },
    });
  }

  // Posts to /b/ or /b/7, and says where the post is. `fields` may be just its text.
  async write(path, fields) {
    const reply = (
      await this.post(path, typeof fields === "string" ? { text: fields } : fields)
    ).expect(303);
    const [, board, thread, post] =
      reply.location.match(/^\/(\w+)\/(\d+)(?:\?.*)?#p(\d+)$/) ?? assert.fail(reply.location);
    return {
      board,
      thread: Number(thread),
      post: Number(post),
      path: `/${board}/${thread}`,
      api: `/api/v1/boards/${board}/threads/${thread}`,
      ref: `${board}/${thread}/${post}`,
      location: reply.location,
    };
  }

  // Past nginx's cache.
  fresh(path) {
    return this.get(`${path}${path.includes("?") ? "&" : "?"}new=1`);
  }

  // The JSON of a post that `write` returned, or undefined if it does not show.
  async read(written) {
    const reply = await this.fresh(written.api);
    return reply.status === 404
      ? undefined
      : reply.expect(200).json.posts.find((post) => post.id === written.post);
  }
}
