// Runs jobs in the order that they come, each on the state that it was asked of.

import { serve } from "./channel.js";
import { watchTicket } from "./ticket.js";

/** @import {JobRequest} from "./types.js" */

serve(async (/** @type {JobRequest} */ { route, body, saved, ticket }, loading) => {
  const engine = await loading;
  const fault = saved && engine.restore(saved);
  if (fault) throw new Error(fault);
  return engine.run(route, body, watchTicket(ticket));
});
