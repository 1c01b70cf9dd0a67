import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

/** Returns true if it has dealt with a request, which then does not reach the server. */
type Fault = (request: IncomingMessage, response: ServerResponse) => boolean;

/**
 * A reverse proxy that a test can make misbehave. Unlike `page.route`, it also stands between the
 * server and a service worker. It answers 502 while the server is down, and carries no event stream.
 */
export class Gateway {
  url = "";
  fault?: Fault;
  /** The server gets these requests, but its replies are replaced by a 502. */
  losesRepliesTo?: RegExp;
  repliesLost = 0;
  /** Makes the server seem another build, by renaming its own wherever that is named. */
  build?: string;
  private readonly upstream: string;
  private readonly proxy = createServer((asked, response) => {
    if (!this.fault?.(asked, response)) this.forward(asked, response);
  });

  constructor(upstream: string) {
    this.upstream = upstream;
  }

  async start(): Promise<void> {
    await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}`;
  }

  /** Breaks every connection, such as those that a fault has left hanging. */
  hangUp(): void {
    this.proxy.closeAllConnections();
  }

  stop(): void {
    this.proxy.close();
    this.hangUp();
  }

  private forward(asked: IncomingMessage, response: ServerResponse): void {
    const path = asked.url ?? "/";
    const fail = () => void response.writeHead(502).end("Bad gateway");
    const headers = { ...asked.headers, "accept-encoding": "identity" };
    const options = { path, method: asked.method, headers, agent: false };
    const forwarded = request(this.upstream, options, async (reply) => {
      let body = await buffer(reply).catch(() => undefined);
      const isLost = this.losesRepliesTo?.test(path);
      if (isLost) this.repliesLost++;
      if (isLost || !body) return fail();
      const own = String(reply.headers["x-turnstone-build"]);
      const build = this.build ?? own;
      if (!path.startsWith("/assets/")) body = Buffer.from(String(body).replaceAll(own, build));
      response.writeHead(reply.statusCode ?? 502, { ...reply.headers, "x-turnstone-build": build });
      response.end(body);
    });
    asked.pipe(forwarded.on("error", fail));
  }
}
