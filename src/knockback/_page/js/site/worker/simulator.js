// The second worker, which plays a simulation's batches and touches nothing that is stored.

import { Python } from "./python.js";
import { troubleOf } from "./troubles.js";

const starting = Python.start(() => {});

addEventListener("message", async ({ data: batch }) => {
  try {
    const python = await starting;
    const { play } = await python.withLibraries(() =>
      python.pyodide.pyimport("knockback._worker.simulating"),
    );
    const bytes = python.bytes(batch);
    const played = play(bytes);
    postMessage({ played: played.toJs() });
    for (const proxy of [bytes, played]) proxy.destroy();
  } catch (error) {
    postMessage({ problem: troubleOf(error) });
  }
});
