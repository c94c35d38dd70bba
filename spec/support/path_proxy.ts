// One origin with a world under each of several paths, as a reverse proxy gives. It notes what each host is sent.
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocket, WebSocketServer } from "ws";

/** `ports` gives the loopback port of the host at each path. */
export async function pathProxy(test: { after(cleanup: () => unknown): void }, ports: Record<string, number>) {
  const heard = new Map<string, string>();
  const route = (url = "/") => {
    const path = url.slice(0, url.lastIndexOf("/") + 1);
    return { path, target: `127.0.0.1:${ports[path] ?? Object.values(ports)[0]}/${url.slice(path.length)}` };
  };
  const http = createServer((asked, answer) => {
    request(`http://${route(asked.url).target}`, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    )
      .on("error", () => answer.destroy())
      .end();
  });
  new WebSocketServer({ server: http }).on("connection", (page, { url }) => {
    const { path, target } = route(url);
    const host = new WebSocket(`ws://${target}`);
    page.pause();
    page.on("message", (bytes: Buffer) => {
      heard.set(path, (heard.get(path) ?? "") + bytes.toString("latin1"));
      host.send(bytes);
    });
    host.on("open", () => page.resume()).on("message", (bytes: Buffer) => page.send(bytes));
    host.on("close", () => page.close()).on("error", () => {});
    page.on("close", () => host.terminate()).on("error", () => {});
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    http.close(); // On Node 18 this returns nothing.
    http.closeAllConnections();
  });
  const { port } = http.address() as AddressInfo;
  return { origin: `http://127.0.0.1:${port}`, heard: (path: string) => heard.get(path) ?? "" };
}
