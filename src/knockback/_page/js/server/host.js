// What a host adds to the pages. The server adds nothing; the site's modules fill these in.

/** @import { Child } from "../ui/dom.js" */
/** @import { LiveFight } from "./live-fight.js" */

/**
 * @type {{
 *   share?: (fight: LiveFight) => void,
 *   inBar?: (fight: LiveFight) => Child,
 *   atHome?: (hasFights: boolean) => Child,
 *   fromQuick?: () => Child,
 * }}
 */
export const host = {};
