import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAM =
  process.env.RETROGRADE_BINARY ?? fileURLToPath(new URL("../../target/release/retrograde", import.meta.url));

/** Starts the program's server on a free port, with no tables, and with any rules files. */
export async function serve(...files) {
  const tables = mkdtempSync(join(tmpdir(), "retrograde-"));
  const options = ["serve", "--port", "0", "--json", "--quiet", "--memory", "8G", "--tables", tables];
  const server = spawn(PROGRAM, [...options, ...files], { stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  const [announcement] = await once(createInterface(server.stdout), "line");
  const stop = async () => {
    server.kill();
    await once(server, "exit");
    rmSync(tables, { recursive: true });
  };
  return { url: JSON.parse(announcement).url, stop };
}
