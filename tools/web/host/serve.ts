// The last step of tools/serve.
import { serve } from "./server.js";

const port = Number(process.argv[2]);
try {
  const site = await serve("out/web", port, "/");
  console.log(`windwright is at ${site.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`Cannot serve on port ${port}: choose another with --port. ${String(error)}`);
  process.exitCode = 1;
}
