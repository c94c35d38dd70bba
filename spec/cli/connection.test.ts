import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { Connection, type Socket } from "../../client/wire/connection";
import { newStorage, until } from "../support/server";

test("on a slow link only the latest aim and drag wait, a click never overtakes them, and the page shows that it is reading", async (t) => {
  const sent: unknown[] = [];
  const socket = {
    bufferedAmount: 0,
    send: (bytes) => sent.push(bytes.length ? decode(bytes) : "a sign of life"),
    close() {},
    onmessage(_event) {},
  };
  const openSocket = () => socket as unknown as Socket;
  const connection = new Connection({
    link: "http://127.0.0.1/",
    name: "Ana",
    storage: newStorage(),
    onMessage() {},
    openSocket,
  });
  t.after(() => connection.close());
  const welcome = encode({ type: "welcome", name: "Ana", schema: [] });
  socket.onmessage({ data: new Uint8Array([1, welcome.length, 0, 0, 0, ...welcome]).buffer });

  socket.bufferedAmount = 1 << 20;
  for (const x of [1, 2, 3]) connection.send(["aim", [x, 0, 0], [0, -1, 0]]);
  connection.send(["button", 1, true]);
  for (const amount of [1, 2, 3]) connection.send(["drag", amount]);
  assert.deepEqual(sent.splice(0), [
    ["aim", [3, 0, 0], [0, -1, 0]],
    ["button", 1, true],
  ]);
  socket.bufferedAmount = 0;
  await until(() => sent.length);
  assert.deepEqual(sent.splice(0), [["drag", 3]]);

  const later = Date.now() + 6000;
  t.mock.method(Date, "now", () => later);
  for (const _ of [1, 2]) socket.onmessage({ data: new ArrayBuffer(0) });
  assert.deepEqual(sent, ["a sign of life"]);
});
