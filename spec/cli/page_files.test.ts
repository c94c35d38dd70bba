import assert from "node:assert/strict";
import { once } from "node:events";
import { get as httpGet, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { encode } from "@msgpack/msgpack";
import { WebSocket } from "ws";
import { PROTOCOL } from "../../client/wire/protocol";
import { type Server, serverFor } from "../support/server";

const TYPES = { "app.js": /^text\/javascript/, "app.css": /^text\/css/, "runtime.wasm": /^application\/wasm$/ };
const GZIP = { "Accept-Encoding": "gzip, deflate, br" };

async function get(server: Server, path: string, headers: Record<string, string> = {}) {
  const request = httpGet({ host: "127.0.0.1", port: server.port, path: `/${path}`, headers, agent: false });
  const [response] = (await once(request, "response")) as IncomingMessage[];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

const versionIn = (html: Buffer) => `${html}`.match(/"app\.js\?([0-9a-f]+)"/)?.[1] ?? assert.fail("no version");

test("the page takes at most 700 kB at first, and no body at the next visit", async (t) => {
  const { server } = await serverFor(t);
  const index = await get(server, "", GZIP);
  const version = versionIn(index.body);
  assert.ok(`${index.body}`.includes(`"app.css?${version}"`));
  let bytes = index.body.length;
  const parts = [...`${index.body}`.matchAll(/part-\w+\.js/g)].map(([name]) => [name, TYPES["app.js"]] as const);
  for (const [name, type] of [...Object.entries(TYPES), ...parts]) {
    const path = name in TYPES ? `${name}?${version}` : name;
    const { headers, body } = await get(server, path, GZIP);
    bytes += body.length;
    assert.match(headers["content-type"] ?? "", type);
    assert.deepEqual([headers["content-encoding"], headers.vary], ["gzip", "Accept-Encoding"]);
    assert.match(headers["cache-control"] ?? "", /immutable/);
    const plain = await get(server, path, { "Accept-Encoding": "gzip;q=0", "If-None-Match": `${headers.etag}` });
    assert.ok(plain.body.equals(gunzipSync(body)));
    assert.equal((await get(server, path, { ...GZIP, "If-None-Match": `"x", W/${headers.etag}` })).status, 304);
  }
  assert.ok(bytes <= 700_000, `${bytes} bytes`);
  await server.restart();
  const again = await get(server, "", { ...GZIP, "If-None-Match": `${index.headers.etag}` });
  assert.deepEqual([again.status, again.body.length, again.headers["cache-control"]], [304, 0, "no-cache"]);
});

test("a page of another version gets none of this one's files, and is told to reload", async (t) => {
  const { server } = await serverFor(t);
  for (const name of Object.keys(TYPES)) {
    assert.equal((await get(server, `${name}?0123456789abcdef`)).status, 404);
    assert.equal((await get(server, name)).headers["cache-control"], "no-cache");
  }
  const answerTo = async (version: string) => {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/socket`);
    await once(socket, "open");
    socket.send(encode(["join", PROTOCOL, "Ana", server.secret("invite"), "a".repeat(32), 0, 0, version]));
    const [answer] = await once(socket, "message");
    socket.terminate();
    return `${answer}`;
  };
  assert.match(await answerTo("0123456789abcdef"), /another version of Blockyard. Reload/);
  assert.match(await answerTo(versionIn((await get(server, "")).body)), /welcome/);
});
